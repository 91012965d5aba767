"""The views: the kinds of feature by which whole submissions are compared. A disguise blinds only some."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from compdist.detect.code.columns import NOBODY, Features, Outline, TokenColumns
from compdist.model.symbols import SYMBOL_MASK, Symbol
from compdist.model.tokens import Ints, Mask, Streams

SPELLING_RUN = 3
OUTLINE_RUN = 5


@dataclass
class Code:
    """The code of a plan. The base is its last submission."""

    submissions: Sequence[Streams]

    @cached_property
    def tokens(self) -> TokenColumns:
        return TokenColumns.of([submission.code for submission in self.submissions])

    @property
    def marks(self) -> Ints:
        return np.concatenate([submission.code.marks for submission in self.submissions])

    def as_written(self) -> Ints:
        """For each token, a hash of its spelling and its layout."""
        symbols = self.marks
        symbols ^= self.tokens.forms
        return symbols

    @cached_property
    def outline(self) -> Outline:
        return Outline.of(self.tokens, self.marks)

    @cached_property
    def comments(self) -> TokenColumns:
        return TokenColumns.of([submission.comments for submission in self.submissions])

    def without(self, to_base: Mask, dropped: Mask) -> "Code":
        """The same code, with the features at some tokens moved to the base, and those at others held by nobody."""
        if not (to_base.any() or dropped.any()):
            return self
        code, holders = Code(self.submissions), self.tokens.submissions.copy()
        holders[to_base], holders[dropped] = len(self.submissions) - 1, NOBODY
        code.tokens, code.comments = replace(self.tokens, submissions=holders), self.comments
        code.tokens.previous = self.tokens.previous
        outline = self.outline
        code.outline = outline._replace(tokens=replace(outline.tokens, submissions=holders.take(outline.places)))
        return code

    def having(self, *symbols: range) -> TokenColumns:
        wanted = np.zeros(SYMBOL_MASK + 1, np.bool_)
        for span in symbols:
            wanted[span.start : span.stop] = True
        return self.tokens.where(wanted[self.tokens.kinds & SYMBOL_MASK])


def _spelling(code: Code) -> Features:
    return code.tokens.runs(code.tokens.forms, SPELLING_RUN)


def _layout_and_comments(code: Code) -> Features:
    words = code.comments
    return np.concatenate([code.tokens.runs(code.as_written(), 3), words.runs(words.kinds, 3)])


def _values(code: Code) -> Features:
    return code.tokens.runs(code.tokens.values(), 4)


def _syntax(code: Code) -> Features:
    columns = code.having(range(Symbol.NAME + 1, SYMBOL_MASK))
    return columns.runs(columns.kinds, 8)


def _control_flow(code: Code) -> Features:
    columns = code.having(range(Symbol.KEYWORD, Symbol.ELSE + 1), range(Symbol.OPEN_BLOCK, Symbol.SEMICOLON + 1))
    return columns.runs(columns.kinds, 8)


def _data_flow(code: Code, context: int, uses: int) -> Features:
    return code.tokens.chains(code.tokens.kinds, context, uses)


def _arithmetic_flow(code: Code) -> Features:
    columns = code.having(range(Symbol.NAME, Symbol.TRUTH + 1), range(Symbol.ASSIGN, SYMBOL_MASK))
    return columns.chains(columns.values(), 3)


def _outline(code: Code) -> Features:
    columns = code.outline.tokens
    return columns.runs(columns.bindings(), OUTLINE_RUN)


def _statements(code: Code) -> Features:
    return code.outline.phrases(4)


class View(NamedTuple):
    features: Callable[[Code], Features]
    # What changes none of its features: 1, names and layout; 2, also dead code, loops and constants; 3, also order.
    depth: int
    repeats: int = 1  # how often one feature counts in one submission


SPELLING = View(_spelling, depth=0, repeats=3)
OUTLINE = View(_outline, depth=2)
VIEWS = (
    SPELLING,
    View(_layout_and_comments, depth=0),
    View(_values, depth=1),
    View(_syntax, depth=1),
    View(_control_flow, depth=1),
    # Reordering, or a statement put in between, changes little of the flows.
    View(partial(_data_flow, context=3, uses=3), depth=1),
    View(partial(_data_flow, context=5, uses=2), depth=1, repeats=3),
    View(partial(_data_flow, context=7, uses=2), depth=1),
    View(_arithmetic_flow, depth=1),
    OUTLINE,
    View(_statements, depth=3, repeats=3),
)
