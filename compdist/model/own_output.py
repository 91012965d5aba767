"""How this program's own outputs begin. One that lies among the submissions is no submission, and may be replaced."""

import re

OPENING_BYTES = 64
_OPENING = (
    rb'\{\n  "schema": \d+,\n  "command"|a,b,score,flagged,|## compdist |<!doctype html>\n<!-- compdist '
    rb'|\{\s*"format": ?"compdist review"'
)


def is_own_output(data: bytes) -> bool:
    return re.match(_OPENING, data[:OPENING_BYTES].replace(b"\r", b"")) is not None
