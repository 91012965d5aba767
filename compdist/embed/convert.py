"""A BERT encoder's published weights in CTranslate2's format. Its own converter would need PyTorch."""

from typing import Any

import numpy as np
from ctranslate2 import specs
from numpy.typing import NDArray
from safetensors import safe_open

from compdist.embed.files import CONFIG, WEIGHTS, ModelFiles

_ROWS_AT_ONCE = 8192  # of the table of words, which is most of the model


def convert(files: ModelFiles, folder: str) -> None:
    """Write the model to `folder`, with its matrices in eight bits."""
    config = files.read(CONFIG)
    stored: Any = safe_open(files.folder / WEIGHTS, "numpy")

    def weights(name: str) -> NDArray[np.float32]:
        return np.asarray(stored.get_tensor(name), np.float32)

    def set_dense(spec: Any, *names: str) -> None:
        spec.weight, spec.weight_scale = quantised(np.concatenate([weights(f"{name}.weight") for name in names]))
        spec.bias = np.concatenate([weights(f"{name}.bias") for name in names])

    def set_norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights(f"{name}.LayerNorm.weight"), weights(f"{name}.LayerNorm.bias")

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    table = stored.get_slice("embeddings.word_embeddings.weight")
    words = table.get_shape()[0]
    parts = (quantised(table[at : min(at + _ROWS_AT_ONCE, words)]) for at in range(0, words, _ROWS_AT_ONCE))
    encoder.embeddings[0].weight, encoder.embeddings[0].weight_scale = map(np.concatenate, zip(*parts, strict=True))
    # Every token is of the first type, so that type's embedding is added to the positions.
    first_position = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
    positions = weights("embeddings.position_embeddings.weight")[first_position:]
    encoder.position_encodings.encodings = positions + weights("embeddings.token_type_embeddings.weight")[0]
    set_norm(encoder.layernorm_embedding, "embeddings")
    for at, layer in enumerate(encoder.layer):
        name, attention = f"encoder.layer.{at}", layer.self_attention
        set_dense(attention.linear[0], *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        set_dense(attention.linear[1], f"{name}.attention.output.dense")
        set_norm(attention.layer_norm, f"{name}.attention.output")
        set_dense(layer.ffn.linear_0, f"{name}.intermediate.dense")
        set_dense(layer.ffn.linear_1, f"{name}.output.dense")
        set_norm(layer.ffn.layer_norm, f"{name}.output")

    model = specs.TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    model.register_vocabulary([model.config.unk_token] * words)  # it is given ids, and never looks a token up
    model.validate()
    model.save(folder)


def quantised(matrix: NDArray[np.floating]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """The rows in eight bits, and what each was multiplied by."""
    scales = 127 / np.maximum(np.abs(matrix).max(axis=1).astype(np.float32), np.float32(1e-12))
    return np.rint(matrix * scales[:, None]).astype(np.int8), scales
