"""Cloned repositories, as GitHub Classroom names them: lab-3-ada-ok/"""

import re
from collections import Counter
from collections.abc import Sequence

from compdist.collect.lms.uploads import Upload
from compdist.collect.nodes import Node, names_in
from compdist.collect.people import Identity, is_personal

_REPOSITORY_MARKS = {".git", ".github"}


def uploads(entries: Sequence[Node]) -> list[Upload]:
    folders = [node for node in entries if node.children and "-" in node.name]
    # The longest prefix that most share. The starter's own repository, named as the prefix is, often lies among them.
    prefixes = Counter(f"{node.name}-"[: dash.end()] for node in folders for dash in re.finditer("-", f"{node.name}-"))
    prefix = max(prefixes, key=lambda prefix: (prefixes[prefix], len(prefix)), default="")
    clones = [node for node in folders if prefixes[prefix] > 1 and node.name.startswith(prefix) and node.name != prefix]
    if not any(_REPOSITORY_MARKS.intersection(names_in(node)) for node in clones):
        return []
    logins = ((node, node.name.removeprefix(prefix)) for node in clones)
    return [Upload(node, Identity(login, "", _login_keys(login), (login,))) for node, login in logins]


def _login_keys(login: str) -> tuple[str, ...]:
    """Next year's "team-1" is other people."""
    return (f"login:{login.lower()}",) if is_personal(re.sub(r"\d", "", login)) else ()
