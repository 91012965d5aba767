"""Any result as JSON."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import msgspec

from compdist.model.verdicts import SetAside
from compdist.results.values import SCHEMA, Count


@dataclass(frozen=True, slots=True)
class SavedText:
    """What the JSON keeps of a shown text. With the file itself, it is enough for report to show it again."""

    file: str
    length: Count  # of its text, in code points
    discounted: tuple[tuple[Count, Count], ...]  # spans that are no evidence: starter text and quotations
    discounted_as: tuple[SetAside, ...] = ()  # the reason for each


def to_json(result: Any) -> bytes:
    """One record a line, which reads and greps well. All ASCII, so safe to print."""
    document: dict[str, Any] = {"schema": SCHEMA, "command": None}
    document |= {one.name: getattr(result, one.name) for one in fields(result)}
    if (texts := document.pop("texts", None)) is not None:
        document["readings"] = [
            SavedText(path, len(text.text), text.discounted, text.discounted_as) for path, text in texts.items()
        ]
    lines = []
    for key, value in document.items():
        if hasattr(value, "tolist"):
            value = value.tolist()
        if value and isinstance(value, tuple | list) and not isinstance(value[0], int | str):
            lines.append(f'  "{key}": [\n    ' + ",\n    ".join(map(_encode, value)) + "\n  ]")
        elif value is not None:
            lines.append(f'  "{key}": {_encode(dict(value) if isinstance(value, Mapping) else value)}')
    # "##[" would be a command in a CI log.
    return re.sub("#(?=#)", r"\\u0023", "{\n" + ",\n".join(lines) + "\n}\n").encode()


def _encode(value: object) -> str:
    # msgspec's own encoder refuses the surrogates that stand for invalid bytes in file names.
    return json.dumps(msgspec.to_builtins(value, enc_hook=_plain))


def _plain(value: Any) -> object:
    return str(value) if isinstance(value, str) else value.tolist()
