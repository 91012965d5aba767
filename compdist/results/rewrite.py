"""A copy of any record with its ids, paths, texts and offsets changed, guided by the types of its fields."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np

from compdist.model.notes import Note
from compdist.model.roles import FieldRole, FilePath

_Record = TypeVar("_Record")
_Step = Callable[["Rewriter", Any, str], Any]  # the rewriter, a value, and the path of the file that it is about


class LeftOutError(Exception):
    """Raised by a rewriter. The nearest list or mapping loses the item that holds the value."""


class Rewriter:
    """Changes nothing. A subclass overrides the kinds of value that it changes."""

    def rewritten(self, record: _Record) -> _Record:
        kind: Any = type(record)
        step = _step(kind)
        return step(self, record, "") if step else record

    def id(self, name: str) -> str:
        return name

    def path(self, path: str) -> str:
        return path

    def excerpt(self, words: str) -> str:
        return words

    def note(self, note: Note) -> Note:
        return note

    def content(self, file: str, text: str) -> str:
        return text

    def offset(self, file: str, offset: int) -> int:
        return offset

    def other(self, value: str) -> str:
        """A string whose field has no role."""
        return value


_BY_ROLE: dict[FieldRole, _Step | None] = {
    FieldRole.ID: lambda rewriter, value, _: rewriter.id(value),
    FieldRole.PATH: lambda rewriter, value, _: rewriter.path(value),
    FieldRole.EXCERPT: lambda rewriter, value, _: rewriter.excerpt(value),
    FieldRole.CONTENT: lambda rewriter, value, file: rewriter.content(file, value),
    FieldRole.OFFSET: lambda rewriter, value, file: rewriter.offset(file, value),
    FieldRole.PUBLIC: None,
}


@cache
def _step(hint: Any) -> _Step | None:
    """None if no value of the type can change."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        role = next((part for part in parts if isinstance(part, FieldRole)), None)
        return _BY_ROLE[role] if role else _step(parts[0])
    if origin is np.ndarray:
        return None
    if hint is Note:
        return lambda rewriter, value, _: rewriter.note(Note(value))
    if hint is str:
        return lambda rewriter, value, _: rewriter.other(value)
    if is_dataclass(hint) or hasattr(hint, "_fields"):
        return _record_step(hint)
    if hint in (Any, object, tuple, list, dict):
        raise TypeError(f"a result's field cannot have the type {hint}, which does not say what it holds")
    steps = [_step(part) for part in parts if part not in (..., NoneType)]
    return _container_step(origin, parts, [step or _unchanged for step in steps]) if any(steps) else None


def _container_step(origin: Any, parts: tuple[Any, ...], steps: list[_Step]) -> _Step:
    first, last = steps[0], steps[-1]
    if origin in (Union, UnionType) and len(steps) == 1:
        return lambda rewriter, value, file: None if value is None else first(rewriter, value, file)
    if origin is tuple and parts[-1] is ...:
        return lambda rewriter, value, file: tuple(_kept(lambda item: first(rewriter, item, file), value))
    if origin is tuple:
        return lambda rewriter, value, file: tuple(
            step(rewriter, item, file) for step, item in zip(steps, value, strict=True)
        )
    if origin is not Mapping:
        raise TypeError(f"a result's field cannot be a {origin} of text; use a tuple or a Mapping")

    def mapping(rewriter: Rewriter, value: Any, file: str) -> Any:
        def item(key: Any) -> Any:
            return first(rewriter, key, file), last(rewriter, value[key], key if parts[0] == FilePath else file)

        return dict(_kept(item, value))

    return mapping


def _record_step(record: Any) -> _Step | None:
    """Offsets count in the record's `file`, or else in the file under whose path the record is kept."""
    hints = get_type_hints(record, include_extras=True)
    names = [field.name for field in fields(record)] if is_dataclass(record) else record._fields
    steps = {name: step for name in names if (step := _step(hints[name]))}

    def rewrite(rewriter: Rewriter, value: Any, file: str) -> Any:
        file = value.file if "file" in hints else file
        changes = {name: step(rewriter, getattr(value, name), file) for name, step in steps.items()}
        return replace(value, **changes) if is_dataclass(record) else value._replace(**changes)

    return rewrite if steps else None


def _unchanged(rewriter: Rewriter, value: Any, file: str) -> Any:
    return value


def _kept(rewrite: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        with suppress(LeftOutError):
            yield rewrite(item)


class Inventory(Rewriter):
    """The ids, paths and notes in a record, in their order."""

    def __init__(self, record: object) -> None:
        self.ids: dict[str, None] = {}
        self.paths: dict[str, None] = {}
        self.notes: list[Note] = []
        self.rewritten(record)

    def id(self, name: str) -> str:
        self.ids[name] = None
        return name

    def path(self, path: str) -> str:
        self.paths[path] = None
        return path

    def note(self, note: Note) -> Note:
        self.notes.append(note)
        return note
