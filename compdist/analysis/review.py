"""A review file as an allow-list."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence

import msgspec

from compdist.model.encoding import decode
from compdist.model.errors import CompdistError
from compdist.model.review import REVIEW_VERSION, Mark, Review
from compdist.model.settings import PathName
from compdist.model.submissions import TokenizedSubmission

_OPENING_BYTES = 256


def read_review(path: PathName) -> Review | None:
    """None if the file is no JSON, and so may be a CSV."""
    name = os.fspath(path)
    if not os.path.isfile(path) or not os.access(path, os.R_OK):  # a pipe can be read only once
        return None
    with open(path, "rb") as stream:
        opening = stream.read(_OPENING_BYTES)
        if not (opening.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{") or b'"compdist review"' in opening):
            return None
        text = decode(opening + stream.read())[0]
    try:
        document = json.loads(text)
        if not isinstance(document, dict) or document.get("format") != "compdist review":
            raise CompdistError(f"{name} is neither a review saved from a report nor a CSV of pairs")
        if msgspec.convert(document.get("version"), int) > REVIEW_VERSION:
            raise CompdistError(f"{name} is a review of version {document['version']}, and needs a newer compdist")
        return msgspec.convert(document, Review)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise CompdistError(f"{name} is damaged: {error}") from None


def marks_for(
    review: Review, digests: Mapping[str, Sequence[str]], assignment: str | None = None
) -> Iterator[tuple[str, str, Mark]]:
    """The marks on a run whose submissions have these `digests`, each with the two ids that it concerns."""
    holders: dict[frozenset[str], list[str]] = {}
    for name, own in digests.items():
        holders.setdefault(frozenset(own), []).append(name)
    for mark in review.marks:
        a, b = (holders.get(frozenset(side), []) for side in (mark.a_sha256, mark.b_sha256))
        if review.anonymized:
            # Pseudonyms change with every late submission. Three identical files do not say which two were meant.
            if a and b and len({*a, *b}) == 2:
                yield a[0], b[-1], mark
        elif assignment and mark.assignment is None and mark.a_sha256:  # from the scan of one assignment
            if a and b:
                yield mark.a, mark.b, mark
        elif mark.assignment in (None, assignment) and _is_unchanged(mark, a, b):
            yield mark.a, mark.b, mark


def _is_unchanged(mark: Mark, holders_of_a: Sequence[str], holders_of_b: Sequence[str]) -> bool:
    """Nobody has reviewed a file that was handed in since."""
    return (mark.a in holders_of_a or not mark.a_sha256) and (mark.b in holders_of_b or not mark.b_sha256)


def dismissed(
    review: Review | None, submissions: Sequence[TokenizedSubmission], assignment: str | None = None
) -> list[tuple[str, str]]:
    if review is None:
        return []
    digests = {one.id: [file.digest.hex() for file in one.files] for one in submissions}
    return [(a, b) for a, b, mark in marks_for(review, digests, assignment) if mark.status == "dismissed"]
