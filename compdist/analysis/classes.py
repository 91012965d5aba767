"""The stages of `classify`: a dictionary for each class, and the one that codes each file best."""

import os
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from compdist.analysis.corpus import nothing_to
from compdist.analysis.distances import DISTANCE_DIGITS, dictionaries, ratios
from compdist.analysis.paths import real_paths
from compdist.analysis.reading import Blobs, read, read_bytes
from compdist.analysis.unread import unread_documents
from compdist.collect import api as collect
from compdist.measure import lzw, prdc
from compdist.model.errors import CompdistError
from compdist.model.inputs import JOINER, Skipped
from compdist.model.settings import Patterns
from compdist.results.classify import Classified
from compdist.runtime.runtime import Runtime

_IN_NO_CLASS = "in no class's folder"
_LEAST_TRAINING_BYTES = 500  # one tiny class must not take the others down with it
_NOTABLE_CUT = 2  # a class that has so many times the text that is used is worth a notice


class Classes(NamedTuple):
    members: Mapping[str, Sequence[str]]  # the paths of each class's examples
    dictionaries: Sequence[lzw.Dictionary]  # of each class
    skipped: Sequence[Skipped]
    notices: Sequence[str]


def contents(runtime: Runtime, paths: Sequence[str], patterns: Patterns, raw: bool) -> Blobs:
    """Of a text, neither its encoding nor its line wrapping is left."""
    found = collect.documents(paths, patterns=patterns, binaries=raw)
    if raw:
        return read_bytes(found)
    documents, skipped = read(runtime, found)
    texts = {path: " ".join(document.reading.replace(JOINER, "").split()) for path, document in documents.items()}
    blobs = {path: unicodedata.normalize("NFC", text).encode(errors="replace") for path, text in texts.items()}
    return Blobs(blobs, skipped, tuple(unread_documents(documents, skipped)))


def learn(runtime: Runtime, folder: str, examples: Mapping[str, bytes], skipped: Sequence[Skipped]) -> Classes:
    members, strays = _members(folder, list(examples), skipped)
    texts = {name: b" ".join(examples[path] for path in own) for name, own in members.items()}
    # A larger dictionary compresses anything better, so every class learns from as much text as the smallest.
    length = max(min(map(len, texts.values())), _LEAST_TRAINING_BYTES)
    learnt = dictionaries(runtime, [prdc.sample(text, length) for text in texts.values()])
    notices = (*_about_empty_folders(folder, members), *_about_sizes(texts, length))
    return Classes(members, learnt, (*skipped, *strays), notices)


def nearest(runtime: Runtime, files: Mapping[str, bytes], classes: Classes) -> Iterator[Classified]:
    vectors = ratios(runtime, list(files.values()), classes.dictionaries).round(DISTANCE_DIGITS)
    for path, vector in zip(files, vectors.tolist(), strict=True):
        by_class = dict(zip(classes.members, vector, strict=True))
        best, second, *_ = sorted(by_class, key=by_class.__getitem__)
        yield Classified(path, best, second, round(by_class[second] - by_class[best], DISTANCE_DIGITS), by_class)


def _members(
    folder: str, paths: Sequence[str], skipped: Sequence[Skipped]
) -> tuple[dict[str, list[str]], list[Skipped]]:
    """The files of each class, and those of none. Without subfolders, each file is a class."""
    if not paths:
        raise nothing_to("learn from in", [folder], skipped)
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
    strays = [Skipped(path, _IN_NO_CLASS) for path, parts in places.items() if nested and len(parts) == 1]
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


def about_overlap(paths: Sequence[str], members: Mapping[str, Sequence[str]]) -> list[str]:
    examples = set(real_paths(path for own in members.values() for path in own))
    seen = [path for path, real in zip(paths, real_paths(paths), strict=True) if real in examples]
    return (
        [f"These are also examples of a class, which therefore fits them too well: {', '.join(seen)}"] if seen else []
    )
