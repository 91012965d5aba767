"""Runs a sentence model on one core. Each worker process has its own."""

import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compdist.embed.files import CONFIG, POOLING, TOKENIZER, WEIGHTS, ModelFiles, find_model, pools_first_token
from compdist.model.errors import CompdistError
from compdist.model.vectors import Vectors

_MOST_TOKENS = 128  # of a sentence, and of the sentences that run together; attention costs the square of it
_MASKED = np.float32(-1e4)
_LARGEST_COMPONENT = 127


def encode(model: str | None, digest: bytes, sentences: Sequence[str]) -> bytes:
    """The bytes of their `Vectors`."""
    return _encoder(model, digest).vectors(sentences).tobytes()


@lru_cache(1)
def _encoder(model: str | None, digest: bytes) -> "Encoder":
    files = find_model(model)
    if files.digest != digest:
        raise CompdistError("the cluster has another version of the model or of ONNX Runtime")
    try:
        return Encoder(files)
    except MemoryError:
        raise
    except Exception as error:  # each of the libraries has its own, with no common base
        raise CompdistError(f"cannot load the model in {files.folder}: {str(error).splitlines()[0]}") from None


class Encoder:
    def __init__(self, files: ModelFiles, quantised: bool = True) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import; by default the runtime reports to its makers
        import onnxruntime
        from safetensors import safe_open
        from tokenizers import Tokenizer, Truncation

        from compdist.embed.graph import encoder_graph

        onnxruntime.disable_telemetry_events()
        config = files.read(CONFIG)
        stored: Any = safe_open(files.folder / WEIGHTS, "numpy")

        def weights(name: str) -> NDArray[np.float32]:
            return np.asarray(stored.get_tensor(name), np.float32)

        self._first_token = pools_first_token(files.read(POOLING))
        self._words = stored.get_slice("embeddings.word_embeddings.weight")  # most of the file, so it stays mapped
        first_position = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
        self._positions = weights("embeddings.position_embeddings.weight")[first_position:]
        self._positions = self._positions + weights("embeddings.token_type_embeddings.weight")[0]
        tokenizer = Tokenizer.from_file(files.folder / TOKENIZER)
        tokenizer.padding, tokenizer.truncation = None, Truncation(min(_MOST_TOKENS, len(self._positions)))
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        graph = encoder_graph(config, weights, quantised)
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def vectors(self, sentences: Sequence[str]) -> Vectors:
        """A vector depends very slightly on the sentences beside it, which share its rounding."""
        ids = [self._tokenizer.encode(sentence.encode(errors="replace").decode()).ids for sentence in sentences]
        pooled = np.vstack([self._pooled(pack) for pack in _packs(ids)])
        scales = _LARGEST_COMPONENT / np.maximum(np.abs(pooled).max(axis=1, keepdims=True), 1e-12)
        vectors: Vectors = np.rint(pooled * scales).astype(np.int8)
        return vectors

    def _pooled(self, pack: Sequence[list[int]]) -> NDArray[np.float32]:
        """The sentences run end to end, each attending only to itself, which needs no padding."""
        lengths = np.array([len(ids) for ids in pack])
        starts, sentence = lengths.cumsum() - lengths, np.arange(len(pack)).repeat(lengths)
        words = np.vstack([self._words[token : token + 1] for ids in pack for token in ids])
        embeddings = words + self._positions[np.arange(len(words)) - starts[sentence]]
        bias = (sentence[:, None] != sentence) * _MASKED
        states = self._session.run(None, {"embeddings": embeddings[None], "bias": bias[None, None]})[0][0]
        pooled: NDArray[np.float32] = states[starts] if self._first_token else np.add.reduceat(states, starts)
        return pooled


def _packs(sentences: Sequence[list[int]]) -> Iterator[list[list[int]]]:
    pack: list[list[int]] = []
    for ids in sentences:
        if pack and sum(map(len, pack)) + len(ids) > _MOST_TOKENS:
            yield pack
            pack = []
        pack.append(ids)
    yield pack
