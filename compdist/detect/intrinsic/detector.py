"""Whether a document holds passages that do not fit it, and where."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.detect.intrinsic import features, windows
from compdist.detect.intrinsic.parameters import DEFAULTS, IntrinsicParameters
from compdist.detect.intrinsic.parts import Part, RunningText
from compdist.detect.intrinsic.posterior import posterior
from compdist.detect.intrinsic.sentences import Sentences, running_prose
from compdist.detect.intrinsic.stretches import Stretches
from compdist.model.prose import has_references
from compdist.model.settings import IntrinsicMeasure
from compdist.model.tokens import Floats, Mask, Tokens
from compdist.results.intrinsic import IntrinsicVerdict, Window

WINDOW_LENGTHS = range(50, 5001)  # from a short sentence to two pages
_FEWEST_WINDOWS = 3  # side by side; the rest must outweigh a window
_WINDOWS_A_TEXT, _USUAL_WINDOWS, _STEPS_A_WINDOW = 16, (250, 1000), 4
_HALF_SCORE_DEVIATIONS = 2
_LONGEST_GAP = 300  # characters that are set aside inside a passage
_DIGITS = 4


@dataclass(frozen=True, slots=True)
class Examination:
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


def examine(
    text: str,
    words: Tokens,
    measure: IntrinsicMeasure,
    window: int | None,
    step: int | None,
    parameters: IntrinsicParameters = DEFAULTS,
) -> Examination:
    if len(words) >= parameters.paper_words and has_references(words.marks):
        parameters = replace(parameters, least_log_odds=parameters.scholarly_log_odds)
    prose = RunningText(text, words, running_prose(text, words))
    length = int(prose.offsets[-1])
    window = window or max(
        int(np.clip(prose.places[-1] // _WINDOWS_A_TEXT, *_USUAL_WINDOWS) / prose.density), step or 0
    )
    step = step or max(window // _STEPS_A_WINDOW, 1)
    spans = list(zip(prose.sentences.starts.tolist(), prose.sentences.ends.tolist(), strict=True))
    needed = max(round(parameters.fewest_letters / prose.density), _FEWEST_WINDOWS * window)
    if length < needed:
        return Examination(IntrinsicVerdict.TOO_SHORT, window, step, spans, needed)

    if measure is IntrinsicMeasure.PHRASES:
        judged = _by_phrases(prose, parameters)
        starts = windows.slide(length, window, step)
        scores = _means(prose, judged.chances, starts, starts + window)
    else:
        judged, starts, scores = _by_windows(prose, measure, window, step, parameters)
    firsts, lasts = _passages(judged.foreign, prose.sentences)
    chances = _means(prose, judged.chances, prose.offsets[firsts], prose.offsets[lasts])
    return Examination(
        IntrinsicVerdict.STANDS_OUT if len(firsts) else IntrinsicVerdict.NOTHING,
        window,
        step,
        spans,
        needed,
        _windows(*prose.in_document(starts, starts + window), scores),
        _windows(prose.sentences.starts[firsts], prose.sentences.ends[lasts - 1], chances),
    )


def _passages(foreign: Mask, sentences: Sentences) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first sentence of each, and the one after its last. None reaches across a table or the like."""
    joined = foreign[:-1] & foreign[1:] & (sentences.starts[1:] - sentences.ends[:-1] <= _LONGEST_GAP)
    return np.flatnonzero(foreign & ~np.r_[False, joined]), np.flatnonzero(foreign & ~np.r_[joined, False]) + 1


def _by_phrases(prose: RunningText, parameters: IntrinsicParameters) -> _Judged:
    scale = parameters.large_scale
    parts = list(prose.parts(parameters.part_letters))
    large = list(prose.parts(parameters.part_letters, scale)) if len(parts) > 1 else []
    judged = _Judged(np.zeros(len(prose.texts)), np.zeros(len(prose.texts), np.bool_))
    for part in large:
        stretches = Stretches.of(part, parameters)
        scores = features.outlier_scores(part, stretches, parameters)
        scores[stretches.letters * scale < parameters.large_letters] = -np.inf
        _judge(judged, part, stretches, scores, len(parts) + len(large), parameters)
    for part in parts:
        # In a part that is largely foreign, it is the author's own text that would stand out.
        if judged.foreign[part.edges[0] : part.edges[-1]].mean() <= parameters.most_of_a_part:
            stretches = Stretches.of(part, parameters)
            scores = features.outlier_scores(part, stretches, parameters)
            _judge(judged, part, stretches, scores, len(parts) + len(large), parameters)
    return judged


def _by_windows(
    prose: RunningText, measure: IntrinsicMeasure, window: int, step: int, parameters: IntrinsicParameters
) -> tuple[_Judged, NDArray[np.intp], Floats]:
    parts = list(prose.parts(max(parameters.part_letters, _WINDOWS_A_TEXT * window * prose.density)))
    judged = _Judged(np.zeros(len(prose.texts)), np.zeros(len(prose.texts), np.bool_))
    starts, deviations = [], []
    weight = parameters.fcd_weight if measure is IntrinsicMeasure.FCD else parameters.ncd_weight
    for part in parts:
        text, stretches = "".join(part.texts), Stretches.of(part, parameters)
        own = windows.slide(len(text), window, step)
        starts.append(prose.offsets[part.edges[0]] + own)
        deviations.append(windows.deviations(text, own, window, measure))
        scores = weight * windows.outlier_scores(part, stretches, own + window // 2, deviations[-1], parameters)
        _judge(judged, part, stretches, scores, len(parts), parameters)
    return judged, np.concatenate(starts), 1 / (1 + np.exp(_HALF_SCORE_DEVIATIONS - np.concatenate(deviations)))


def _judge(
    judged: _Judged, part: Part, stretches: Stretches, scores: Floats, parts: int, parameters: IntrinsicParameters
) -> None:
    """Each part of a book needs better odds than a lone essay, or every book would be flagged somewhere."""
    log_odds, given_some = posterior(stretches, scores, len(part.texts), parameters)
    log_odds -= math.log(parts)
    own, sentences = slice(part.edges[0], part.edges[-1]), np.diff(part.edges)
    judged.chances[own] = np.maximum(judged.chances[own], np.repeat(given_some / (1 + math.exp(-log_odds)), sentences))
    if log_odds + math.log(given_some.max()) > parameters.least_log_odds:
        judged.foreign[own] |= np.repeat(_likeliest(part, given_some, parameters), sentences)


def _likeliest(part: Part, chances: Floats, parameters: IntrinsicParameters) -> Mask:
    """Half a text cannot stand out from the other half, so only the likeliest sentences are taken."""
    likeliest = np.argsort(-chances, stable=True)
    fitting = np.cumsum(np.diff(part.places)[likeliest]) <= parameters.most_of_a_part * part.places[-1]
    chosen = np.zeros(len(chances), np.bool_)
    chosen[likeliest[fitting]] = True
    chosen &= chances >= min(parameters.least_chance, chances.max())
    return chosen


def _means(prose: RunningText, values: Floats, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> Floats:
    """Of the sentences' values, over each range of the prose."""
    sums = np.r_[0, np.cumsum(values * np.diff(prose.offsets))]
    means: Floats = (np.interp(ends, prose.offsets, sums) - np.interp(starts, prose.offsets, sums)) / (ends - starts)
    return means


def _windows(starts: NDArray[np.intp], ends: NDArray[np.intp], scores: Floats) -> tuple[Window, ...]:
    return tuple(map(Window, starts.tolist(), ends.tolist(), np.clip(scores, 0, 1).round(_DIGITS).tolist()))
