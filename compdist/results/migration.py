"""What release 0.1.0 saved only inside its sentences. These patterns are that release's words, and never change."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from compdist.model.notes import Note, NoteKind
from compdist.results.intrinsic import IntrinsicResult
from compdist.results.pairs import Result

_NAMING = re.compile(
    r"team: (?P<team>.+)"
    r"|has the same name as (?P<same>.+), and may be the same person's work"
    r"|(?:left out as third-party or generated, unchecked|has no other work, so this was compared after all"
    r"|Already compressed, so their distances lie near 1 and mean nothing \(decode them first\)"
    r"|(?:Changed|Gone) since the result was saved, and so not shown[^:]*|Read differently by this version[^:]*"
    r"): (?P<paths>.+?)(?: and \d+ more)?"
    r"|Not taken as a submission, since --base or --against names it: (?P<ids>.+)\."
    r"|no submission matches an id or a name in (?P<unmatched>.+); --dry-run shows the ids"
    r"|(?P<roster>.+)(?: was read as \S+, a guess; if names look wrong"
    r"|: groups of up to \d+ were not taken for teams).*",
    re.DOTALL,
)


def with_note_details(result: Any) -> Any:
    def noted(record: Any, paths: Sequence[str] = ()) -> Any:
        return replace(record, notes=tuple(_recovered(str(note), paths) for note in record.notes))

    if isinstance(result, Result):
        result = replace(result, submissions=tuple(noted(one, one.files) for one in result.submissions))
    elif isinstance(result, IntrinsicResult):
        result = replace(result, documents=tuple(map(noted, result.documents)))
    return replace(result, notices=tuple(_recovered(str(notice)) for notice in result.notices))


def _recovered(sentence: str, paths: Sequence[str] = ()) -> Note:
    """`paths` are the files of the submission that the sentence is about."""
    if found := _NAMING.fullmatch(sentence):
        part = found.lastgroup or ""
        names = found[part].split(", ") if part in ("paths", "ids") else [found[part]]
        return Note(sentence, NoteKind.TEAM if part == "team" else NoteKind.GENERAL, names)
    for name in map(os.path.basename, paths):
        if sentence.startswith(f"{name}: "):
            return _recovered(sentence.removeprefix(f"{name}: ")).about(name)
    return Note(sentence, NoteKind.TAMPERING if sentence.startswith("possible tampering: ") else NoteKind.GENERAL)
