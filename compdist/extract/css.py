"""As much of CSS as says whether text can be seen."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from compdist.extract.visibility import TINY_POINTS, Style, parse_colour, shading

_DECLARATION = re.compile(r"(?<![\w-])([\w-]++)\s*+:\s*+([^;!]*+)")
_LENGTH = re.compile(r"([0-9]*\.?[0-9]+)(px|pt|)")
_HIDING = {"display": "none", "visibility": "hidden", "opacity": "0"}
_COMMENT = re.compile(r"/\*.*?(?:\*/|$)", re.DOTALL)
_BLOCK = re.compile(r"([^{};]*+(?:;[^{};]*+)*+)([{}]|$)")
_NAME = re.compile(r"[.#]?[\w-]+")
_ALWAYS = re.compile(r"@media\s+(?:only\s+)?(?:screen|all)")
_RULES_A_NAME = 50  # more would cost time for every element, and decide nothing


class _Rule(NamedTuple):
    names: frozenset[str]  # that the element must have: "p", ".note", "#top"
    style: Style
    is_certain: bool  # it depends on no medium, state or other element


@lru_cache(1 << 12)
def style_of(declarations: str) -> Style:
    style = Style()
    for name, value in _DECLARATION.findall(declarations.lower()):
        value = value.strip()
        if name == "color":
            style["colour"] = parse_colour("white" if value == "transparent" else value)
        elif name in ("background", "background-color", "background-image"):
            style |= shading(value)
        elif name == "font-size":
            length = _LENGTH.fullmatch(value[:20])
            style["tiny"] = bool(length and float(length[1]) <= TINY_POINTS)
        elif name in _HIDING and value == _HIDING[name]:
            style["hidden"] = True
        elif name in (*_HIDING, "animation", "animation-name"):
            style["changeable"] = True
    return style


class StyleSheet:
    """It has no cascade. Where rules disagree or hold only sometimes, the text is marked as changeable."""

    def __init__(self) -> None:
        self._rules: dict[str, list[_Rule]] = {}

    def read(self, sheet: str) -> None:
        outer: list[str] = []
        for text, brace in _BLOCK.findall(_COMMENT.sub("", sheet)):
            if brace == "{":
                outer.append(text.rpartition(";")[2].strip())
            elif outer and not (selectors := outer.pop()).startswith("@") and (style := style_of(text)):
                always = len(outer) < 2 and all(map(_ALWAYS.fullmatch, outer))
                for selector in selectors.split(","):
                    self._add(selector.strip()[-200:], style, always)

    def _add(self, selector: str, style: Style, always: bool) -> None:
        subject = re.split(r"[\s>+~]", re.sub(r"\([^()]*\)|\[[^\][]*\]", "", selector))[-1]
        # These style no text of the page.
        if not re.search(":(?:before|after|selection|placeholder|marker|-)", subject):
            names = _NAME.findall(subject.partition(":")[0])
            rules = self._rules.setdefault(names[-1] if names else "*", [])
            if len(rules) < _RULES_A_NAME:
                rules.append(_Rule(frozenset(names), style, always and "".join(names) == selector))

    def style(self, names: Collection[str]) -> Style:
        """Of an element, given its names from the least specific to the most."""
        style, has = Style(), set(names)
        for rule in (rule for name in ("*", *names) for rule in self._rules.get(name, ()) if rule.names <= has):
            style |= rule.style
            if not rule.is_certain:
                style["changeable"] = True
                if "background" in rule.style:
                    style["background"] = None
        return style
