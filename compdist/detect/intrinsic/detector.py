"""Whether a document holds passages that do not fit it, and where."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.detect.intrinsic import clues, windows
from compdist.detect.intrinsic.odds import weigh
from compdist.detect.intrinsic.parts import PART_LETTERS, Part, Prose
from compdist.detect.intrinsic.sentences import running_prose
from compdist.detect.intrinsic.stretches import MOST_OF_A_PART, Stretches
from compdist.model.settings import IntrinsicMeasure
from compdist.model.tokens import Floats, Mask, Tokens
from compdist.results.intrinsic import IntrinsicVerdict, Window

WINDOW_LENGTHS = range(50, 5001)  # from a short sentence to two pages
_FEWEST_LETTERS = 2000
# The logarithm of the odds that a part's likeliest sentence is foreign. Fewer than one in four clean documents of the
# spliced set get this far.
_LEAST_ODDS = -1.0
_LEAST_CHANCE = 0.15  # of a sentence, once something is known to be foreign; passages are best outlined at this
_SHARE_OF_PEAK = 0.7  # outlines the likeliest passage where no sentence gets that far
_FEWEST_WINDOWS = 3  # side by side; the rest must outweigh a window
_WINDOWS_A_TEXT, _USUAL_WINDOWS, _STEPS_A_WINDOW = 16, (250, 1000), 4
_LARGE_SCALE = 8  # a passage too long for one part is sought again in parts so many times as long
_LARGE_LETTERS = 4000  # a shorter one is outlined better sentence by sentence
_HALF_SCORE_DEVIATIONS = 2
_DIGITS = 4


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: IntrinsicVerdict
    window: int
    step: int
    judged: list[tuple[int, int]]  # the spans of running prose
    needed: int  # characters of it, for a verdict
    windows: tuple[Window, ...] = ()
    passages: tuple[Window, ...] = ()


class _Judged(NamedTuple):
    """For each sentence."""

    chances: Floats
    foreign: Mask


def examine(text: str, words: Tokens, measure: IntrinsicMeasure, window: int | None, step: int | None) -> Finding:
    prose = Prose(text, words, running_prose(text, words))
    length = int(prose.offsets[-1])
    window = window or max(
        int(np.clip(prose.places[-1] // _WINDOWS_A_TEXT, *_USUAL_WINDOWS) / prose.density), step or 0
    )
    step = step or max(window // _STEPS_A_WINDOW, 1)
    spans = list(zip(prose.sentences.starts.tolist(), prose.sentences.ends.tolist(), strict=True))
    needed = max(round(_FEWEST_LETTERS / prose.density), _FEWEST_WINDOWS * window)
    if length < needed:
        return Finding(IntrinsicVerdict.TOO_SHORT, window, step, spans, needed)

    if measure is IntrinsicMeasure.PHRASES:
        judged = _by_phrases(prose)
        starts = windows.slide(length, window, step)
        scores = _means(prose, judged.chances, starts, starts + window)
    else:
        judged, starts, scores = _by_windows(prose, measure, window, step)
    firsts, lasts = np.flatnonzero(np.diff(judged.foreign, prepend=False, append=False)).reshape(-1, 2).T
    chances = _means(prose, judged.chances, prose.offsets[firsts], prose.offsets[lasts])
    return Finding(
        IntrinsicVerdict.STANDS_OUT if len(firsts) else IntrinsicVerdict.NOTHING,
        window,
        step,
        spans,
        needed,
        _windows(*prose.in_document(starts, starts + window), scores),
        _windows(prose.sentences.starts[firsts], prose.sentences.ends[lasts - 1], chances),
    )


def _by_phrases(prose: Prose) -> _Judged:
    parts = list(prose.parts())
    large = list(prose.parts(_LARGE_SCALE)) if len(parts) > 1 else []
    judged = _Judged(np.zeros(len(prose.texts)), np.zeros(len(prose.texts), np.bool_))
    for part in large:
        stretches = Stretches.of(part)
        misfit = np.where(stretches.letters * _LARGE_SCALE < _LARGE_LETTERS, -np.inf, clues.misfit(part, stretches))
        _judge(judged, part, stretches, misfit, len(parts) + len(large))
    for part in parts:
        # In a part that is largely foreign, it is the author's own text that would stand out.
        if judged.foreign[part.edges[0] : part.edges[-1]].mean() <= MOST_OF_A_PART:
            stretches = Stretches.of(part)
            _judge(judged, part, stretches, clues.misfit(part, stretches), len(parts) + len(large))
    return judged


def _by_windows(
    prose: Prose, measure: IntrinsicMeasure, window: int, step: int
) -> tuple[_Judged, NDArray[np.intp], Floats]:
    parts = list(prose.parts(letters=max(PART_LETTERS, _WINDOWS_A_TEXT * window * prose.density)))
    judged = _Judged(np.zeros(len(prose.texts)), np.zeros(len(prose.texts), np.bool_))
    starts, deviations = [], []
    for part in parts:
        text, stretches = "".join(part.texts), Stretches.of(part)
        own = windows.slide(len(text), window, step)
        starts.append(prose.offsets[part.edges[0]] + own)
        deviations.append(windows.deviations(text, own, window, measure))
        misfit = windows.misfit(part, stretches, own + window // 2, deviations[-1], measure)
        _judge(judged, part, stretches, misfit, len(parts))
    return judged, np.concatenate(starts), 1 / (1 + np.exp(_HALF_SCORE_DEVIATIONS - np.concatenate(deviations)))


def _judge(judged: _Judged, part: Part, stretches: Stretches, misfit: Floats, parts: int) -> None:
    """Each part of a book needs better odds than a lone essay, or every book would be flagged somewhere."""
    log_odds, given_some = weigh(stretches, misfit, len(part.texts))
    log_odds -= math.log(parts)
    own, sentences = slice(part.edges[0], part.edges[-1]), np.diff(part.edges)
    judged.chances[own] = np.maximum(judged.chances[own], np.repeat(given_some / (1 + math.exp(-log_odds)), sentences))
    if log_odds + math.log(given_some.max()) > _LEAST_ODDS:
        judged.foreign[own] |= np.repeat(_outline(part, given_some), sentences)


def _outline(part: Part, chances: Floats) -> Mask:
    """Half a text cannot stand out from the other half, so only the likeliest sentences are taken."""
    likeliest = np.argsort(-chances, stable=True)
    fitting = np.cumsum(np.diff(part.places)[likeliest]) <= MOST_OF_A_PART * part.places[-1]
    outline = np.zeros(len(chances), np.bool_)
    outline[likeliest[fitting]] = True
    outline &= chances >= min(_LEAST_CHANCE, _SHARE_OF_PEAK * chances.max())
    return outline


def _means(prose: Prose, values: Floats, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> Floats:
    """Of the sentences' values, over each range of the prose."""
    sums = np.r_[0, np.cumsum(values * np.diff(prose.offsets))]
    means: Floats = (np.interp(ends, prose.offsets, sums) - np.interp(starts, prose.offsets, sums)) / (ends - starts)
    return means


def _windows(starts: NDArray[np.intp], ends: NDArray[np.intp], scores: Floats) -> tuple[Window, ...]:
    return tuple(map(Window, starts.tolist(), ends.tolist(), np.clip(scores, 0, 1).round(_DIGITS).tolist()))
