"""Brightspace: 104233-88120 - Ada Okafor - Oct 5, 2026 1141 PM/"""

import re
from collections.abc import Sequence
from dataclasses import replace

from compdist.collect.lms.uploads import Upload, as_record
from compdist.collect.nodes import Node
from compdist.collect.people import Identity

_NAME = r"(?s)(?P<user>\d+)-(?P<folder>\d+) - (?P<rest>.+)"
_REST = r"(?s)(?P<name>.+?) ?- (?P<attempt>[^-]*\d{4}.*?)(?: - (?P<file>.+))?"


def uploads(entries: Sequence[Node]) -> list[Upload]:
    matched = []
    for node in entries:
        if " - " in node.name and (match := re.fullmatch(_NAME, node.name)):
            rest = re.fullmatch(_REST, match["rest"])
            name = rest["name"] if rest else match["rest"].partition(" - ")[0] or match["user"]
            number = f"{match['user']}-{match['folder']}"
            owner = Identity(name, number, (f"brightspace:{match['user']}:{name}",), (name, number, match["user"]))
            named = replace(node, name=rest["file"]) if rest and rest["file"] else node
            matched.append(Upload(named, owner, rest["attempt"] if rest else ""))
    if not matched:
        return []
    return matched + [Upload(as_record(node), None) for node in entries if node.name.lower() == "index.html"]
