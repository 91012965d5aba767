"""The text that a submission holds besides the files that are compared."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from compdist.collect import kinds
from compdist.collect.kinds import Kind
from compdist.collect.limits import FOLDER_DEPTH, MEGABYTE, NAMED_TEXT_BYTES
from compdist.collect.nodes import Node, children_of, with_folders_above
from compdist.collect.walk import FileRules, entered, is_container
from compdist.model.errors import UnreadableError
from compdist.model.formats import ZIP_MAGIC
from compdist.model.inputs import LeftOutFile
from compdist.model.own_output import is_own_output

_SMALLEST = 150  # bytes of a file that could hold an answer
_HEAD = 1024  # bytes by which a file is told to be text
_READ_AT_ONCE = 32 << 10
_TEXT_BYTES = bytes(range(32, 256)) + b"\t\n\r\f"
_STRAY_BYTES = 16  # in the head of a text; packed data has about 110
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_LARGEST_DISGUISED_ARCHIVE = 16 * MEGABYTE


def left_out_files(nodes: Sequence[Node], rules: FileRules, skipped: Sequence[str]) -> Iterator[LeftOutFile]:
    """Each text file at or below the `skipped` paths, whatever it is called, unless the user left it out."""
    paths, above = set(skipped), with_folders_above(skipped)

    def find(nodes: Sequence[Node]) -> Iterator[LeftOutFile]:
        beside = {node.name for node in nodes}
        for node in nodes:
            if node.path in paths:
                yield from _texts(node, rules, beside, False, 0)
            elif is_container(node) and (node.path.rstrip("/" + os.sep) in above or node.path == os.curdir):
                with suppress(UnreadableError), entered(node) as folder:
                    yield from find(children_of(folder))

    return find(nodes)


def _texts(node: Node, rules: FileRules, beside: Collection[str], installed: bool, depth: int) -> Iterator[LeftOutFile]:
    if depth > FOLDER_DEPTH or (rules.excludes and rules.excludes(node)):
        return
    with suppress(UnreadableError):
        if node.children or (is_container(node) and not installed):
            with entered(node) as folder:
                children = children_of(folder)
                names = {child.name for child in children}
                installed = installed or bool(node.children and kinds.is_proven(node.name, names, beside))
                for child in children:
                    if not (child.name == "objects" and "HEAD" in names):  # git's are packed
                        yield from _texts(child, rules, names, installed, depth + 1)
        elif node.read and node.size >= _SMALLEST and not (rules.includes and not rules.includes(node)):
            if installed and kinds.kind_of(node.name) in (Kind.BINARY, Kind.ARCHIVE):
                return
            if not installed and node.size <= _LARGEST_DISGUISED_ARCHIVE and node.read(len(ZIP_MAGIC)) == ZIP_MAGIC:
                yield from _texts(replace(node, name=f"{node.name}.zip"), rules, (), False, depth + 1)
            else:
                yield LeftOutFile(node.path, node.size, installed, partial(_text, node))


def _text(node: Node) -> bytes:
    assert node.read
    try:
        head = node.read(node.size if node.size < _READ_AT_ONCE else _HEAD)
        is_text = head.startswith(_UTF16_MARKS) or len(head[:_HEAD].translate(None, _TEXT_BYTES)) <= _STRAY_BYTES
        if not is_text or is_own_output(head):
            return b""
        return head if len(head) == node.size else node.read(min(node.size, NAMED_TEXT_BYTES))
    except UnreadableError:
        return b""
