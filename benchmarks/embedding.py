"""Sentences a second on one core, for the default model of --meaning under each runtime that is named.

`torch` needs that package and `transformers`, which compdist itself does not use.
"""

import argparse
import re
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SENTENCES, BATCH = 320, 16
Embed = Callable[[list[str]], np.ndarray]


def compdist(precision: str) -> Embed:
    from compdist.embed.encoder import Encoder
    from compdist.embed.files import find_model

    return Encoder(find_model(MODEL)).vectors


def torch(precision: str) -> Embed:
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(1)
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModel.from_pretrained(MODEL).to(torch.bfloat16 if precision == "bfloat16" else torch.float32)
    if precision == "int8":
        model = torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear})

    @torch.inference_mode()
    def embed(sentences: list[str]) -> np.ndarray:
        batch = tokenizer(sentences, padding=True, truncation=True, max_length=128, return_tensors="pt")
        return (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1).float().numpy()

    return embed


RUNTIMES = {"compdist": compdist, "torch": torch}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of plain texts")
    parser.add_argument("runtimes", nargs="+", help="such as torch:float32 torch:bfloat16 torch:int8 compdist:int8")
    parser.add_argument("--reference", type=Path, help="a .npy file to compare with; the first run writes it")
    arguments = parser.parse_args()
    text = " ".join(path.read_text("utf-8") for path in sorted(arguments.folder.iterdir()))
    sentences = sorted(re.split(r"(?<=[.!?])\s+", text)[:SENTENCES], key=len)  # so that batches need little padding
    for name in arguments.runtimes:
        runtime, precision = name.split(":")
        embed = RUNTIMES[runtime](precision)
        start = time.process_time()
        vectors = np.vstack([embed(sentences[at : at + BATCH]) for at in range(0, len(sentences), BATCH)]).astype(float)
        print(f"{name}: {len(sentences) / (time.process_time() - start):.0f} sentences a CPU second", end="")
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        if arguments.reference and arguments.reference.exists():
            print(f", cosine {(vectors * np.load(arguments.reference)).sum(1).mean():.4f}", end="")
        elif arguments.reference:
            np.save(arguments.reference, vectors)
        print(flush=True)


if __name__ == "__main__":
    main()
