"""Saved JSON back to records. A key that is unknown is passed over, and one added since takes its default."""

import json
import math
import sys
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from compdist.model.encoding import decode
from compdist.model.errors import CompdistError
from compdist.results.classify import ClassifyResult
from compdist.results.intrinsic import IntrinsicResult
from compdist.results.matrix import MatrixResult
from compdist.results.pairs import Result
from compdist.results.schema import JSON_NAMES, SCHEMA, Reading

Saved = Result | IntrinsicResult | MatrixResult | ClassifyResult

_RECORDS: dict[str, Any] = {
    "scan": Result,
    "check": Result,
    "compare": Result,
    "intrinsic": IntrinsicResult,
    "matrix": MatrixResult,
    "classify": ClassifyResult,
}
_LARGEST_NUMBER = 2**53  # what JSON's readers hold exactly
_Reader = Callable[[Any], Any]


class _DamagedError(Exception):
    """The arguments are the fault, and then the keys that lead to it from the inside out."""


def read_saved(path: str) -> tuple[Saved, tuple[Reading, ...]]:
    try:
        if path == "-":
            return parse_saved(sys.stdin.buffer.read(), "standard input")
        with open(path, "rb") as stream:
            return parse_saved(stream.read(), path)
    except OSError as error:
        raise CompdistError(f"cannot read {path}: {error.strerror}") from None


def parse_saved(data: bytes, name: str) -> tuple[Saved, tuple[Reading, ...]]:
    try:
        document = json.loads(decode(data)[0])
    except (ValueError, RecursionError) as error:
        raise CompdistError(f"{name} is not a result saved with --json: {error}") from None
    if not isinstance(document, dict) or type(document.get("schema")) is not int:
        raise CompdistError(f"{name} is not a result saved with --json: it has no schema number")
    if document["schema"] > SCHEMA:
        raise CompdistError(f"{name} has schema {document['schema']}, and needs a newer compdist")
    record = _RECORDS.get(str(document.get("command")))
    if record is None:
        raise CompdistError(f"{name} is not a result of {', '.join(_RECORDS)}")
    try:
        result = _reader(record)(document)
        _check(result)
        return result, _reader(tuple[Reading, ...])(document.get("readings", []))
    except _DamagedError as error:
        fault, *keys = error.args
        raise CompdistError(f"{name} is damaged: {'.'.join(reversed(keys)) or 'it'} {fault}") from None


def _require(holds: object, fault: str, *keys: str) -> None:
    if not holds:
        raise _DamagedError(fault, *keys)


@cache
def _reader(hint: Any) -> _Reader:
    """A function that checks a JSON value against the type and converts it."""
    origin, parts = get_origin(hint), get_args(hint)
    if is_dataclass(hint):
        return _record_reader(hint)
    if origin is UnionType:
        return lambda value: None if value is None else _reader(parts[0])(value)
    if origin is tuple and parts[-1] is ...:
        return lambda value: tuple(map(_reader(parts[0]), _typed(value, list)))
    if origin is tuple:
        return lambda value: tuple(_row(value, parts))
    if origin is Mapping:
        return lambda value: {key: _reader(parts[1])(item) for key, item in _typed(value, dict).items()}
    if hint is object:
        return _setting
    if hint in (int, float):
        return lambda value: _number(value, hint)
    if hint in (str, bool):
        return lambda value: _typed(value, hint)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return lambda value: _member(value, hint)
    if hasattr(hint, "_fields"):
        return lambda value: hint(*_row(value, tuple(get_type_hints(hint).values())))
    return _square


def _record_reader(record: Any) -> _Reader:
    hints = get_type_hints(record)
    plan = [
        (field.name, JSON_NAMES.get(field.name, field.name), _reader(hints[field.name]), field.default is MISSING)
        for field in fields(record)
        if field.name != "texts"
    ]

    def read(value: Any) -> Any:
        values, given = {}, _typed(value, dict)
        for name, key, reader, required in plan:
            try:
                if key in given:
                    values[name] = reader(given[key])
                else:
                    _require(not required, "is missing")
            except _DamagedError as error:
                raise _DamagedError(*error.args, key) from None
        return record(**values)

    return read


def _typed(value: Any, kind: type) -> Any:
    _require(type(value) is kind, "has the wrong type")
    return value


def _number(value: Any, kind: type) -> Any:
    _require(type(value) in (int, kind) and abs(value) < _LARGEST_NUMBER, "is not a fitting number")
    _require(value >= 0 or kind is float, "is negative")
    return kind(value)


def _member(value: Any, choices: type[Enum]) -> Enum:
    try:
        return choices(value)
    except ValueError:
        raise _DamagedError("has an unknown value") from None


def _setting(value: Any) -> Any:
    for item in value if isinstance(value, list) else [value]:
        _require(not isinstance(item, list | dict), "is nested")
        _require(not isinstance(item, float) or math.isfinite(item), "is not a fitting number")
    return value


def _row(value: Any, parts: tuple[Any, ...]) -> list[Any]:
    _require(len(_typed(value, list)) == len(parts), "has the wrong length")
    return [_reader(part)(item) for part, item in zip(parts, value, strict=True)]


def _square(value: Any) -> Any:
    try:
        numbers = np.array(value, np.float64)
    except (ValueError, TypeError, OverflowError):
        raise _DamagedError("is not a table of numbers") from None
    _require((abs(numbers) < _LARGEST_NUMBER).all(), "is not a table of numbers")
    return numbers


def _check(result: Saved) -> None:
    """The parts must refer to each other as the views expect."""
    if isinstance(result, Result):
        _check_pairs(result)
    elif isinstance(result, MatrixResult):
        _check_matrix(result)
    elif isinstance(result, ClassifyResult):
        for one in result.documents:
            _require({one.nearest, one.runner_up} <= set(one.ratios) == set(result.classes), "is uneven", "ratios")
    else:
        for profile in result.documents:
            spans = [(one.start, one.end) for one in profile.windows]
            spans += [(one.start, one.end) for one in profile.passages]
            _require(all(start < end <= profile.length for start, end in spans), "is astray", "windows")


def _check_pairs(result: Result) -> None:
    files = {entry.id: set(entry.files) for entry in result.submissions}
    named = {name for pair in result.pairs for name in (pair.a, pair.b)}.union(*result.groups)
    named.update(name for one in result.coverage for name in (one.suspect, *(name for name, _ in one.sources)))
    _require(named <= set(files), "lacks one that is named elsewhere", "submissions")
    for entry in result.submissions:
        _require(len(entry.files) == len(entry.sha256) == len(entry.languages), "is uneven", "submissions")
    group_of = {name: group for group in result.groups for name in group}
    _require(len(group_of) == sum(map(len, result.groups)) and all(result.groups), "overlap", "groups")
    for pair in result.pairs:
        tied = pair.a in group_of and group_of[pair.a] is group_of.get(pair.b)
        _require(tied or not pair.flagged, "lacks a flagged pair", "groups")
        for one in pair.passages:
            in_files = one.a.file in files[pair.a] and one.b.file in files[pair.b]
            _require(in_files and one.a.start <= one.a.end and one.b.start <= one.b.end, "is astray", "passages")


def _check_matrix(result: MatrixResult) -> None:
    size = len(result.ids)
    _require({"measure", "compressor", "raw"} <= set(result.settings), "are incomplete", "settings")
    _require(size > 1 and result.distances.shape == (size, size), "does not fit the ids", "distances")
    _require(bool(result.order) == bool(result.linkage) == bool(result.newick), "is incomplete", "linkage")
    if result.linkage:
        merged = sorted(node for merge in result.linkage for node in merge[:2])
        ordered = all(max(merge[:2]) < node for node, merge in enumerate(result.linkage, size))
        _require(ordered and merged == list(range(2 * size - 2)), "is not a tree", "linkage")
        _require(sorted(result.order) == list(range(size)), "does not fit the ids", "order")
