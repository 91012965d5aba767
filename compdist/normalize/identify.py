"""Which language a file is in: by its suffix if that is known, and otherwise by its content."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from compdist.model.errors import CompdistError
from compdist.model.formats import format_of
from compdist.model.inputs import PROSE, File, suffix_of
from compdist.normalize.guess import SAMPLE, best_signature, guess_language
from compdist.normalize.languages import LANGUAGES
from compdist.normalize.languages.language import Language
from compdist.normalize.languages.others import UNKNOWN

if TYPE_CHECKING:
    from pygments.lexer import Lexer

    Syntax = Language | Lexer | None  # None reads prose

_SUFFIXES = {language: language.suffixes.replace(".", "").split() for language in LANGUAGES}
_BY_SUFFIX = {
    suffix: [language for language in LANGUAGES if suffix in _SUFFIXES[language]]
    for suffixes in _SUFFIXES.values()
    for suffix in suffixes
}
_BY_NAME = {
    name.lower(): language
    for language in reversed(LANGUAGES)
    for name in (language.name, *language.aliases.split(), *_SUFFIXES[language])
}
_PROSE_NAMES = {PROSE, "text", "txt"}
_TEXT_SUFFIXES = {"txt", "text", ""}
_VAGUE_SUFFIXES = {"cl", "es", "gs", "i", "inc", "ms", "sc", "t", "vm"}  # Pygments picks one of many languages
_SHEBANG = re.compile(r"\s*+#! ?\S*/(?:env )?([a-z]+)")
_VOTERS = 24  # files of one suffix
_LEAST_CODE = 1 / 3  # of the voters; stubs and very short files may not look like code
_LEAST_AGREEMENT = 2 / 3  # of those that are code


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


def by_suffix(path: str, text: str) -> "Syntax":
    """None if the name tells no language. The text chooses among languages that share a suffix."""
    name = os.path.basename(path)
    suffix = suffix_of(name)
    if languages := _BY_SUFFIX.get(suffix):
        return languages[0] if len(languages) == 1 else _among(languages, text)
    if program := _SHEBANG.match(text):
        with suppress(CompdistError):
            return by_name(program[1])
    if suffix in _TEXT_SUFFIXES | _VAGUE_SUFFIXES and name not in ("Makefile", "Dockerfile"):
        return None
    from compdist.normalize.lexers import lexer_for_file

    return lexer_for_file(f"file.{suffix}" if suffix else name)


def elect_suffixes(files: Iterable[File]) -> dict[str, str]:
    """For each unknown suffix whose files are code, the known one that they are read as. They vote on it."""
    samples = defaultdict(set)
    for file in files:
        suffix = _suffix(file)
        if suffix not in _BY_SUFFIX and suffix not in _TEXT_SUFFIXES and not format_of(f"file.{suffix}"):
            samples[suffix].add(file.data[:SAMPLE])
    elected = {}
    for suffix, distinct in samples.items():
        if not by_suffix(f"file.{suffix}", ""):
            voters = sorted(distinct)[:: len(distinct) // _VOTERS + 1]
            if language := _elect([guess_language(data.decode(errors="replace"), UNKNOWN) for data in voters]):
                elected[suffix] = _SUFFIXES[language][-1]  # only a first one is shared with other languages
    return elected


def as_elected(file: File, suffixes: Mapping[str, str]) -> File:
    elected = suffixes and suffixes.get(_suffix(file))
    return replace(file, read_as=f"file.{elected}") if elected else file


def _suffix(file: File) -> str:
    return suffix_of(os.path.basename(file.read_as or file.path))


def _elect(votes: Sequence[Language | None]) -> Language | None:
    code = Counter(filter(None, votes))
    if code.total() < len(votes) * _LEAST_CODE:
        return None
    [(language, count)] = code.most_common(1)
    return language if count >= code.total() * _LEAST_AGREEMENT else UNKNOWN


def _among(languages: Sequence[Language], text: str) -> Language:
    """Comments have no say, so that adding some cannot change how a copy is read."""
    comments = "|".join(language.comments for language in languages)
    return best_signature(languages, re.sub(comments, "", text, flags=re.DOTALL)[:SAMPLE])[0]
