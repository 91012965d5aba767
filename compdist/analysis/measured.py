"""The bytes that NCD, CDM, FCD and PRDC measure: what each submission adds to the base."""

from collections.abc import Iterable

import numpy as np

from compdist.measure.masks import among, covered
from compdist.measure.ngrams import ngrams
from compdist.model.submissions import TokenizedSubmission
from compdist.model.tokens import STREAMS, Keys, Streams, Tokens
from compdist.normalize.api import measured_bytes

_BASE_RUN = {"code": 8, "prose": 5}  # tokens in a row, as spelled, by which the base is recognised


def measured(submissions: Iterable[TokenizedSubmission], base: Streams, raw: bool) -> list[bytes]:
    """Under `raw` they are the files' bytes, whole."""
    if raw:
        return [b"".join(file.data for file in submission.files) for submission in submissions]
    known = {stream: np.sort(ngrams(base[stream].forms, _BASE_RUN[stream])) for stream in STREAMS}
    return [
        measured_bytes(Streams(**{name: _added(one.streams[name], known[name], _BASE_RUN[name]) for name in STREAMS}))
        for one in submissions
    ]


def _added(tokens: Tokens, known: Keys, length: int) -> Tokens:
    if not len(known):
        return tokens
    runs = ngrams(tokens.forms, length)
    in_base = np.flatnonzero(among(runs, known))
    return Tokens(tokens.table.compress(~covered(in_base, length, len(tokens)), axis=1))
