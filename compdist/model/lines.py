"""The lines of a text, whatever system saved it."""

import re


def line_starts(text: str) -> list[int]:
    return [0, *(found.end() for found in re.finditer(r"\r\n?|\n", text))]
