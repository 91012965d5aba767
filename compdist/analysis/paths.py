"""Whether two paths, however they were typed, name the same file."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from compdist.model.inputs import Collection


def real_paths(paths: Iterable[str]) -> list[str]:
    """Also of files inside archives. Each folder is resolved once, as a collection has many files and few folders."""
    real_folder = cache(lambda folder: os.path.join(os.path.realpath(folder), ""))
    return [os.path.normcase(real_folder(folder) + name) for folder, name in map(os.path.split, paths)]


def same_files(paths: Sequence[str], among: Sequence[str]) -> dict[str, int]:
    """For those of `paths` that name a file in `among`, its index."""
    resolved = [os.path.normcase(os.path.realpath(path)) for path in paths]
    # `among` may be very long, and few of its files have any of these names.
    names = {os.path.basename(path).lower() for path in resolved}
    near = [at for at, path in enumerate(among) if path.rpartition("/")[2].rpartition(os.sep)[2].lower() in names]
    place = dict(zip(real_paths(among[at] for at in near), near, strict=True))
    return {path: place[real] for path, real in zip(paths, resolved, strict=True) if real in place}


def firsts(paths: Sequence[str]) -> Sequence[int]:
    """The index of each path that names no file that an earlier one names."""
    found: dict[str, int] = {}
    for at, real in enumerate(real_paths(paths)):
        found.setdefault(real, at)
    return list(found.values())


def lies_inside(path: str, folders: Iterable[str]) -> bool:
    real = os.path.realpath(path)
    return any(real.startswith(os.path.join(os.path.realpath(folder), "")) for folder in folders)


def paths_of(collection: Collection) -> list[str]:
    return [file.path for submission in collection.submissions for file in submission.files]


def without(collection: Collection, paths: Sequence[str]) -> Collection:
    """Less the files at these paths, and less the submissions that had no others."""
    if not paths:
        return collection
    taken, own = set(real_paths(paths)), paths_of(collection)
    dropped = {path for path, real in zip(own, real_paths(own), strict=True) if real in taken}
    submissions = []
    for submission in collection.submissions:
        files = tuple(file for file in submission.files if file.path not in dropped)
        if files or not submission.files:
            submissions.append(replace(submission, files=files))
    return replace(collection, submissions=tuple(submissions))
