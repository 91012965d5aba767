"""Syntax colours, from the same tokens that were compared."""

import numpy as np

from compdist.model.inputs import PROSE
from compdist.model.symbols import SYMBOL_MASK, Symbol
from compdist.normalize.api import tokenize_shown
from compdist.results.pairs import FileText

# The letters are classes of text.css.
_LETTERS = {
    "k": (Symbol.KEYWORD, Symbol.LOOP, Symbol.IF, Symbol.ELSE, Symbol.IMPORT, Symbol.DEFINE),
    "t": (Symbol.TYPE,),
    "s": (Symbol.STRING,),
    "n": (Symbol.NUMBER, Symbol.TRUTH),
}
_PLAIN, _COMMENT = ord("p"), ord("c")
_OF_SYMBOL = np.full(SYMBOL_MASK + 1, _PLAIN, np.uint8)
for _letter, _symbols in _LETTERS.items():
    _OF_SYMBOL[list(_symbols)] = ord(_letter)


def colours(name: str, text: FileText) -> str:
    """Runs of characters, each as a letter and a length: "k3p12s7"."""
    if text.language == PROSE:
        return ""
    streams = tokenize_shown(name, text.text, text.language, text.sections)
    code, comments = streams.code, streams.comments
    letters = np.r_[_OF_SYMBOL[code.ids & SYMBOL_MASK], np.full(len(comments), _COMMENT, np.uint8)]
    starts, ends = np.r_[code.starts, comments.starts], np.r_[code.ends, comments.ends]
    coloured = np.flatnonzero(letters != _PLAIN)
    coloured = coloured[np.argsort(starts[coloured], kind="stable")]
    runs, done = [], 0
    for letter, start, end in zip(*(row[coloured].tolist() for row in (letters, starts, ends)), strict=True):
        if start >= done:
            runs.append(f"p{start - done}{chr(letter)}{end - start}")
            done = end
    return "".join(runs)
