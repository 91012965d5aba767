"""A tiny sentence model in the hub's layout. To it, a word and its translation mean the same."""

import json
import re

import numpy as np
from safetensors.numpy import save_file
from support import write_tree
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

WIDTH = 128
_CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопярстувшжыз")


def translated(text):
    return text.lower().translate(_CYRILLIC)


def write_model(folder, text, seed=0):
    """It knows the words of `text`, and takes those of three letters or fewer to mean nothing."""
    rng = np.random.default_rng(seed)
    words = sorted({word for word in re.findall(r"[a-z]+", text.lower()) if len(word) > 3})
    vocabulary = {word: at for at, word in enumerate(["[UNK]", *words, *map(translated, words)])}
    meanings = rng.normal(size=(len(words), WIDTH))
    weights = {
        "embeddings.word_embeddings.weight": np.vstack([np.zeros(WIDTH), meanings, meanings]),
        "embeddings.position_embeddings.weight": np.zeros((128, WIDTH)),
        "embeddings.token_type_embeddings.weight": np.zeros((2, WIDTH)),
    }
    layer = "encoder.layer.0."
    for name in "embeddings", f"{layer}attention.output", f"{layer}output":
        weights |= {f"{name}.LayerNorm.weight": np.ones(WIDTH), f"{name}.LayerNorm.bias": np.zeros(WIDTH)}
    for name in "self.query", "self.key", "self.value", "output.dense":
        weights |= _dense(f"{layer}attention.{name}", rng)
    weights |= _dense(f"{layer}intermediate.dense", rng) | _dense(f"{layer}output.dense", rng)
    config = {"model_type": "bert", "hidden_act": "gelu", "hidden_size": WIDTH, "layer_norm_eps": 1e-12}
    files = {
        "config.json": config | {"num_hidden_layers": 1, "num_attention_heads": 4},
        "modules.json": [{"type": "models.Transformer"}, {"type": "models.Pooling"}],
        "1_Pooling/config.json": {"pooling_mode_mean_tokens": True},
    }
    write_tree(folder, {name: json.dumps(content) for name, content in files.items()})
    save_file({name: array.astype(np.float32) for name, array in weights.items()}, folder / "model.safetensors")
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()
    tokenizer.save(folder / "tokenizer.json")
    return folder


def _dense(name, rng):
    return {f"{name}.weight": rng.normal(0, 0.01, (WIDTH, WIDTH)), f"{name}.bias": np.zeros(WIDTH)}
