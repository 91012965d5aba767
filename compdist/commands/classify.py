"""`classify`: each file's compression ratios under one dictionary for each class, and the class that fits best."""

import os
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import Unpack

import numpy as np

from compdist.analysis.corpus import nothing_to
from compdist.analysis.distances import DIGITS, dictionaries, ratios
from compdist.analysis.paths import real_paths
from compdist.analysis.reading import read, read_bytes
from compdist.collect import api as collect
from compdist.measure import prdc
from compdist.model.errors import CompdistError
from compdist.model.inputs import JOINER, Skipped
from compdist.model.notes import Note
from compdist.model.settings import PathName, Paths, Patterns, RunOptions, path_names
from compdist.model.version import VERSION
from compdist.results.classify import Classified, ClassifyResult
from compdist.results.settings import ClassifySettings
from compdist.runtime.runtime import Runtime

IN_NO_CLASS = "in no class's folder"
_LEAST_TRAINING_BYTES = 500  # one tiny class must not take the others down with it
_NOTABLE_CUT = 2  # a class that has so many times the text that is used is worth a notice


def classify(
    paths: Paths,
    *,
    classes: PathName,
    raw: bool = False,
    exclude: Iterable[str] = (),
    include: Iterable[str] = (),
    **options: Unpack[RunOptions],
) -> ClassifyResult:
    """Name the nearest class of each file in `paths`. Each subfolder of `classes` holds examples of one."""
    paths, patterns, folder = path_names(paths), Patterns(path_names(exclude), path_names(include)), os.fspath(classes)
    with Runtime(**options) as runtime:
        examples, unread = _contents(runtime, [folder], patterns, raw)
        members, strays = _members(folder, list(examples), unread)
        files, skipped = _contents(runtime, paths, patterns, raw)
        if not files:
            raise nothing_to("classify in", paths, skipped)
        texts = {name: b" ".join(examples[path] for path in own) for name, own in members.items()}
        # A larger dictionary compresses anything better, so every class learns from as much text as the smallest.
        length = max(min(map(len, texts.values())), _LEAST_TRAINING_BYTES)
        learnt = dictionaries(runtime, [prdc.sample(text, length) for text in texts.values()])
        vectors = ratios(runtime, list(files.values()), learnt).round(DIGITS)

    names = tuple(texts)
    documents = []
    for path, vector, (best, second) in zip(
        files, vectors.tolist(), np.argsort(vectors, stable=True)[:, :2], strict=True
    ):
        margin = round(vector[second] - vector[best], DIGITS)
        documents.append(Classified(path, names[best], names[second], margin, dict(zip(names, vector, strict=True))))
    notices = (
        *_about_empty_folders(folder, members),
        *_about_sizes(texts, length),
        *_about_overlap(list(files), members),
    )
    return ClassifyResult(
        VERSION,
        ClassifySettings(folder, raw, patterns.exclude, include=patterns.include),
        names,
        tuple(documents),
        tuple(dict.fromkeys((*skipped, *unread, *strays))),
        tuple(map(Note, notices)),
    )


def _contents(
    runtime: Runtime, paths: Sequence[str], patterns: Patterns, raw: bool
) -> tuple[dict[str, bytes], tuple[Skipped, ...]]:
    """Of a text, neither its encoding nor its line wrapping is left."""
    found = collect.documents(paths, patterns=patterns, binaries=raw)
    if raw:
        return read_bytes(found)
    documents, skipped = read(runtime, found)
    texts = {path: " ".join(document.reading.replace(JOINER, "").split()) for path, document in documents.items()}
    return {path: unicodedata.normalize("NFC", text).encode(errors="replace") for path, text in texts.items()}, skipped


def _members(
    folder: str, paths: Sequence[str], unread: Sequence[Skipped]
) -> tuple[dict[str, list[str]], list[Skipped]]:
    """The files of each class, and those of none. Without subfolders, each file is a class."""
    if not paths:
        raise nothing_to("learn from in", [folder], unread)
    places = {path: PurePath(path).relative_to(folder).parts for path in paths}
    while all(len(parts) > 2 for parts in places.values()) and len({parts[0] for parts in places.values()}) == 1:
        places = {path: parts[1:] for path, parts in places.items()}  # a wrapper, as archives have
    nested = any(len(parts) > 1 for parts in places.values())
    members: dict[str, list[str]] = {}
    for path, parts in places.items():
        if len(parts) > 1 or not nested:
            members.setdefault(parts[0] if nested else PurePath(path).stem, []).append(path)
    if len(members) < 2:
        raise CompdistError(f"{folder} holds only the class {next(iter(members))}; give each class a subfolder")
    strays = [Skipped(path, IN_NO_CLASS) for path, parts in places.items() if nested and len(parts) == 1]
    return dict(sorted(members.items())), strays


def _about_empty_folders(folder: str, members: Mapping[str, Sequence[str]]) -> list[str]:
    used = {PurePath(path).relative_to(folder).parts[0] for own in members.values() for path in own}
    _, subfolders, _ = next(os.walk(folder), (folder, [], []))
    empty = sorted(name for name in subfolders if name not in used and not name.startswith("."))
    return [f"These folders hold nothing to learn from, and are no classes: {', '.join(empty)}"] if empty else []


def _about_sizes(texts: Mapping[str, bytes], length: int) -> list[str]:
    smallest = min(texts, key=lambda name: len(texts[name]))
    if max(map(len, texts.values())) < _NOTABLE_CUT * len(texts[smallest]):
        return []
    return [
        f"The class {smallest} has only {len(texts[smallest]):,} bytes, so no class learnt from more than {length:,}. "
        "More examples of it would sharpen them all."
    ]


def _about_overlap(paths: Sequence[str], members: Mapping[str, Sequence[str]]) -> list[str]:
    examples = set(real_paths(path for own in members.values() for path in own))
    seen = [path for path, real in zip(paths, real_paths(paths), strict=True) if real in examples]
    return (
        [f"These are also examples of a class, which therefore fits them too well: {', '.join(seen)}"] if seen else []
    )
