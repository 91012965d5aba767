"""Writes the schemas from the result records: `python -m compdist.schemas`."""

import inspect
import json
import re
from pathlib import Path
from typing import Any

import msgspec

import compdist
from compdist.model.review import Review
from compdist.results.values import LARGEST_NUMBER, SCHEMA
from compdist.results.writer import UNSAVED, SavedNote, SavedText

RECORDS = {
    "pairs": compdist.Result,
    "intrinsic": compdist.IntrinsicResult,
    "matrix": compdist.MatrixResult,
    "classify": compdist.ClassifyResult,
    "recurrence": compdist.Recurrence,
    "course": compdist.CourseResult,
    "review": Review,
    "index": compdist.IndexInfo,
    "cache": compdist.CacheInfo,
}
_COMMENTED_FIELD = re.compile(r"(?m)^    (\w+): .*?  # (.+)$")


def schema_text(record: type) -> str:
    _, definitions = msgspec.json.schema_components([record, SavedText, SavedNote], schema_hook=_custom)
    for one in _records_in(msgspec.inspect.multi_type_info([record, SavedText, SavedNote])):
        source = "".join(inspect.getsource(base) for base in one.__mro__ if base.__module__.startswith("compdist."))
        for name, comment in _COMMENTED_FIELD.findall(source):
            definitions[one.__name__].get("properties", {}).get(name, {})["description"] = comment
    for name in {record.__name__, "Result"} & definitions.keys() - {"Review"}:
        _as_written(definitions[name])
    root = definitions.pop(record.__name__)
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": _used(root, definitions)}
    return re.sub(rf', "\w+imum": -?{LARGEST_NUMBER}', "", _layout(schema)) + "\n"


def _as_written(result: dict[str, Any]) -> None:
    """The keys that the writer adds to a record's fields, and the fields that it leaves out."""
    added = {"texts": ("readings", "SavedText"), "notices": ("note_details", "SavedNote")}
    fields = result["properties"]
    result["required"].insert(0, "schema")
    result["properties"] = {"schema": {"const": SCHEMA}} | {key: fields[key] for key in fields if key not in UNSAVED}
    for key, item in (added[field] for field in added if field in fields):
        result["properties"][key] = {"type": "array", "items": {"$ref": f"#/$defs/{item}"}, "default": []}


def _custom(kind: type) -> dict[str, Any]:
    numbers = {"type": "array", "items": {"type": "array", "items": {"type": "number"}}}
    return {"type": "string"} if kind is compdist.Note else numbers


def _records_in(node: Any) -> set[type]:
    inner = msgspec.structs.astuple(node) if isinstance(node, msgspec.Struct) else node if type(node) is tuple else ()
    return ({node.cls} if hasattr(node, "fields") else set()).union(*map(_records_in, inner))


def _used(schema: object, definitions: dict[str, Any]) -> dict[str, Any]:
    used: dict[str, Any] = {}
    for name in re.findall(r'"#/\$defs/(\w+)"', json.dumps(schema)):
        used |= {name: definitions[name], **_used(definitions[name], definitions)}
    return used


def _layout(value: Any, indent: str = "", key: str = "") -> str:
    """One property a line."""
    if not (isinstance(value, dict) and value and (key in ("properties", "$defs") or "properties" in value)):
        return json.dumps(value)
    lines = (f'{indent}  "{name}": {_layout(item, indent + "  ", name)}' for name, item in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


if __name__ == "__main__":
    for stem, result_type in RECORDS.items():
        Path(__file__).with_name(f"{stem}.json").write_text(schema_text(result_type), "ascii", newline="\n")
