"""Pairs that only a whole term flags, with the real names and with names shuffled within each assignment.

The set is `course/assignments/`, with a folder of files for each assignment, named for their students.
"""

import random
import shutil
import tempfile
from pathlib import Path

import compdist

_SHUFFLES = 5


def flagged_by_the_term(folder: Path) -> int:
    return sum(pair.flagged and not pair.times_flagged for pair in compdist.course(folder, passages=False).pairs)


def shuffled(folder: Path, seed: int) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        for assignment in sorted(folder.iterdir()):
            files = sorted(assignment.iterdir())
            (target := Path(scratch, assignment.name)).mkdir()
            names = random.Random(f"{seed} {assignment.name}").sample(files, len(files))
            for file, named in zip(files, names, strict=True):
                shutil.copyfile(file, target / named.name)
        return flagged_by_the_term(Path(scratch))


def main(sets: Path) -> None:
    if (folder := sets / "course/assignments").is_dir():
        print("course: flagged only over the term:", flagged_by_the_term(folder))
        print("course: the same with shuffled names:", *(shuffled(folder, seed) for seed in range(_SHUFFLES)))
