"""For `--meaning`: the sentences of submissions as vectors, through the cache and the workers, and their neighbours."""

import hashlib
import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice

import numpy as np

from compdist.analysis.corpus import load_base
from compdist.detect.meaning.nearest import nearest
from compdist.detect.sentences import sentence_bounds, whole_sentences
from compdist.embed.encoder import encode
from compdist.embed.files import CONFIG, find_model
from compdist.model.plan import AllPairs, ComparisonPlan
from compdist.model.prose import PARATEXT
from compdist.model.settings import Settings
from compdist.model.submissions import TokenizedSubmission
from compdist.model.tokens import Mask
from compdist.model.vectors import Neighbours, Vectors
from compdist.runtime.runtime import Runtime

_SENTENCES_A_TASK = 64
_SECONDS_PER_SENTENCE = 3e-3  # roughly; it only decides how work is shared out
_SECONDS_TO_LOAD = 2.0  # that a further process needs before it is of use
_SPACE = re.compile(r"\s+")
_INVISIBLE = dict.fromkeys(map(ord, "\0\xad\u200b\u2060\ufeff"))


class SentenceModel:
    def __init__(self, runtime: Runtime, settings: Settings) -> None:
        self._runtime, self._settings = runtime, settings
        files = find_model(settings.model)
        self.digest, self.width = files.digest, int(files.read(CONFIG)["hidden_size"])

    def vectors(self, submissions: Sequence[TokenizedSubmission]) -> list[Vectors]:
        texts = [_sentences(submission) for submission in submissions]
        tasks = [
            [sentences[first : first + _SENTENCES_A_TASK] for first in range(0, len(sentences), _SENTENCES_A_TASK)]
            for _, sentences in texts
        ]
        encoded = iter(self._encoded([task for own in tasks for task in own]))
        matrices = []
        for (running, _), own in zip(texts, tasks, strict=True):
            matrices.append(np.zeros((len(running), self.width), np.int8))
            matrices[-1][running] = np.frombuffer(b"".join(islice(encoded, len(own))), np.int8).reshape(-1, self.width)
        return matrices

    def neighbours(
        self, subjects: Sequence[Vectors], barred: Sequence[Collection[int]], documents: Sequence[Vectors]
    ) -> list[Neighbours]:
        return nearest(subjects, barred, documents, self._base, partial(self._runtime.progress, "Matching sentences"))

    def with_neighbours(self, plans: Sequence[ComparisonPlan]) -> list[ComparisonPlan]:
        """Each plan with the neighbours that its subjects have among its own submissions."""
        distinct = {id(submission): submission for plan in plans for submission in plan.submissions}
        vectors = dict(zip(distinct, self.vectors(list(distinct.values())), strict=True))
        searched = []
        for plan in plans:
            documents = [vectors[id(submission)] for submission in plan.submissions]
            barred = [[at] if isinstance(plan, AllPairs) else range(plan.subjects) for at in range(plan.subjects)]
            searched.append(replace(plan, neighbours=self.neighbours(documents[: plan.subjects], barred, documents)))
        return searched

    @cached_property
    def _base(self) -> Vectors:
        base = load_base(self._runtime, self._settings).submissions
        return np.concatenate([np.empty((0, self.width), np.int8), *self.vectors(base)])

    def _encoded(self, tasks: Sequence[list[str]]) -> list[bytes]:
        def compute(indexes: list[int]) -> Iterator[bytes]:
            missing = [tasks[at] for at in indexes]
            seconds = sum(map(len, missing)) * _SECONDS_PER_SENTENCE
            function = partial(encode, self._settings.model, self.digest)
            return self._runtime.map(
                function, missing, stage="Reading for meaning", seconds=seconds * (seconds > _SECONDS_TO_LOAD)
            )

        keys = [hashlib.sha256(json.dumps(task).encode()).digest() for task in tasks]
        return self._runtime.cached(f"vectors {self.digest.hex()}", keys, compute)


def _sentences(submission: TokenizedSubmission) -> tuple[Mask, list[str]]:
    """Which of its sentences are running text, and the text of those."""
    prose = submission.streams.prose
    bounds = sentence_bounds(prose)
    running = whole_sentences(prose, bounds, prose.marks & PARATEXT == 0)
    firsts, afters = bounds[:-1][running], bounds[1:][running]
    files = np.searchsorted(prose.cuts, firsts, "right") - 1
    # One character more keeps the full stop.
    spans = zip(files.tolist(), prose.starts[firsts].tolist(), (prose.ends[afters - 1] + 1).tolist(), strict=True)
    texts = (submission.files[file].document.reading[start:end] for file, start, end in spans)
    return running, [_SPACE.sub(" ", text.translate(_INVISIBLE)).strip() for text in texts]
