"""Sakai: Okafor, Ada(aokafor)/Submission attachment(s)/, or the same joined by underscores."""

import re
from collections.abc import Sequence
from dataclasses import replace

from compdist.collect.lms.uploads import Upload, as_record
from compdist.collect.nodes import Node, children_of
from compdist.collect.people import Identity, login_keys
from compdist.model.inputs import Reason

_NAME = r"(?s)(?P<name>.+?) ?\((?P<login>[^()]+)\)(?:_(?P<file>.+))?"
_ATTACHMENTS, _TYPED, _TIME = "Submission attachment(s)", "_submissionText.html", "timestamp.txt"
# The two folders have their names in the marker's language.
_FEEDBACK = r"(?i)comments\.txt$|feedbackText\.html$|[^_]*(?:feedback|comentario|commentaire|フィードバック|反馈)"


def uploads(entries: Sequence[Node]) -> list[Upload]:
    matches = [(node, match) for node in entries if ")" in node.name and (match := re.fullmatch(_NAME, node.name))]
    files = [(match, _files(node, match["file"])) for node, match in matches]
    if not any(
        n.name == _TIME or n.name.startswith(_ATTACHMENTS) or n.name.endswith(_TYPED) for _, some in files for n in some
    ):
        return []
    matched = []
    for match, nodes in files:
        name, login = match["name"].rstrip(","), match["login"]
        owner = Identity(name, login, login_keys(login), (name, login))
        matched += [Upload(_classified(node), owner) for node in nodes]
    return matched


def _files(node: Node, own_name: str | None) -> list[Node]:
    return children_of(node) or [replace(node, name=own_name or node.name)]


def _classified(node: Node) -> Node:
    if node.name == _TIME:
        return as_record(node)
    if re.match(_FEEDBACK, node.name) and not node.name.endswith(_TYPED):
        return as_record(node, Reason.FEEDBACK)
    return replace(node, name=node.name.removeprefix(f"{_ATTACHMENTS}_"))
