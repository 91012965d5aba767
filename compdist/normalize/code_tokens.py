"""The token table of a program, built from the lexemes of the scanner or of a Pygments lexer."""

import re
import struct
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from compdist.model.inputs import JOINER
from compdist.model.symbols import LAYOUT_SHIFT, STARTS_LINE, STARTS_STATEMENT, SYMBOL_BITS, SYMBOL_MASK, Symbol
from compdist.model.tokens import TOKEN_ROWS, Ints, Streams, Tokens
from compdist.normalize.hashing import stable_hash

_SPELLINGS = {
    Symbol.TRUTH: "true false null True False None TRUE FALSE NULL NA nil nullptr undefined",
    Symbol.DEFINE: "#define",
    Symbol.LOOP: "for foreach while loop until",
    Symbol.IF: "if elif elseif elsif unless guard",
    Symbol.ELSE: "else do then",
    Symbol.OPEN: "(",
    Symbol.CLOSE: ")",
    Symbol.OPEN_INDEX: "[",
    Symbol.CLOSE_INDEX: "]",
    Symbol.OPEN_BLOCK: "{",
    Symbol.CLOSE_BLOCK: "}",
    Symbol.SEMICOLON: ";",
    Symbol.COMMA: ",",
    Symbol.COLON: ":",
    Symbol.MEMBER: ". -> ::",
    Symbol.ASSIGN: "= := <-",
    Symbol.UPDATE: "+= -= *= /= %= &= |= ^=",
    Symbol.STEP: "++ --",
    Symbol.ARITHMETIC: "+ - * / % & | ^",
    Symbol.ORDER: "< > <= >=",
    Symbol.EQUALITY: "== != === !== ~= <> is",
    Symbol.LOGIC: "&& || and or",
    Symbol.NOT: "! not",
}
SYMBOL_OF = {spelling: symbol for symbol, spellings in _SPELLINGS.items() for spelling in spellings.split()}
# These keep their spelling out of their id, so that renaming or rewording them changes nothing.
_BY_KIND = frozenset(Symbol) - {*_SPELLINGS, Symbol.TYPE, Symbol.KEYWORD, Symbol.OPERATOR}
_COMMENT, _DOCSTRING, _BLANK = Symbol.COMMENT.value, Symbol.DOCSTRING.value, Symbol.BLANK.value
_NO_TOKENS = Tokens()
_CACHED_WORDS, _CACHED_SPACES = 1 << 15, 1 << 9  # a large class has fewer distinct ones
_ROW = struct.Struct(f"={TOKEN_ROWS}i")
_POSITIVE = 0x7FFFFFFF
_WORD = re.compile(r"\w+")
_LINE_END = re.compile(r"\r\n?")
_MAY_PRECEDE_STRING = np.zeros(SYMBOL_MASK + 1, np.bool_)
_MAY_PRECEDE_STRING[[Symbol.OPEN, Symbol.OPEN_INDEX, Symbol.COMMA, Symbol.ASSIGN, Symbol.ARITHMETIC]] = True


def token_row(symbol: Symbol, space: str, spelling: str, semicolons: bool, form: str | None = None) -> bytes:
    """One token as a packed row of the table, with lengths where the offsets will stand.

    It is hashed as `form`, if that is given.
    """
    lengths = len(spelling), len(space) + len(spelling)
    if form is not None:
        spelling = form
    if not spelling.isascii():
        spelling = unicodedata.normalize("NFC", spelling.replace(JOINER, ""))
    if symbol is Symbol.IMPORT:
        spelling = "".join(spelling.split())
    elif symbol is Symbol.STRING:
        # Formatters choose the quotes.
        spelling = (_LINE_END.sub("\n", spelling) if "\r" in spelling else spelling).replace("'", '"')
    hashed = stable_hash(spelling)
    identity = symbol if symbol in _BY_KIND else (hashed << SYMBOL_BITS | symbol) & _POSITIVE
    return _ROW.pack(identity, hashed, _marks(space, semicolons), *lengths)


@lru_cache(_CACHED_SPACES)
def _marks(space: str, semicolons: bool) -> int:
    layout = _LINE_END.sub("\n", space.replace(JOINER, ""))
    layout = "\n" * layout.count("\n") + layout.rpartition("\n")[2]  # editors add and strip blanks at line ends
    marks = stable_hash(layout) << LAYOUT_SHIFT & _POSITIVE
    if "\n" in layout:
        marks |= STARTS_LINE if semicolons else STARTS_LINE | STARTS_STATEMENT
    return marks


def streams_of(text: str, rows: Iterable[bytes]) -> Streams:
    """Code and comments from the rows of consecutive lexemes that cover `text`."""
    table = np.frombuffer(b"".join(rows), np.int32).reshape(-1, TOKEN_ROWS).T.copy()
    ids, _, marks, starts, ends = table
    ends.cumsum(out=ends)
    np.subtract(ends, starts, out=starts)
    not_code = (ids >= _COMMENT) & (ids <= _BLANK)
    comments = []
    for index in not_code.nonzero()[0].tolist():
        kind = ids.item(index)
        if kind == _DOCSTRING and not _stands_alone(ids, marks, index):
            ids[index], not_code[index] = Symbol.STRING, False
            continue
        if kind != _BLANK:
            comments.append((starts.item(index), ends.item(index)))
        if index + 1 < len(ids):
            marks[index + 1] = marks.item(index + 1) | marks.item(index) & (STARTS_LINE | STARTS_STATEMENT)
    return Streams(Tokens(table.compress(~not_code, axis=1)), _comment_words(text, comments), _NO_TOKENS)


def _stands_alone(ids: Ints, marks: Ints, index: int) -> bool:
    return index == 0 or bool(marks[index] & STARTS_LINE and not _MAY_PRECEDE_STRING[ids[index - 1] & SYMBOL_MASK])


def _comment_words(text: str, comments: list[tuple[int, int]]) -> Tokens:
    """The words of the comments. Each has the offsets of its whole comment."""
    rows = [_word_rows(text[start:end]) for start, end in comments]
    if not any(rows):
        return _NO_TOKENS
    table = np.frombuffer(b"".join(rows), np.int32).reshape(-1, TOKEN_ROWS).T.copy()
    table[3:] = np.array(comments, np.int32).T.repeat([len(row) // _ROW.size for row in rows], axis=1)
    return Tokens(table)


def _word_rows(comment: str) -> bytes:
    plain = comment if comment.isascii() else unicodedata.normalize("NFC", comment.replace(JOINER, ""))
    return b"".join(map(_word_row, _WORD.findall(plain.casefold())))


@lru_cache(_CACHED_WORDS)
def _word_row(word: str) -> bytes:
    return _ROW.pack(stable_hash(word), stable_hash(word), 0, 0, 0)
