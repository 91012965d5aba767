"""The scanner for the languages of the table. It accepts any text, so broken code is read like any other."""

import re
from collections.abc import Iterator
from functools import cache

from compdist.model.inputs import JOINER
from compdist.model.symbols import Symbol
from compdist.normalize.code_tokens import SYMBOL_OF, token_row
from compdist.normalize.languages.language import Language, Rule
from compdist.normalize.languages.patterns import SPACE

# ">>" stays two tokens, as "> >" is only another way to lay it out.
_OPERATOR = r"[=!]==|[-+*/%&|^<>=!~:]=|\+\+|--|&&|\|\||<<|<>|->|=>|::|\#[ \t]*+define\b|\\[^\s\w]|."
_COMBINING_MARKS = "\u0300-\u036f\u0900-\u0dff"
_ONE_FORM = {Symbol.OPEN: "(", Symbol.CLOSE: ")", Symbol.OPEN_BLOCK: "{", Symbol.CLOSE_BLOCK: "}"}
_MAX_CACHED = 200_000  # distinct lexemes; a large class has about a tenth of that
_MAX_CACHED_LENGTH = 1_000

# A token with the space before it; or that, after the number of its rule and the length of the space.
_Lexeme = str | tuple[int, int, str]


def scan(text: str, language: Language) -> Iterator[bytes]:
    """The packed rows of the tokens that cover `text`."""
    return _scanner(language, bool(language.raw_opener) and language.raw_opener in text).scan(text)


class _Scanner(dict[_Lexeme, bytes]):
    """Maps a lexeme to its rows of the token table. Most lexemes recur, so rows are cached."""

    def __init__(self, language: Language, raw_strings: bool) -> None:
        self._language = language
        self._words = {word: SYMBOL_OF.get(word, Symbol.KEYWORD) for word in language.keywords.split()}
        for symbol, words in (
            (Symbol.TYPE, language.types),
            (Symbol.OPEN_BLOCK, language.openers),
            (Symbol.CLOSE_BLOCK, language.closers),
        ):
            self._words |= dict.fromkeys(words.split(), symbol)
        special = (Rule(Symbol.STRING, language.raw_strings),) * raw_strings + language.rules
        rules = (*special, *_usual_rules(language))
        flags = re.DOTALL | (re.IGNORECASE if language.ignore_case else 0)
        groups = [(rule.space, f"(?P<rule{number}>{rule.pattern})") for number, rule in enumerate(rules)]
        anywhere = "|".join(group for space, group in groups if not space)
        placed = "".join(f"{space}{group}|" for space, group in groups if space)
        # Out of its surroundings a lexeme may fit no rule. Among the usual rules, that happens only to strings.
        self._pattern = re.compile(f"{placed}{SPACE}(?:{anywhere}|(?P<rule{len(rules)}>.+))", flags)
        symbols = [*(rule.symbol for rule in rules), Symbol.STRING]
        self._symbols = {self._pattern.groupindex[f"rule{number}"]: symbol for number, symbol in enumerate(symbols)}
        # With the usual rules alone, the text is split in one call and only new lexemes are classified. The commonest
        # tokens come first, which saves trying every rule on them.
        usual = "|".join(rule.pattern for rule in rules)
        self._splitter = None if special else re.compile(rf"{SPACE}(?:[),;\[\]}}]|\((?!\*)|{usual})", flags)

    def scan(self, text: str) -> Iterator[bytes]:
        if self._splitter:
            return map(self.__getitem__, self._splitter.findall(text))
        return map(self.__getitem__, map(_classified, self._pattern.finditer(text)))

    def __missing__(self, lexeme: _Lexeme) -> bytes:
        group, space, text = _classified(self._pattern.fullmatch(lexeme)) if isinstance(lexeme, str) else lexeme
        rows = self._rows(self._symbols[group], text[:space], text[space:])
        if len(self) > _MAX_CACHED:
            self.clear()
        if len(text) < _MAX_CACHED_LENGTH:
            self[lexeme] = rows
        return rows

    def _rows(self, symbol: Symbol, space: str, spelling: str) -> bytes:
        language = self._language
        if symbol is Symbol.STRING and language.interpolating and re.match(language.interpolating, spelling):
            return b"".join(self._interpolated(space, spelling))
        form = spelling.lower() if language.ignore_case else spelling
        if symbol is Symbol.NAME:
            symbol = self._words.get(form.replace(JOINER, ""), symbol)
        elif symbol is Symbol.OPERATOR:
            symbol = SYMBOL_OF.get("".join(spelling.split()), symbol)
        return token_row(symbol, space, spelling, language.semicolons, _ONE_FORM.get(symbol, form))

    def _interpolated(self, space: str, string: str) -> Iterator[bytes]:
        """The literal parts of a string, each with its delimiters, and the code between them."""
        start = 0
        for found in re.finditer(self._language.interpolation, string, re.DOTALL):
            if found.lastindex:
                first, last = found.span(found.lastindex)
                if first > start:
                    yield token_row(Symbol.STRING, space, string[start:first], self._language.semicolons)
                yield from self.scan(string[first:last])
                space, start = "", last
        if string[start:]:
            yield token_row(Symbol.STRING, space, string[start:], self._language.semicolons)


def _usual_rules(language: Language) -> list[Rule]:
    extras = re.escape(language.name_extras)
    patterns = {
        Symbol.COMMENT: language.comments,
        Symbol.DOCSTRING: language.docstrings,
        Symbol.STRING: language.strings,
        Symbol.IMPORT: language.imports,
        Symbol.NUMBER: language.numbers,
        Symbol.NAME: rf"[\w{extras}][\w{extras}{_COMBINING_MARKS}{JOINER}]*+",
        Symbol.BLANK: r"\\(?=\s)|\Z",  # a backslash that joins lines
        Symbol.OPERATOR: ("<-|" if language.arrow_assigns else "") + _OPERATOR,
    }
    return [Rule(symbol, pattern) for symbol, pattern in patterns.items() if pattern]


def _classified(found: re.Match[str] | None) -> tuple[int, int, str]:
    assert found and found.lastindex, "the last rule takes anything"
    return found.lastindex, found.start(found.lastindex) - found.start(), found[0]


_scanner = cache(_Scanner)
