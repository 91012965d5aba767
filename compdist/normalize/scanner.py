"""The scanner for the languages of the table. It accepts any text, so broken code is read like any other."""

import re
from functools import cache

from compdist.model.inputs import JOINER
from compdist.model.symbols import Symbol
from compdist.model.tokens import Streams
from compdist.normalize.code_tokens import SYMBOL_OF, streams_of, token_row
from compdist.normalize.languages import Language

# Control bytes, byte-order marks and a backslash that joins lines count as white space.
_SPACE = rf"[\s\x00-\x1f\x7f\ufeff{JOINER}]*+"
_NUMBER = r"\.?[0-9](?:[eE][+-]|\w|\.(?![.a-zA-Z_]))*+"
# ">>" stays two tokens, as "> >" is only another way to lay it out.
_OPERATOR = r"[=!]==|[-+*/%&|^<>=!~:]=|\+\+|--|&&|\|\||<<|<>|->|=>|::|\#[ \t]*+define\b|\\[^\s\w]|."
_COMBINING_MARKS = "\u0300-\u036f\u0900-\u0dff"
_MAX_CACHED = 200_000  # distinct lexemes; a large class has about a tenth of that
_MAX_CACHED_LENGTH = 1_000


class _Scanner(dict[str, bytes]):
    """Maps a lexeme, with the space before it, to its row of the token table. Most recur, so rows are cached."""

    def __init__(self, language: Language) -> None:
        self._language = language
        extras = re.escape(language.name_extras)
        kinds = {
            Symbol.COMMENT: language.comments,
            Symbol.DOCSTRING: language.docstrings,
            Symbol.STRING: language.strings,
            Symbol.IMPORT: language.imports,
            Symbol.NUMBER: _NUMBER,
            Symbol.NAME: rf"[\w{extras}][\w{extras}{_COMBINING_MARKS}{JOINER}]*+",
            Symbol.BLANK: r"\\(?=\s)|\Z",
            Symbol.OPERATOR: ("<-|" if language.arrow_assigns else "") + _OPERATOR,
        }
        patterns = {symbol: pattern for symbol, pattern in kinds.items() if pattern}
        self._symbols = [*patterns, Symbol.STRING]
        # The commonest tokens come first, which saves trying every other kind on them.
        self._lexemes = re.compile(f"{_SPACE}(?:[(),;\\[\\]}}]|{'|'.join(patterns.values())})", re.DOTALL)
        # A lexeme is classified without its surroundings. Only strings look behind, so they are the fallback.
        self._kinds = re.compile(f"{_SPACE}(?:({')|('.join(patterns.values())})|(.+))", re.DOTALL)
        self._words = dict.fromkeys(language.types.split(), Symbol.TYPE) | {
            word: SYMBOL_OF.get(word, Symbol.KEYWORD) for word in language.keywords.split()
        }

    def __missing__(self, lexeme: str) -> bytes:
        found = self._kinds.fullmatch(lexeme)
        assert found and found.lastindex, "the last pattern takes anything"
        symbol, spelling = self._symbols[found.lastindex - 1], found[found.lastindex]
        space = lexeme[: found.start(found.lastindex)]
        if symbol is Symbol.NAME:
            word = spelling.lower() if self._language.ignore_case else spelling
            if (reserved := self._words.get(word.replace(JOINER, ""))) and len(word) == len(spelling):
                symbol, spelling = reserved, word
        elif symbol is Symbol.OPERATOR:
            symbol = SYMBOL_OF.get("".join(spelling.split()), symbol)
        row = token_row(symbol, space, spelling, self._language.semicolons)
        if len(self) > _MAX_CACHED:
            self.clear()
        if len(lexeme) < _MAX_CACHED_LENGTH:
            self[lexeme] = row
        return row

    def scan(self, text: str) -> Streams:
        return streams_of(text, map(self.__getitem__, self._lexemes.findall(text)))


_scanner = cache(_Scanner)


def scan(text: str, language: Language) -> Streams:
    return _scanner(language).scan(text)
