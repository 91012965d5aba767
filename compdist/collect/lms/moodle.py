"""Moodle: Ada Okafor_551201_assignsubmission_file/, and for a group's member Red-Ada Okafor_551201_…"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from compdist.collect.lms.uploads import Upload, as_record
from compdist.collect.nodes import Node, children_of
from compdist.collect.people import Identity, namesake_keys
from compdist.model.inputs import Reason

_NAME = r"(?s)(?P<name>.*?)(?:_(?P<user>\d+))?_assign(?P<role>submission|feedback)_[a-z]*_?(?P<file>.*)"
_Listing = frozenset[tuple[str, int]]


def uploads(entries: Sequence[Node]) -> list[Upload]:
    matched = []
    for node in entries:
        match = "_assign" in node.name and re.fullmatch(_NAME, node.name)
        if match and (name := match["name"] or match["user"]):
            # The number is the student's for this assignment only, so other years know them by name alone.
            number = match["user"] or ""
            owner = Identity(name, number, (), tuple(filter(None, (name, number))), namesake_keys(name))
            named = replace(node, name=match["file"] or node.name)
            matched.append(Upload(named if match["role"] == "submission" else as_record(node, Reason.FEEDBACK), owner))
    groups = _groups(matched) if all("-" in upload.owner.id for upload in matched if upload.owner) else {}
    return [upload._replace(owner=groups.get(upload.owner, upload.owner)) for upload in matched]


def _groups(matched: Sequence[Upload]) -> dict[Identity | None, Identity]:
    """Before version 4.1, a group's files are given once for each member. Both kinds of name may hold hyphens."""
    files: dict[Identity, _Listing] = {}
    for node, owner, _ in matched:
        if owner:
            listing = _listing(node, "" if node.children else node.name)
            files[owner] = files.get(owner, frozenset()).union(listing)
    under: dict[str, list[Identity]] = {}
    for owner in files:
        for prefix in _prefixes(owner.id):
            under.setdefault(prefix, []).append(owner)
    # A group is the longest prefix that a member shares, if all who have it handed in the same files.
    shared = {max((p for p in _prefixes(owner.id) if len(under[p]) > 1), key=len, default="") for owner in files}
    names = sorted((p for p in shared if p and len({files[owner] for owner in under[p]}) == 1), key=len, reverse=True)
    groups: dict[Identity | None, Identity] = {}
    for name in names:
        known_as = (name, *(known for one in under[name] for known in (one.id[len(name) + 1 :], one.number) if known))
        groups |= dict.fromkeys(under[name], Identity(name, names=known_as))
    return groups


def _prefixes(name: str) -> list[str]:
    return [name[: hyphen.start()] for hyphen in re.finditer("-", name)]


def _listing(node: Node, path: str) -> Iterator[tuple[str, int]]:
    yield path, node.size
    for child in children_of(node):
        yield from _listing(child, f"{path}/{child.name}")
