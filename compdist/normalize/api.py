"""Documents to tokens, and tokens to the bytes that the distances measure."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from compdist.model.errors import CompdistError
from compdist.model.formats import format_of
from compdist.model.inputs import BY_CONTENT, PROSE, Document, Section
from compdist.model.symbols import SYMBOL_BITS, SYMBOL_MASK, Symbol
from compdist.model.tokens import Streams
from compdist.normalize import embedded, identify
from compdist.normalize.guess import guess_language
from compdist.normalize.languages.language import Language
from compdist.normalize.languages.web import HTML
from compdist.normalize.parts import TokenizedPart, code_part, merge, prose_part

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_WRITTEN_AS_TEXT = ("markdown", "notebook")  # formats whose prose may be a program as it stands
_WORD_BYTES = 3  # of a word's hash: about the length of a compressed word, and collisions are rare


def check_language(name: str) -> None:
    """Raise CompdistError if no language has this name."""
    identify.by_name(name)


def tokenize(path: str, document: Document, language: str | None = None) -> tuple[Streams, str]:
    """The tokens of a document and the name of its language. `language` is the user's choice."""
    if language:
        parts = list(_as_chosen(path, document, language))
    else:
        parts = [part for section in document.sections for part in _as_found(path, document, section)]
    names = dict.fromkeys(part.language for part in parts if part.streams.prose or part.language != PROSE)
    described = " and ".join(sorted(names, key=PROSE.__eq__)) or PROSE
    return parts[0].streams if len(parts) == 1 and not parts[0].start else merge(parts), described


def tokenize_shown(path: str, text: str, language: str, sections: Sequence[Section]) -> Streams:
    """The tokens of a text as a result shows it, where `language` is the name that `tokenize` gave."""
    try:
        check_language(language)
    except CompdistError:  # a notebook's sections name their own
        language = ""
    return tokenize(path, Document(text, text, tuple(sections) or (Section(0, len(text)),)), language or None)[0]


def measured_bytes(streams: Streams) -> bytes:
    """One byte for each code token and three for each word. Names, comments and layout leave no trace in code."""
    ids = streams.code.ids
    symbols = ids & SYMBOL_MASK
    # Formatters add and remove braces, semicolons and the last comma of a list.
    layout = (symbols >= Symbol.OPEN_BLOCK) & (symbols <= Symbol.SEMICOLON)
    layout[:-1] |= (symbols[:-1] == Symbol.COMMA) & _CLOSES[symbols[1:]]
    spelled = len(Symbol) + 1 + (ids >> SYMBOL_BITS) % (SYMBOL_MASK - len(Symbol))
    code = np.where(ids == symbols, symbols, spelled)[~layout].astype(np.uint8)
    words = streams.prose.ids.astype("<i4").view(np.uint8).reshape(-1, 4)[:, :_WORD_BYTES]
    return code.tobytes() + words.tobytes()


_CLOSES = np.isin(np.arange(SYMBOL_MASK + 1), [Symbol.CLOSE, Symbol.CLOSE_INDEX, Symbol.CLOSE_BLOCK])


def _as_chosen(path: str, document: Document, language: str) -> Iterator[TokenizedPart]:
    """All is read in that language, but for the sentences of a report or a notebook."""
    syntax, reader = identify.by_name(language), _reader(path)
    if not syntax:
        yield prose_part(0, document.reading)
    elif reader == "webpage":
        yield code_part(0, document.text, syntax)
    else:
        for section in document.sections:
            reading = document.reading[section.start : section.end]
            if section.language in (PROSE, BY_CONTENT) and embedded.is_running_text(reading):
                yield prose_part(section.start, reading)
            else:
                yield code_part(section.start, _source(document, section, reader), syntax)


def _as_found(path: str, document: Document, section: Section) -> Iterator[TokenizedPart]:
    start, reader = section.start, _reader(path)
    reading, source = document.reading[start : section.end], _source(document, section, reader)
    if section.language == PROSE and reader not in _WRITTEN_AS_TEXT:
        yield prose_part(start, reading)
        return
    syntax = None
    if section.language:
        with suppress(CompdistError):  # a notebook or a fence may name any language
            syntax = identify.by_name(section.language)
    elif section.language is None:
        syntax = identify.by_suffix(path, source)
    guess = embedded.language_of_text if section.language == PROSE else guess_language
    if syntax := syntax or guess(source):
        yield from _mostly_code(start, source, syntax)
    elif section.language == BY_CONTENT:  # in a PDF, formulas and tables could pass for listings
        yield prose_part(start, reading)
    else:
        programs = list(embedded.programs_in_prose(source))
        yield prose_part(start, _blanked(reading, [(at, at + len(text)) for at, text, _ in programs]))
        yield from (code_part(start + at, text, language) for at, text, language in programs)


def _reader(path: str) -> str | None:
    return row.reader if (row := format_of(path)) else None


def _source(document: Document, section: Section, reader: str | None) -> str:
    """The section as code. Its reading has lost what looked like the markup of a document."""
    as_written = section.language == HTML.name or (section.language == PROSE and reader in _WRITTEN_AS_TEXT)
    return (document.text if as_written else document.reading)[section.start : section.end]


def _mostly_code(start: int, text: str, syntax: "Language | Lexer") -> Iterator[TokenizedPart]:
    part = code_part(start, text, syntax)
    if paragraphs := embedded.prose_in_code(text, part.streams.code):
        if (rest := _blanked(text, paragraphs)).strip():
            yield code_part(start, rest, syntax)
        yield from (prose_part(start + first, text[first:last]) for first, last in paragraphs)
    else:
        yield part


def _blanked(text: str, spans: Sequence[embedded.Span]) -> str:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], "\n" * (end - start)]
        done = end
    return "".join(pieces) + text[done:]
