"""What is common in the prose of a plan: the one place that decides how much each word can count as evidence."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from compdist.detect.boilerplate import majority
from compdist.detect.prose.holders import SharedRuns, families_of, own_shares, tokens_per_word
from compdist.detect.prose.parameters import ProseParameters
from compdist.detect.prose.sections import in_sections
from compdist.measure.masks import among, bridged, covered, long_runs
from compdist.measure.ngrams import ngrams
from compdist.model.plan import AllPairs, ComparisonPlan
from compdist.model.prose import QUOTED
from compdist.model.submissions import TokenizedSubmission
from compdist.model.tokens import Floats, Ints, Mask, Tokens

_README = re.compile(
    r"(?i)(^|[/\\_-])(read[-_ ]?me|install|setup|usage|help|contributing|description|instructions)[^/\\]*$"
)
_UNSEEN_WORDS = 2000  # a small collection says little about how common its words are
_MOST_SLOTS = 1 << 20


class Commonness(NamedTuple):
    """For each word of one text."""

    boilerplate: Mask  # it is no evidence at all
    rarity: Floats  # from 0 to 1: how much of its evidence counts, given who else holds it
    holders: Ints  # the texts that hold the words around it, related or not
    frequency: Floats  # how often the collection uses the word


class CommonText:
    def __init__(self, plan: ComparisonPlan, order: Ints, skipped: Sequence[str], parameters: ProseParameters) -> None:
        """`order` lists the texts from the longest, in a way that does not depend on their names."""
        self._submissions, self._texts, self._parameters = plan.submissions, plan.tokens("prose"), parameters
        texts, in_class = self._texts, isinstance(plan, AllPairs)
        self._tolerated = parameters.ring_holders if in_class else parameters.source_holders
        self._bounds = np.cumsum([0, *map(len, texts)])
        self._boilerplate = np.concatenate(_in_base(texts, plan.base.prose, parameters))
        self._holders = self._unrelated = np.zeros(self._bounds[-1], np.int32)
        self._probably_given = np.zeros(self._bounds[-1], np.bool_)
        self._frequencies = np.zeros(1)
        self.representatives = np.zeros(len(texts), np.bool_)  # one text of each family
        self.is_worksheet = False  # the texts are answers filled into one long text
        self.inferred_words = 0  # the most boilerplate in one subject that is not in the base
        if len(texts) >= parameters.least_majority:
            self._infer(plan, order)
        if skipped:
            self._boilerplate |= np.concatenate([in_sections(submission, skipped) for submission in plan.submissions])

    def boilerplate(self, text: int) -> Mask:
        return self._boilerplate[self._bounds[text] : self._bounds[text + 1]]

    def of(self, text: int) -> Commonness:
        own = slice(self._bounds[text], self._bounds[text + 1])
        tolerated = np.where(self._probably_given[own], self._parameters.given_holders, self._tolerated)
        unrelated = np.maximum(self._unrelated[own], 1)
        rarity = np.minimum(
            (tolerated / unrelated) ** 2, (2 / np.maximum(unrelated, 2)) ** self._parameters.holder_exponent
        )
        for start, end in readmes(self._submissions[text]):
            # READMEs are too short to tell a family by, so every holder counts.
            rarity[start:end] = self._parameters.readme_rarity * (2 / np.maximum(self._holders[own][start:end], 2)) ** 4
        frequency = self._frequencies.take(self._texts[text].forms & (len(self._frequencies) - 1))
        return Commonness(self._boilerplate[own], rarity, self._holders[own], frequency)

    def _infer(self, plan: ComparisonPlan, order: Ints) -> None:
        parameters, in_base, in_class = self._parameters, self._boilerplate, isinstance(plan, AllPairs)
        per_word = tokens_per_word(self._texts)
        runs = SharedRuns(self._texts, round(parameters.held_run * per_word))
        shares = own_shares(runs, in_base, per_word, parameters)
        # A suspect says nothing about what is common.
        counted = (runs.sizes > 0) & (np.arange(len(order)) >= (0 if in_class else plan.subjects))
        holders, texts = runs.count(counted), int(counted.sum())
        worksheet = np.zeros(len(holders), np.bool_)
        if in_class:
            worksheet = holders >= max(parameters.worksheet_share * texts, parameters.worksheet_holders)
            worksheet &= runs.count(shares >= parameters.answer_share) >= parameters.least_majority
        given, independent_share = in_base | (runs.by_token(worksheet) > 0), parameters.independent_share
        # Editions and exports of a worksheet differ, so its holders are related only if their answers are.
        self.is_worksheet = in_class and bool(given.mean() >= parameters.worksheet_bulk)
        if self.is_worksheet:
            shares, independent_share = own_shares(runs, given, per_word, parameters), parameters.own_answers_share
            self._tolerated = min(self._tolerated, parameters.given_holders)
        order = order[np.argsort(~counted[order], kind="stable")]
        families = families_of(runs, order, shares >= independent_share, given, parameters)
        self.representatives = counted & (families == np.arange(len(order)))
        unrelated, family_count = runs.count_families(families, counted[runs.holders]), int(self.representatives.sum())

        common = (holders > majority(texts)) & (unrelated > max(majority(family_count), parameters.least_majority - 1))
        if in_class:
            mostly_own = runs.count_families(families, (shares >= parameters.mostly_own_share)[runs.holders])
            common |= mostly_own >= max(parameters.class_holders, parameters.mostly_own_class_share * family_count)
            common |= unrelated >= max(parameters.class_holders, parameters.class_share * family_count)
            common |= worksheet | (self.is_worksheet & (unrelated >= parameters.collection_holders))
            in_front = runs.places - runs.bounds[runs.holders] < parameters.front_words * per_word
            in_front &= runs.count_families(families, in_front) >= parameters.least_majority
            quoted = np.concatenate([text.marks for text in self._texts])[runs.places] & QUOTED > 0
            self._probably_given = runs.by_token(in_front | (runs.count_families(families, quoted) > 0)) > 0
        else:
            common |= unrelated >= parameters.collection_holders
        repeated = long_runs(runs.by_token(common) > 0, round(parameters.shared_run * per_word))
        edit = round(parameters.edit_words * per_word)
        self._boilerplate = np.concatenate(
            [bridged(own, edit) for own in np.split(in_base | repeated, runs.bounds[1:-1])]
        )
        self._holders, self._unrelated = runs.by_token(runs.count(runs.sizes > 0)), runs.by_token(unrelated)
        self._frequencies = _frequencies([self._texts[at] for at in np.flatnonzero(self.representatives)])
        self.inferred_words = int(runs.by_text(repeated & ~in_base)[: plan.subjects].max() / per_word)


def readmes(submission: TokenizedSubmission) -> list[tuple[int, int]]:
    """The prose tokens of the files that describe a program beside them."""
    prose = submission.streams.prose
    if not submission.streams.code:
        return []
    files = zip(submission.files, pairwise([*prose.cuts, len(prose)]), strict=False)
    return [tokens for file, tokens in files if _README.search(file.path)]


def _in_base(texts: Sequence[Tokens], base: Tokens, parameters: ProseParameters) -> list[Mask]:
    if len(base) < parameters.base_run:
        return [np.zeros(len(text), np.bool_) for text in texts]
    per_word = tokens_per_word([base])
    length, edit = min(round(parameters.base_run * per_word), len(base)), round(parameters.edit_words * per_word)
    known, masks = np.sort(ngrams(base.forms, length)), []
    for text in texts:
        runs = ngrams(text.forms, length)
        firsts = np.flatnonzero(among(runs, known))
        masks.append(bridged(covered(firsts, length, len(text)), edit))
    return masks


def _frequencies(texts: Sequence[Tokens]) -> Floats:
    """By the hash of a stem."""
    stems = Tokens.join(texts).forms
    slots = min(1 << (4 * len(stems)).bit_length(), _MOST_SLOTS)
    return np.bincount(stems & (slots - 1), minlength=slots) / (len(stems) + _UNSEEN_WORDS)
