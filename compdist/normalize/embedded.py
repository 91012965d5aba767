"""Text of one kind inside another: an essay in a program's file, a program in a text, and a program in a string."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from compdist.model.symbols import SYMBOL_MASK, Symbol
from compdist.model.tokens import Tokens
from compdist.normalize.guess import FEW_SIGNS, LINE_SAMPLE, SAMPLE, SENTENCE, best_signature, guess_language
from compdist.normalize.languages.language import Language
from compdist.normalize.languages.web import HTML

Span = tuple[int, int]

_LINE = re.compile(r"\S[^\r\n]*+")
_SENTENCE_END = r"[^\W\dA-Z_]{2}[\"”’)]?[.?!।؟](?!\S)|。"
_CODE_MARK = r"[;{}]\s*$|=|<-|\w\(|\):\s*$"
_WORDS_IN_A_ROW = bytes([Symbol.NAME] * 4)
_SEVEN_WORDS = 30  # characters; seven variables have fewer
_LEAST_SENTENCES, _LEAST_WITHOUT_STOPS = 3, 20
_NEARLY_ALL = 0.9  # the rest is a title or a signature
_LEAST_PROGRAM_LINES = 6
_LEAST_SIGNATURES = 2
_LONG_STRING = 100  # characters
_QUOTES = r"""\A[\w@$#]{0,3}(?:"{3}|'{3}|["'`])|(?:"{3}|'{3}|["'`])\Z"""
_ESCAPES = {"n": " \n", "t": " \t", "r": "  "}


class Program(NamedTuple):
    start: int
    text: str  # as long as what it stands for
    language: Language


def is_running_text(text: str) -> bool:
    """Whether it is no code, and has sentences or is too short to tell."""
    lines = _LINE.findall(text[:SAMPLE])
    sentences = sum(len(line) for line in lines if re.search(SENTENCE, line))
    return not guess_language(text) and (len(lines) < _LEAST_PROGRAM_LINES or 3 * sentences > sum(map(len, lines)))


def prose_in_code(text: str, code: Tokens) -> list[Span]:
    """The paragraphs that are in no comment or string."""
    has_signs = any(text.count(sign) > len(text) * FEW_SIGNS / 2 for sign in "(={")
    if has_signs and _WORDS_IN_A_ROW not in code.ids.astype(np.uint8).tobytes():
        return []
    starts = set(code.starts[code.ids != Symbol.STRING].tolist())
    spans = []
    for is_code, run in groupby(_LINE.finditer(text), lambda line: _is_marked_as_code(line[0])):
        lines = [] if is_code else [line for line in run if line.start() in starts and re.search(SENTENCE, line[0])]
        if lines:
            start, end = lines[0].start(), lines[-1].end()
            # Apostrophes open strings, so not all of a paragraph's words are outside one.
            bare = [words[0] for words in re.compile(SENTENCE).finditer(text, start, end) if words.start() in starts]
            worded = sum(len(words) >= _SEVEN_WORDS or not words.isascii() for words in bare)
            stops = len(re.findall(_SENTENCE_END, text[start:end]))
            if min(worded, stops) >= _LEAST_SENTENCES or worded >= _LEAST_WITHOUT_STOPS:
                spans.append((start, end))
    return [(0, len(text))] if sum(end - start for start, end in spans) > len(text) * _NEARLY_ALL else spans


def language_of_text(text: str) -> Language | None:
    """The language of a text that is said to be prose, if all of it is a program. Markdown may hold HTML."""
    language = guess_language(text) if text.count("\n") >= _LEAST_PROGRAM_LINES else None
    return None if language is HTML else language


def programs_in_prose(text: str) -> Iterator[Program]:
    """The listings between the paragraphs."""
    if sum(map(text.count, "={$")) < _LEAST_PROGRAM_LINES / 2:
        return
    for is_prose, run in groupby(_LINE.finditer(text), lambda line: _ends_a_listing(line[0])):
        lines = [] if is_prose else list(run)
        if len(lines) >= _LEAST_PROGRAM_LINES:
            start, end = lines[0].start(), lines[-1].end()
            if (language := _clear_language(text[start:end])) and language is not HTML:
                yield Program(start, text[start:end], language)


def may_run_strings(text: str) -> bool:
    return ("exec" in text or "eval" in text) and bool(re.search(r"\b(?:exec|eval)\b", text))


def programs_in_strings(text: str, code: Tokens) -> Iterator[Program]:
    """Those in a long string, such as a query; or in strings that are joined, in a file that may run them."""
    may_run = may_run_strings(text)
    if not code or not (may_run or (code.ends - code.starts).max() >= _LONG_STRING):
        return
    symbols = code.ids & SYMBOL_MASK
    strings = np.flatnonzero(symbols == Symbol.STRING)
    joined = np.zeros(len(strings) + 1, np.bool_)  # to the string before
    if may_run:
        gaps, before = np.diff(strings), symbols[strings[1:] - 1]
        joined[1:-1] = (gaps == 1) | (gaps == 2) & ((before == Symbol.ARITHMETIC) | (before == Symbol.COMMA))
    firsts, lasts = np.flatnonzero(~joined[:-1]), np.flatnonzero(~joined[1:])
    is_long = code.ends[strings[lasts]] - code.starts[strings[firsts]] >= _LONG_STRING
    for first, last in zip(firsts[is_long].tolist(), lasts[is_long].tolist(), strict=True):
        run = strings[first : last + 1]
        content = _content(text, code.starts[run].tolist(), code.ends[run].tolist())
        has_statements = sum(map(content.count, "\n;")) >= _LEAST_SIGNATURES and "=" in content
        if has_statements and (language := _clear_language(content)):
            yield Program(code.starts.item(run[0]), content, language)


def _is_marked_as_code(line: str) -> bool:
    return len(line) < LINE_SAMPLE and bool(re.search(_CODE_MARK, line)) and not re.search(SENTENCE, line)


def _ends_a_listing(line: str) -> bool:
    if line.startswith(("```", "~~~")):
        return True
    found = re.search(SENTENCE, line[:LINE_SAMPLE])
    return bool(found and not re.search("[#\"'/*%=]|--", line[: found.start() + 1]))  # or it is a comment or a string


def _clear_language(text: str) -> Language | None:
    language = guess_language(text)
    return language if language and best_signature([language], text[:SAMPLE])[1] >= _LEAST_SIGNATURES else None


def _content(text: str, starts: Sequence[int], ends: Sequence[int]) -> str:
    """What these strings hold, with each character in its place."""
    pieces = []
    for done, start, end in zip([starts[0], *ends], starts, ends, strict=False):
        inside = re.sub(_QUOTES, lambda quote: " " * len(quote[0]), text[start:end])
        pieces.append(re.sub(r"\S", " ", text[done:start]))
        pieces.append(re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], f" {escape[1]}"), inside))
    return "".join(pieces)
