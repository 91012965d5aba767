"""Runs a sentence model on one core. Each worker process has its own."""

import tempfile
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from compdist.embed.files import POOLING, TOKENIZER, ModelFiles, find_model, pools_first_token
from compdist.model.errors import CompdistError
from compdist.model.vectors import Vectors

_MOST_TOKENS = 128  # of a sentence; the default model was trained on no more
_BATCH = 16  # sentences of like length


def encode(model: str | None, digest: bytes, sentences: Sequence[str]) -> bytes:
    """The bytes of their `Vectors`."""
    return _encoder(model, digest).vectors(sentences).tobytes()


@lru_cache(1)
def _encoder(model: str | None, digest: bytes) -> "Encoder":
    files = find_model(model)
    if files.digest != digest:
        raise CompdistError("the cluster has another version of the model or of CTranslate2")
    try:
        return Encoder(files)
    except MemoryError:
        raise
    except Exception as error:  # each of the libraries has its own, with no common base
        raise CompdistError(f"cannot load the model in {files.folder}: {str(error).splitlines()[0]}") from None


class Encoder:
    def __init__(self, files: ModelFiles) -> None:
        import ctranslate2
        from tokenizers import Tokenizer, Truncation

        from compdist.embed.convert import convert

        with tempfile.TemporaryDirectory() as folder:
            convert(files, folder)
            self._model = ctranslate2.Encoder(folder, compute_type="auto", intra_threads=1)
        self._first_token = pools_first_token(files.read(POOLING))
        tokenizer = Tokenizer.from_file(files.folder / TOKENIZER)
        tokenizer.padding, tokenizer.truncation = None, Truncation(_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()

    def vectors(self, sentences: Sequence[str]) -> Vectors:
        from compdist.embed.convert import quantised

        ids = [self._tokenizer.encode(sentence.encode(errors="replace").decode()).ids for sentence in sentences]
        order = sorted(range(len(ids)), key=lambda at: len(ids[at]))
        pooled = {}
        for first in range(0, len(order), _BATCH):
            batch = order[first : first + _BATCH]
            states = np.array(self._model.forward_batch([ids[at] for at in batch]).last_hidden_state)
            for at, own in zip(batch, states, strict=True):
                pooled[at] = own[: 1 if self._first_token else len(ids[at])].mean(axis=0)
        return quantised(np.array([pooled[at] for at in range(len(ids))]))[0]
