"""Prose to tokens."""

from compdist.model.prose import CITATION, PARATEXT, REFERENCE
from compdist.model.tokens import Tokens
from compdist.normalize.prose.citations import citation_spans
from compdist.normalize.prose.declarations import declaration_marks
from compdist.normalize.prose.layout import display_marks
from compdist.normalize.prose.quotations import quotation_marks
from compdist.normalize.prose.references import in_references
from compdist.normalize.prose.words import split_words


def tokenize_prose(text: str) -> Tokens:
    """One token a word, or a character where the script has no spaces. `forms` are the words' stems."""
    words = split_words(text)
    if words is None:
        return Tokens()
    in_citation = words.inside(citation_spans(text))
    marks = words.marks | in_citation * CITATION | in_references(words, in_citation) * REFERENCE
    marks |= declaration_marks(words)
    marks |= display_marks(text, words, in_citation, marks & PARATEXT > 0)
    marks |= quotation_marks(text, words, in_citation, marks & PARATEXT == 0)
    return Tokens.of(words.hashes, words.stems, marks, words.starts, words.ends)
