"""Remarks on a file, a submission or a whole run."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Self


class NoteKind(StrEnum):
    GENERAL = "general"
    TEAM = "team"
    TAMPERING = "tampering"


class Note(str):
    """A sentence that prints and compares as a string, with the facts that other code needs from it."""

    kind: NoteKind
    names: tuple[str, ...]  # the ids, paths, people and teams in the sentence, which --anonymize and dossiers withhold
    file: str  # the name of the file that it is about, with which the sentence starts; else empty

    def __new__(cls, text: str, kind: str = NoteKind.GENERAL, names: Iterable[str] = (), file: str = "") -> Self:
        if isinstance(text, cls):
            return text
        note = super().__new__(cls, text)
        note.kind, note.names, note.file = NoteKind(kind), tuple(names), file
        return note

    def about(self, file: str) -> "Note":
        return Note(f"{file}: {self}", self.kind, self.names, file)

    @property
    def remark(self) -> str:
        """The sentence without its file's name."""
        return self.removeprefix(f"{self.file}: ")

    @property
    def parts(self) -> tuple[str, NoteKind, tuple[str, ...], str]:
        """The arguments that make it again, for storing."""
        return str(self), self.kind, self.names, self.file
