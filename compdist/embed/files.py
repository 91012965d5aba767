"""Where a sentence model's files are, and what identifies them."""

import hashlib
import json
import os
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from compdist.model.errors import CompdistError

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
CONFIG, MODULES, POOLING = "config.json", "modules.json", "1_Pooling/config.json"
TOKENIZER, WEIGHTS = "tokenizer.json", "model.safetensors"

_LIBRARIES = ("ctranslate2", "huggingface_hub", "safetensors", "tokenizers")
_FILES = (CONFIG, MODULES, POOLING, TOKENIZER, WEIGHTS)  # smallest first, so that a wrong model fails early
_ARCHITECTURES = ("bert", "xlm-roberta")
_LAYERS = ("Transformer", "Pooling", "Normalize")
_SAMPLES, _SAMPLE_BYTES = 256, 4096  # of a large file; hashing all the weights would take longer than a warm check


class ModelFiles(NamedTuple):
    folder: Path
    digest: bytes  # of the files and the runtime, which together determine the vectors

    def read(self, name: str) -> Any:
        return json.loads((self.folder / name).read_bytes())


def find_model(name: str | None) -> ModelFiles:
    """A folder, or a model of the hub, which is downloaded on first use. None is the default model."""
    if not all(map(find_spec, _LIBRARIES)):
        raise CompdistError('--meaning needs more libraries: install compdist with its "meaning" extra')
    if name and os.path.isdir(name):
        folder = Path(name)
    elif name and (name.startswith((".", "~")) or os.path.isabs(name) or os.path.exists(name)):
        raise CompdistError(f"--model {name} is not a folder")
    else:
        folder = _downloaded(name := name or DEFAULT_MODEL)
    if missing := [file for file in _FILES if not (folder / file).is_file()]:
        raise CompdistError(f"--model {name} is not a sentence-transformers model: it lacks {', '.join(missing)}")
    files = ModelFiles(folder, _digest(folder))
    if not _is_supported(files):
        raise CompdistError(f"--model {name} is not a BERT or XLM-RoBERTa encoder with mean or first-token pooling")
    return files


def _downloaded(name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        # Once the files are here, the hub is not asked again.
        cached = [try_to_load_from_cache(name, file) for file in _FILES]
        paths = (
            cached
            if all(isinstance(path, str) for path in cached)
            else [hf_hub_download(name, file) for file in _FILES]
        )
    except Exception as error:  # the hub's client raises those of its HTTP libraries too
        cause = str(error).strip().partition("\n")[0].partition(". ")[0]
        raise CompdistError(
            f"cannot download the model {name} ({cause}); check the name and the connection, or give --model a folder"
        ) from None
    return Path(str(paths[0])).parent


def _is_supported(files: ModelFiles) -> bool:
    try:
        config, pooling = files.read(CONFIG), files.read(POOLING)
        return (
            config["model_type"] in _ARCHITECTURES
            and config["hidden_act"] == "gelu"
            and config.get("position_embedding_type", "absolute") == "absolute"
            and all(module["type"].endswith(_LAYERS) for module in files.read(MODULES))
            and (
                pools_first_token(pooling)
                or pooling.get("pooling_mode_mean_tokens")
                or pooling.get("pooling_mode") == "mean"
            )
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        return False


def pools_first_token(pooling: dict[str, Any]) -> bool:
    return bool(pooling.get("pooling_mode_cls_token")) or pooling.get("pooling_mode") == "cls"


def _digest(folder: Path) -> bytes:
    digest = hashlib.sha256(version("ctranslate2").encode())
    for name in _FILES:
        size = (folder / name).stat().st_size
        digest.update(size.to_bytes(8))
        with (folder / name).open("rb") as file:
            for start in range(0, size, max(size // _SAMPLES, _SAMPLE_BYTES)):
                file.seek(start)
                digest.update(file.read(_SAMPLE_BYTES))
    return digest.digest()
