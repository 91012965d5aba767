"""The formatting that decides whether text can be seen."""

import re
from collections.abc import Mapping
from enum import Enum, auto

TINY_POINTS = 2.5  # the smallest print that is meant to be read is about twice this
_PALEST_INK = 240  # of 255, in each channel
_HEX_COLOUR = r"#?([0-9a-f]{6}|[0-9a-f]{3})"

# The formatting of a run. Keys: "hidden", "tiny", "white", "shaded" for a coloured background, and "quoted".
Style = Mapping[str, bool]


class Hiding(Enum):
    WHITE = auto()  # it leaves a gap that looks like a space
    ABSENT = auto()  # it takes up no room


def hiding(style: Style) -> Hiding | None:
    if style.get("hidden") or style.get("tiny"):
        return Hiding.ABSENT
    return Hiding.WHITE if style.get("white") and not style.get("shaded") else None


def is_pale(*channels: float) -> bool:
    return min(channels) >= _PALEST_INK


def is_white(colour: str) -> bool:
    """Takes a colour as CSS and the office formats write it."""
    colour = colour.strip().lower()
    if found := re.fullmatch(_HEX_COLOUR, colour):
        return is_pale(*bytes.fromhex(found[1] if len(found[1]) > 3 else "".join(digit * 2 for digit in found[1])))
    if colour.startswith("rgb") and (channels := re.findall(r"[0-9]{1,3}", colour)[:3]):
        return is_pale(*map(int, channels))
    return colour in ("white", "transparent", "snow", "whitesmoke", "ghostwhite")


def is_shading(colour: str | None) -> bool:
    """Whether white text would show on this background."""
    return bool(colour) and colour not in ("auto", "none") and not is_white(colour or "")
