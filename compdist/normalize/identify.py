"""Which language a file is in: by its suffix if that is known, and otherwise by its content."""

import re
from typing import TYPE_CHECKING

from compdist.model.errors import CompdistError
from compdist.model.inputs import PROSE, suffix_of
from compdist.normalize.languages import LANGUAGES, Language

if TYPE_CHECKING:
    from pygments.lexer import Lexer

    Syntax = Language | Lexer | None  # None reads prose

_BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes.split()}
_BY_NAME = {
    name.lstrip(".").lower(): language
    for language in LANGUAGES
    for name in (language.name, *language.aliases.split(), *language.suffixes.split())
}
_PROSE_NAMES = {PROSE, "text", "txt"}
_TEXT_SUFFIXES = {".txt", ".text", ""}
_SAMPLE = 8_000  # characters; enough to get past a licence header
_CODE_LINE = r"[;{}]\s*$|[\w\]] ?(?:[-+*:]?=|<-) ?\S|\w\([^ ]*\)|\):\s*$|^\s*(?:#|//|/?\*|--|%|end\b|else\b|return\b)"
_CODE_SIGN = r"[;{}=<(#/*%-]"
_FEW_SIGNS = 0.01  # of the characters; programs have about ten times as many
_SENTENCE = r"(?:\b[^\W\d_]+,? ){7}"
_LEAST_CODE_LINES = 0.4  # of the lines; essays with formulas stay well below it, and commented programs above


def by_name(name: str) -> "Syntax":
    if name.lower() in _PROSE_NAMES:
        return None
    if language := _BY_NAME.get(name.lower()):
        return language
    from compdist.normalize.lexers import lexer_named

    if lexer := lexer_named(name.lower()):
        return lexer
    known = ", ".join(language.name for language in LANGUAGES)
    raise CompdistError(f"unknown language {name!r}: use prose, {known}, or the name of a Pygments lexer")


def by_file(path: str, text: str) -> "Syntax":
    name = path.replace("\\", "/").rpartition("/")[2]
    suffix = f".{suffix_of(name)}".rstrip(".")
    if suffix == ".m" and re.search(r"^(?:#import|@interface|@implementation)\b", text, re.MULTILINE):
        return by_name("objective-c")
    if language := _BY_SUFFIX.get(suffix):
        return language
    if suffix not in _TEXT_SUFFIXES or name in ("Makefile", "Dockerfile"):
        from compdist.normalize.lexers import lexer_for_file

        if lexer := lexer_for_file(f"file{suffix}" if suffix else name):
            return lexer
    return _by_content(text[:_SAMPLE])


def _by_content(sample: str) -> Language | None:
    lines = [line for line in sample.splitlines() if line.strip()]
    signs = sum(map(sample.count, "=(;*"))
    if signs < len(lines) * _LEAST_CODE_LINES / 2:
        return None
    # Searching for signatures takes longer than tokenising an essay, so plain prose is ruled out first.
    if signs < len(sample) * _FEW_SIGNS:
        marked = sum(bool(re.search(_CODE_LINE, line[:200])) for line in lines if re.search(_CODE_SIGN, line[:200]))
        if marked < len(lines) * _LEAST_CODE_LINES / 2:
            return None
    terse = [line for line in lines if not re.search(_SENTENCE, line[:200])]
    if len(terse) < len(lines) * _LEAST_CODE_LINES:
        return None
    hits = {language: len(re.findall(language.signature, sample, re.MULTILINE)) for language in LANGUAGES}
    best = max(hits, key=hits.__getitem__)
    code_lines = sum(bool(re.search(_CODE_LINE, line[:200]) or re.search(best.signature, line[:200])) for line in terse)
    ends_statements = sum(line.rstrip()[-1:] in ";{}" for line in terse) >= len(lines) * _LEAST_CODE_LINES
    return best if code_lines >= len(lines) * _LEAST_CODE_LINES and (hits[best] or ends_statements) else None
