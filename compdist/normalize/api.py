"""Documents to tokens, and tokens to the bytes that the distances measure."""

from typing import TYPE_CHECKING

import numpy as np

from compdist.model.errors import CompdistError
from compdist.model.inputs import BY_CONTENT, PROSE, Document, Section
from compdist.model.symbols import SYMBOL_BITS, SYMBOL_MASK, Symbol
from compdist.model.tokens import Streams, Tokens
from compdist.normalize import identify
from compdist.normalize.languages import Language
from compdist.normalize.scanner import scan

if TYPE_CHECKING:
    from compdist.normalize.identify import Syntax

_WORD_BYTES = 3  # of a word's hash: about the length of a compressed word, and collisions are rare


def check_language(name: str) -> None:
    """Raise CompdistError if no language has this name."""
    identify.by_name(name)


def tokenize(path: str, document: Document, language: str | None = None) -> tuple[Streams, str]:
    """The tokens of a document and the name of its language. `language` overrides what a plain file looks like."""
    parts: list[tuple[int, Streams]] = []
    names: dict[str, None] = {}
    for section in document.sections:
        text = document.reading[section.start : section.end]
        syntax = _syntax(path, text, section, language)
        parts.append((section.start, _tokenize_section(text, syntax)))
        names[syntax.name if syntax else PROSE] = None
    described = " and ".join(sorted(names, key=PROSE.__eq__)) or PROSE
    if len(parts) == 1 and parts[0][0] == 0:
        return parts[0][1], described
    code = _concatenate([(start, part.code) for start, part in parts])
    comments = _concatenate([(start, part.comments) for start, part in parts])
    prose = _concatenate([(start, part.prose) for start, part in parts])
    return Streams(code, comments, prose), described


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


def _syntax(path: str, text: str, section: Section, language: str | None) -> "Syntax":
    if section.language is None:
        return identify.by_name(language) if language else identify.by_file(path, text)
    if section.language == BY_CONTENT:  # a report in a PDF stays prose, whatever the language of the programs
        guess = identify.by_file("", text)
        return identify.by_name(language) if language and guess else guess
    try:
        return identify.by_name(section.language)
    except CompdistError:  # a notebook may name any kernel
        return identify.by_name(language) if language else identify.by_file("", text)


def _tokenize_section(text: str, syntax: "Syntax") -> Streams:
    if syntax is None:
        from compdist.normalize.prose import tokenize_prose

        return Streams(prose=tokenize_prose(text))
    if isinstance(syntax, Language):
        return scan(text, syntax)
    from compdist.normalize.lexers import lex

    return lex(text, syntax)


def _concatenate(sections: list[tuple[int, Tokens]]) -> Tokens:
    moved = [Tokens.of(part.ids, part.forms, part.marks, part.starts + at, part.ends + at) for at, part in sections]
    return Tokens(Tokens.join(moved).table)
