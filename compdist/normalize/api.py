"""Documents to tokens, and tokens to the bytes that the distances measure."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from compdist.model.errors import CompdistError
from compdist.model.formats import format_of
from compdist.model.inputs import BY_CONTENT, PROSE, Document, Section
from compdist.model.symbols import SYMBOL_BITS, SYMBOL_MASK, Symbol
from compdist.model.tokens import Streams, Tokens
from compdist.normalize import embedded, identify
from compdist.normalize.code_tokens import streams_of
from compdist.normalize.guess import guess_language
from compdist.normalize.languages.language import Language
from compdist.normalize.languages.others import UNKNOWN
from compdist.normalize.languages.web import HTML, PHP
from compdist.normalize.scanner import scan

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_WORD_BYTES = 3  # of a word's hash: about the length of a compressed word, and collisions are rare
_LINES_PER_TAG = 10  # a text with fewer tags is no web page
_ESSAY_IN_A_COMMENT = 250  # words; a licence has fewer


class _Part(NamedTuple):
    start: int
    streams: Streams
    language: str


def check_language(name: str) -> None:
    """Raise CompdistError if no language has this name."""
    identify.by_name(name)


def tokenize(path: str, document: Document, language: str | None = None) -> tuple[Streams, str]:
    """The tokens of a document and the name of its language. `language` is the user's choice."""
    if language:
        parts = list(_as_told(path, document, language))
    else:
        parts = [part for section in document.sections for part in _as_found(path, document, section)]
    names = dict.fromkeys(part.language for part in parts if part.streams.prose or part.language != PROSE)
    described = " and ".join(sorted(names, key=PROSE.__eq__)) or PROSE
    return parts[0].streams if len(parts) == 1 and not parts[0].start else _merge(parts), described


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


def _as_told(path: str, document: Document, language: str) -> Iterator[_Part]:
    """All is read in that language, but for the sentences of a report or a notebook."""
    syntax, reader = identify.by_name(language), _reader(path)
    if not syntax:
        yield _prose(0, document.reading)
    elif reader == "webpage":
        yield _code(0, document.text, syntax)
    else:
        for section in document.sections:
            reading = document.reading[section.start : section.end]
            if section.language in (PROSE, BY_CONTENT) and embedded.is_running_text(reading):
                yield _prose(section.start, reading)
            else:
                yield _code(section.start, _source(document, section, reader), syntax)


def _as_found(path: str, document: Document, section: Section) -> Iterator[_Part]:
    start, reader = section.start, _reader(path)
    reading, source = document.reading[start : section.end], _source(document, section, reader)
    if section.language == PROSE and reader not in _WRITTEN_AS_TEXT:
        yield _prose(start, reading)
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
        yield _prose(start, reading)
    else:
        programs = list(embedded.programs_in_prose(source))
        yield _prose(start, _blanked(reading, [(at, at + len(text)) for at, text, _ in programs]))
        yield from (_code(start + at, text, language) for at, text, language in programs)


_WRITTEN_AS_TEXT = ("markdown", "notebook")


def _reader(path: str) -> str | None:
    return row.reader if (row := format_of(path)) else None


def _source(document: Document, section: Section, reader: str | None) -> str:
    """The section as code. Its reading has lost what looked like the markup of a document."""
    as_written = section.language == HTML.name or (section.language == PROSE and reader in _WRITTEN_AS_TEXT)
    return (document.text if as_written else document.reading)[section.start : section.end]


def _mostly_code(start: int, text: str, syntax: "Language | Lexer") -> Iterator[_Part]:
    part = _code(start, text, syntax)
    code, comments = part.streams.code, part.streams.comments
    if not code and len(comments) >= _ESSAY_IN_A_COMMENT and embedded.is_running_text(text):
        yield _prose(start, text)
    elif paragraphs := embedded.prose_in_code(text, code):
        if (rest := _blanked(text, paragraphs)).strip():
            yield _code(start, rest, syntax)
        yield from (_prose(start + first, text[first:last]) for first, last in paragraphs)
    else:
        yield part


def _prose(start: int, text: str) -> _Part:
    from compdist.normalize.prose.tokenizer import tokenize_prose

    return _Part(start, Streams(prose=tokenize_prose(text)), PROSE)


def _code(start: int, text: str, syntax: "Language | Lexer") -> _Part:
    streams = streams_of(text, _rows(text, syntax))
    if syntax is not HTML and (programs := list(embedded.programs_in_strings(text, streams.code))):
        code = streams.code
        # A token is in a program if an odd number of their starts and ends lie at or before it.
        edges = [edge for at, content, _ in programs for edge in (at, at + len(content))]
        outside = Tokens(code.table[:, np.searchsorted(edges, code.starts, side="right") % 2 == 0])
        inside = [_Part(at, streams_of(content, _rows(content, language)), "") for at, content, language in programs]
        streams = _merge([_Part(0, Streams(outside, streams.comments), ""), *inside])
    return _Part(start, streams, syntax.name)


def _rows(text: str, syntax: "Language | Lexer") -> Iterator[bytes]:
    if not isinstance(syntax, Language):
        from compdist.normalize.lexers import lex

        return lex(text, syntax)
    if syntax is HTML and len(re.findall(r"<[a-zA-Z/!]|\{[{%]", text)) * _LINES_PER_TAG < text.count("\n"):
        syntax = syntax if text.lstrip().startswith(("<", "{")) else UNKNOWN
    if syntax is HTML or (syntax is PHP and "<?" in text):
        from compdist.normalize.markup import scan_markup

        return scan_markup(text)
    return scan(text, syntax)


def _blanked(text: str, spans: Sequence[embedded.Span]) -> str:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], "\n" * (end - start)]
        done = end
    return "".join(pieces) + text[done:]


def _merge(parts: Sequence[_Part]) -> Streams:
    def in_order(tokens: Sequence[Tokens]) -> Tokens:
        table = Tokens.join([*tokens, Tokens()]).table.copy()
        table[3:] += np.repeat([part.start for part in parts], [len(one) for one in tokens]).astype(np.int32)
        return Tokens(table.take(table[3].argsort(kind="stable"), axis=1))

    streams = [part.streams for part in parts]
    return Streams(
        in_order([one.code for one in streams]),
        in_order([one.comments for one in streams]),
        in_order([one.prose for one in streams]),
    )
