"""Moodle: Ada Okafor_551201_assignsubmission_file/"""

import re
from collections.abc import Sequence
from dataclasses import replace

from compdist.collect.lms.uploads import Upload
from compdist.collect.nodes import Node
from compdist.collect.people import Identity, is_personal, name_key

_NAME = r"(?s)(?P<name>.*?)(?:_(?P<user>\d+))?_assignsubmission_[a-z]*_?(?P<file>.*)"


def uploads(entries: Sequence[Node]) -> list[Upload]:
    matches = [(node, re.fullmatch(_NAME, node.name)) for node in entries if "_assignsubmission_" in node.name]
    matched = []
    for node, match in matches:
        if match and match["name"] + (match["user"] or ""):
            name, number = match["name"] or match["user"], match["user"] or ""
            # The number is the student's for this assignment only, so other years know them by name.
            authors = (name_key(name),) if is_personal(name) else ()
            owner = Identity(name, number, authors, tuple(filter(None, (name, number))))
            matched.append(Upload(replace(node, name=match["file"] or node.name), owner))
    return matched
