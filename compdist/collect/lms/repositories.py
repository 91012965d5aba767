"""Cloned repositories, as GitHub Classroom names them: lab-3-ada-ok/"""

import re
from collections import Counter
from collections.abc import Sequence

from compdist.collect.lms.uploads import Upload
from compdist.collect.naming import TASK, says
from compdist.collect.nodes import Node, names_in
from compdist.collect.people import Identity, login_keys

_REPOSITORY_MARKS = {".git", ".github"}


def uploads(entries: Sequence[Node]) -> list[Upload]:
    folders = [node for node in entries if node.children and "-" in node.name]
    # The longest prefix that most share. The starter's own repository, named as the prefix is, often lies among them.
    prefixes = Counter(f"{node.name}-"[: dash.end()] for node in folders for dash in re.finditer("-", f"{node.name}-"))
    prefix = max(prefixes, key=lambda prefix: (prefixes[prefix], len(prefix)), default="")
    clones = [node for node in folders if prefixes[prefix] > 1 and node.name.startswith(prefix) and node.name != prefix]
    if not any(_REPOSITORY_MARKS.intersection(names_in(node)) for node in clones):
        return []
    if sum(says(node.name.removeprefix(prefix), TASK) for node in clones) > 1:  # one student's: ada-lab1, ada-lab2
        return []
    logins = ((node, node.name.removeprefix(prefix)) for node in clones)
    return [Upload(node, Identity(login, "", login_keys(login), (login,))) for node, login in logins]
