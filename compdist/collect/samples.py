"""A look inside a few files, to tell answers to one task from the parts of one answer."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from statistics import median
from typing import NamedTuple

from compdist.collect import kinds
from compdist.collect.kinds import Kind
from compdist.collect.naming import stem_of
from compdist.collect.nodes import Node
from compdist.collect.walk import FileRules, Walk
from compdist.model.errors import UnreadableError

ENTRIES = 5  # that are sampled of one folder
_FILES, _BYTES = 6, 20_000  # that are read of one entry, and of each file
_TEXT_DOCUMENTS = (".ipynb", ".html")
_IMPORT = rb"(?m)^[ \t]*(?:#\s*include|import|from|use|using|mod|source|load|\\input|\\include)\b.*|require\b.*"
_CLASS_USE = rb"\b(?:new|extends|implements)\s+([A-Z]\w+)|\b([A-Z]\w+)\.\w+\("


class Sample(NamedTuple):
    name: str
    files: frozenset[str]  # the names of its first few files, if it is a folder or archive
    file_count: int  # 1 for a file
    words: frozenset[bytes]
    imported: frozenset[bytes]  # the words of its import lines, and the classes that it uses


def sample(entry: Node) -> Sample:
    names, texts = [], []
    for node in islice(_files(entry), _FILES):
        names += [node.name.lower()] * (node is not entry)
        if node.read and (kinds.kind_of(node.name) is Kind.TEXT or node.name.endswith(_TEXT_DOCUMENTS)):
            try:
                texts.append(node.read(_BYTES))
            except UnreadableError:
                continue
    text = b"\n".join(texts)
    imported = re.findall(rb"\w+", b" ".join(re.findall(_IMPORT, text)))
    imported += [b"".join(groups) for groups in re.findall(_CLASS_USE, text)]
    words = re.findall(rb"[a-z\x80-\xff]{3,}", text.lower())
    return Sample(entry.name, frozenset(names), max(1, len(names)), frozenset(words), frozenset(imported))


def _files(entry: Node) -> Iterator[Node]:
    yield from Walk(FileRules()).chosen(entry)


def import_each_other(samples: Sequence[Sample], names: Sequence[str]) -> bool:
    """The parts of a program name each other. Answers by different people do not."""
    stems = {os.fsencode(stem_of(name)) for name in names}
    importing = sum(bool(one.imported & (stems - {os.fsencode(stem_of(one.name))})) for one in samples)
    return 3 * importing >= len(samples) > 0


def similarity(a: Sample, b: Sample) -> float:
    return len(a.words & b.words) / max(1, len(a.words | b.words))


def closest(samples: Sequence[Sample], among: Sequence[Sample]) -> float:
    """How alike a sample usually is to its nearest other in `among`; 0 if their text is unknown."""
    nearest = [max((similarity(one, other) for other in among if other is not one), default=0) for one in samples]
    return median(nearest) if nearest else 0


def nearer_at_home(folders: Sequence[Sequence[Sample]]) -> float:
    """How often an entry is more like one of its own folder than like any of a given other folder.

    Nearly half the time among answers to one task. One student's answer has its counterpart in the other folder.
    """
    wins = [closest([one], home) >= closest([one], away) for home, away in permutations(folders, 2) for one in home]
    return sum(wins) / len(wins)
