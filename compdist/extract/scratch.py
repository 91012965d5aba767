"""Scratch 3 projects: the blocks of each sprite, written out as a program with one block on a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from compdist.extract.builder import DocumentBuilder, RawDocument
from compdist.extract.package import Package
from compdist.model.errors import UnreadableError
from compdist.model.inputs import TEXT_LIMIT, Reason, Section

# A value is a list that starts with its type. From here on it is the name of a broadcast, a variable or a list.
_FIRST_NAMED_TYPE = 11
# Fields that hold what the student named. The others hold a choice from a fixed menu.
_NAMED_FIELD = re.compile(
    r"VARIABLE|LIST|BROADCAST_OPTION|VALUE|COSTUME|BACKDROP|\w*MENU|CLONE_OPTION|TO|TOWARDS|OBJECT"
)
_NUMBER = re.compile(r"-?\d*\.?\d+")


def read(package: Package) -> RawDocument:
    source = package.read(package.find("project.json"))
    if len(source) > TEXT_LIMIT:  # Scratch itself saves no more than 5 MB
        raise UnreadableError(Reason.TOO_LARGE)
    project = json.loads(source)
    if "targets" not in project:  # Scratch 2
        raise UnreadableError(Reason.UNSUPPORTED_DOCUMENT)
    builder = DocumentBuilder()
    for target in project["targets"]:
        if lines := list(_Sprite(target).lines()):
            builder.place(f"sprite {_one_line(target.get('name', ''))}")
            builder.add("\n".join(lines) + "\n")
    document = builder.build()
    document.sections = [Section(0, len(document.text), "Scratch")]
    return document


class _Sprite:
    def __init__(self, target: dict[str, Any]) -> None:
        # A variable that lies loose on the canvas is a list. Each block is taken once, so a circle of them ends.
        self._blocks = {key: block for key, block in target.get("blocks", {}).items() if isinstance(block, dict)}
        self._comments = [comment.get("text", "") for comment in target.get("comments", {}).values()]

    def lines(self) -> Iterator[str]:
        tops = [key for key, block in self._blocks.items() if block.get("topLevel") and not block.get("shadow")]
        yield from (f"// {_one_line(comment)}" for comment in self._comments)
        # Not by their places on the canvas, which a copier changes first.
        for script in sorted(list(self._stack(key, "")) for key in tops):
            yield from (*script, "")

    def _stack(self, key: object, indent: str) -> Iterator[str]:
        while isinstance(key, str) and (block := self._blocks.pop(key, None)):
            bodies = [
                value[1] for name, value in sorted(block.get("inputs", {}).items()) if name.startswith("SUBSTACK")
            ]
            yield indent + self._call(block) + (" {" if bodies else "")
            for number, body in enumerate(bodies, 1):
                yield from self._stack(body, indent + "  ")
                yield indent + ("}" if number == len(bodies) else "} else {")
            key = block.get("next")

    def _call(self, block: dict[str, Any]) -> str:
        fields = [_field(name, value[0]) for name, value in sorted(block.get("fields", {}).items())]
        inputs = block.get("inputs", {})
        order = sorted(name for name in inputs if not name.startswith("SUBSTACK"))
        if "proccode" in (own := block.get("mutation", {})):  # a block of the student's own
            fields.append(_name(re.sub(" ?%[sbn]", "", own["proccode"])))
            order = [name for name in json.loads(own.get("argumentids", "[]")) if name in inputs]
        arguments = ", ".join(fields + [self._value(inputs[name][1]) for name in order])
        return arguments if block.get("shadow") else f"{_one_line(block['opcode'])}({arguments})"

    def _value(self, value: Any) -> str:
        if isinstance(value, list):
            return _name(value[1]) if value[0] >= _FIRST_NAMED_TYPE else _literal(value[1])
        block = self._blocks.pop(value, None)
        return self._call(block) if block else '""'


def _field(name: str, value: object) -> str:
    is_built_in = re.fullmatch(r"_\w+_", str(value))  # such as "_mouse_"
    return _name(value) if _NAMED_FIELD.fullmatch(name) and not is_built_in else _literal(value)


def _name(name: object) -> str:
    return "[" + re.sub(r"[\][]", " ", _one_line(name)) + "]"


def _literal(value: object) -> str:
    return str(value) if _NUMBER.fullmatch(str(value)) else json.dumps(str(value), ensure_ascii=False)


def _one_line(text: object) -> str:
    return " ".join(str(text).split())
