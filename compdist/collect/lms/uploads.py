"""What the platforms' files have in common."""

from dataclasses import replace
from typing import NamedTuple

from compdist.collect.nodes import Node
from compdist.collect.people import Identity
from compdist.model.encoding import decode
from compdist.model.errors import UnreadableError
from compdist.model.inputs import Reason


class Upload(NamedTuple):
    """An entry of an export, and whose it is."""

    node: Node  # under the name that the student gave it
    owner: Identity | None  # None for the export's own records
    attempt: str = ""


def as_record(node: Node, reason: Reason = Reason.EXPORT_RECORD) -> Node:
    return replace(node, name="record", fault=reason, read=None, children=None)


def text_of(node: Node, limit: int) -> str:
    try:
        return decode(node.read())[0] if node.read and node.size <= limit else ""
    except UnreadableError:
        return ""
