"""What each word of a passage is: the writer's own, a quotation, a reference, or other text that accuses nobody."""

from enum import IntEnum

import numpy as np

from compdist.detect.prose.passages import AlignedPair
from compdist.measure.masks import long_runs, runs_of
from compdist.model.prose import DECLARATION, DISPLAY, LONG_QUOTATION, QUOTED, REFERENCE
from compdist.model.scores import Match
from compdist.model.tokens import Ints, Mask

LEAST_PART = 8  # words; a shorter quotation is a term or a title, and stays in its passage
_TITLE_WORDS = 40  # a title and its authors start within these, and match a long entry where they are cited
VERBATIM_SHARE = 0.8  # of a copy's words follow their predecessor as in the source


class Label(IntEnum):
    OWN = 0
    QUOTATION = 1
    REFERENCES = 2
    PARATEXT = 3  # a display or a declaration
    BOILERPLATE = 4


def marks_there(pair: AlignedPair, links: Ints) -> Ints:
    """For each word, the source's marks at the last word that matched, or else at the first."""
    if not (linked := links >= 0).any():
        return np.zeros(len(links), np.int32)
    latest = np.maximum.accumulate(np.where(linked, np.arange(len(links)), linked.argmax()))
    return pair.source.tokens.marks[links[latest]]


def label_words(pair: AlignedPair, passage: Match, there: Ints, symmetric: bool, paratext: int) -> Ints:
    """`there` are the source's marks for each word, and `paratext` the marks that set a word aside."""
    a = slice(passage.a_start, passage.a_end)
    here, boilerplate = pair.suspect.tokens.marks[a], pair.suspect.boilerplate[a]
    either, labels = here | there & ~DISPLAY, np.zeros(len(here), np.int32)
    if not (either & (QUOTED | paratext)).any() and not boilerplate.any():
        return labels
    # Anyone can dress a copy up as a reference or an acknowledgement, but only on their own side.
    both = (here & paratext > 0) & (there & paratext > 0)
    one_sided, parameters = (either & paratext > 0) & ~both, pair.parameters
    is_title = min(passage.a_start, passage.b_start) < _TITLE_WORDS and (either & REFERENCE).any()
    least = parameters.one_sided_words * (2 if is_title else 1)
    if one_sided.sum() >= max(least, parameters.one_sided_ratio * both.sum()):
        either = np.where(one_sided, either & ~paratext, either)
    for label, marked in (
        (Label.QUOTATION, (either if symmetric else here) & QUOTED > 0),
        (Label.PARATEXT, either & paratext > 0),
        (Label.REFERENCES, either & here & (REFERENCE | DECLARATION) == REFERENCE),
        (Label.BOILERPLATE, boilerplate),
    ):
        labels[long_runs(marked, min(LEAST_PART, len(here)))] = label
    if not symmetric:  # marks around words that the source does not have in that order quote nobody
        for start, end in runs_of(labels == Label.QUOTATION).T.tolist():
            linked = pair.alignment.links[a][start:end]
            if np.count_nonzero(np.diff(linked) == 1) < parameters.quoted_fidelity * np.count_nonzero(linked >= 0):
                labels[start:end] = Label.OWN
    return labels


def absorb(pair: AlignedPair, passage: Match, labels: Ints, quoted_there: Mask) -> None:
    """A copied passage stays in one piece around its paratext, and quotations that are short, inexact or copied too."""
    labels[labels == Label.PARATEXT] = Label.OWN
    for start, end in runs_of(labels == Label.REFERENCES).T.tolist():
        if start >= LEAST_PART and end <= len(labels) - LEAST_PART:
            labels[start:end] = Label.OWN
    for start, end in runs_of(labels == Label.QUOTATION).T.tolist():
        inner = start >= LEAST_PART and end <= len(labels) - LEAST_PART
        exact = pair.fidelity((passage.a_start + start, passage.a_start + end)) >= VERBATIM_SHARE
        if (inner and end - start < LONG_QUOTATION) or not exact or 2 * quoted_there[start:end].sum() > end - start:
            labels[start:end] = Label.OWN
