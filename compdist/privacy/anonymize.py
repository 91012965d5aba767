"""--anonymize: the same result, with pseudonyms for ids, paths and the names in its texts."""

import copy
import hashlib
import os
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import Any, TypeVar

from compdist.model.errors import CompdistError
from compdist.model.notes import Note, NoteKind
from compdist.privacy import identifiers
from compdist.privacy.classmates import comparisons_in, ending, mentions_in
from compdist.privacy.edits import Edit, edited, with_names
from compdist.privacy.names import Mention
from compdist.privacy.vocabulary import majority
from compdist.results.classify import ClassifyResult
from compdist.results.course import CourseResult
from compdist.results.intrinsic import IntrinsicResult
from compdist.results.matrix import MatrixResult
from compdist.results.pairs import Comparison, Result
from compdist.results.report import Recurrence
from compdist.results.rewrite import Inventory, Rewriter

_Result = TypeVar("_Result")

WITHHELD = "(withheld)"
_SOMEONE = "name"
_HIDDEN = f"[{_SOMEONE}]"


class Anonymizer(Rewriter):
    """The pseudonyms of one result, which also serve a dossier that is cut from it."""

    def __init__(self, whole: Any) -> None:
        if isinstance(whole, ClassifyResult):
            raise CompdistError("--anonymize does not apply to a result of classify")
        found, comparisons = Inventory(whole), comparisons_in(whole)
        documents = whole.documents if isinstance(whole, IntrinsicResult) else ()
        ids = [*found.ids, *(one.file for one in documents)]
        self._secret = _secret(whole)
        self._ids = self._numbered(_noun(whole), ids)
        self._mentions = mentions_in(whole, ids)
        self._people = {one.id: one.names for comparison in comparisons for one in comparison.submissions}
        self._paths = {one.file: self._ids[one.file] for one in documents}
        self._assigned: set[str] = set()
        for number, comparison in enumerate(comparisons, 1):
            self._name_files(comparison, f"{number}/" if len(comparisons) > 1 else "")
        others = self._numbered("skipped", found.paths.keys() - self._paths.keys())
        self._paths |= {path: name + self._ending(path) for path, name in others.items()}
        self._edits = cache(self._edits_of)
        self._shows_texts = False
        self._texts = {path: text for one in comparisons or [whole] for path, text in getattr(one, "texts", {}).items()}

    def saved(self, result: _Result) -> _Result:
        """For JSON: its offsets still fit the files, and its texts are blank."""
        return _finished(self.rewritten(result))  # type: ignore[no-any-return]

    def shown(self, result: _Result) -> _Result:
        """For people: its offsets fit its texts, in which names are replaced."""
        showing = copy.copy(self)
        showing._shows_texts = True
        return showing.saved(result)

    def key(self, result: object) -> list[Sequence[str]]:
        found = Inventory(result)
        pairs = {*((self._ids[name], name) for name in found.ids), *((self._paths[path], path) for path in found.paths)}
        rows = sorted((new, old, "; ".join(self._people.get(old, ()))) for new, old in pairs)
        return [("pseudonym", "original", "names"), *rows]

    def id(self, name: str) -> str:
        return self._ids[name]

    def path(self, path: str) -> str:
        return self._paths[path]

    def other(self, value: str) -> str:
        return value and (self._ids.get(value) or self._paths.get(value) or WITHHELD)

    def excerpt(self, words: str) -> str:
        return edited(words, ((one.start, one.end, f"[{self._who(one)}]") for one in self._mentions.in_words(words)))

    def note(self, note: Note) -> Note:
        if note.kind is NoteKind.TEAM:
            return Note("in a team", NoteKind.TEAM)
        paths = (path for path in self._paths if path in note) if re.search(r"[/\\.]\w", note.remark) else ()
        remark = with_names(note.remark, (*note.names, *paths), self._renamed, self.excerpt)
        hidden = Note(remark, note.kind, map(self._renamed, note.names))
        return hidden.about(self._file_name(note.file, "file")) if note.file else hidden

    def content(self, file: str, text: str) -> str:
        return edited(text, self._edits(file)[0]) if self._shows_texts else " " * len(text)

    def offset(self, file: str, offset: int) -> int:
        if not self._shows_texts or file not in self._texts:
            return offset
        edits, growth = self._edits(file)
        before = bisect_right(edits, offset - 1, key=lambda edit: edit[0])
        return max(offset, edits[before - 1][1] if before else 0) + growth[before]

    def _edits_of(self, file: str) -> tuple[list[Edit], list[int]]:
        """With how much longer the text has grown before each."""
        edits, text = [], self._texts[file].text
        for mention, in_code in self._mentions.in_file(file):
            written, stand_in = text[mention.start : mention.end], f"[{self._who(mention)}]"
            if in_code:
                stand_in = "0" * len(written) if written.isdigit() else re.sub(r"\W", "", stand_in)
            edits.append((mention.start, mention.end, stand_in))
        return edits, [0, *accumulate(len(stand_in) - (end - start) for start, end, stand_in in edits)]

    def _who(self, mention: Mention) -> str:
        return self._ids[min(mention.owners)] if len(mention.owners) == 1 else _SOMEONE

    def _renamed(self, name: str) -> str:
        return self._ids.get(name) or self._paths.get(name) or self._file_name(name, _HIDDEN)

    def _file_name(self, name: str, stem: str) -> str:
        return name if name in self._assigned else stem + self._ending(name)

    def _ending(self, path: str) -> str:
        """Wei's surname may be Ma, which is also a suffix."""
        suffix = ending(path)
        return "" if len(suffix) > 2 and self._mentions.in_words(suffix.title()) else suffix

    def _numbered(self, noun: str, names: Iterable[str]) -> dict[str, str]:
        """Numbers must not follow the alphabet, nor be computable from a class list alone."""
        order = sorted(set(names), key=lambda one: hashlib.sha256(self._secret + one.encode(errors="replace")).digest())
        return {name: f"{noun}-{number:0{len(str(len(order)))}}" for number, name in enumerate(order, 1)}

    def _name_files(self, result: Result, folder: str) -> None:
        """A file keeps its name only if the assignment gave it that name."""
        uses: Counter[str] = Counter()
        for one in result.submissions:
            noted = (name for note in one.notes if note.kind is not NoteKind.TEAM for name in note.names)
            uses.update({*map(os.path.basename, one.files), *noted})
        common = (name for name, times in uses.items() if times >= majority(len(result.submissions)))
        self._assigned.update(name for name in common if not self._mentions.in_words(name))
        for one in result.submissions:
            names = Counter(map(os.path.basename, one.files))
            for number, path in enumerate(one.files, 1):
                name, stem = os.path.basename(path), f"file-{number}"
                new = self._file_name(name, stem) if names[name] == 1 else stem + self._ending(name)
                self._paths[path] = f"{folder}{self._ids[one.id]}/{new}"


def without_names(error: Exception, typed: Sequence[str]) -> None:
    """A run that fails has no pseudonyms. Its error keeps the paths that the user `typed`, and loses all others."""

    def hidden(message: str) -> str:
        message = with_names(message, Note(message).names, lambda name: name if name in typed else _HIDDEN, str)
        for path in filter(None, (path.rstrip("/\\") for path in typed)):
            message = re.sub(rf"(?<!\w)({re.escape(path)}[/\\])\S.*?(?=: | changed or |$)", rf"\1{_HIDDEN}", message)
        return edited(message, ((*span, _HIDDEN) for span in identifiers.emails(message)))

    if isinstance(error, OSError):
        error.filename = error.filename and hidden(str(error.filename))
    else:
        error.args = (hidden(error.args[0]),)


def _noun(result: object) -> str:
    if isinstance(result, MatrixResult):
        return "file"
    of_documents = isinstance(result, Result) and result.command != Comparison.SCAN
    return "document" if of_documents or isinstance(result, IntrinsicResult) else "student"


def _secret(result: Any) -> bytes:
    """Only someone who has the files can compute it."""
    if isinstance(result, MatrixResult):
        salt = map(repr, result.distances[0].tolist())
    elif isinstance(result, IntrinsicResult):
        salt = map(str, (one.sha256 for one in result.documents))
    else:
        salt = map(
            str, (digest for part in comparisons_in(result) for one in part.submissions for digest in one.sha256)
        )
    return hashlib.sha256("".join(salt).encode(errors="replace")).digest()


def _finished(result: Any) -> Any:
    """Marked as anonymized, and with its lists in the order of the pseudonyms, since the alphabet would tell."""
    if isinstance(result, Result):
        result = replace(
            result,
            submissions=tuple(sorted(result.submissions, key=lambda one: (one.earlier, one.id))),
            groups=tuple(tuple(sorted(group)) for group in result.groups),
            uncompared=tuple(sorted(result.uncompared)),
        )
        result = replace(result, submissions=tuple(replace(one, names=()) for one in result.submissions))
    elif isinstance(result, CourseResult):
        result = replace(result, students=tuple(sorted(result.students)), results=tuple(map(_finished, result.results)))
    elif isinstance(result, Recurrence):
        result = replace(result, term=_finished(result.term))
    elif isinstance(result, IntrinsicResult):
        result = replace(result, documents=tuple(sorted(result.documents, key=lambda one: one.file)))
    elif isinstance(result, MatrixResult):
        result = _sorted_matrix(result)
    if hasattr(result, "skipped"):
        result = replace(result, skipped=tuple(sorted(result.skipped, key=lambda one: one.path)))
    if isinstance(result, Result | IntrinsicResult | MatrixResult):
        result = replace(result, unread=tuple(sorted(result.unread, key=lambda one: (one.submission, one.path))))
    return replace(result, settings=replace(result.settings, anonymize=True)) if hasattr(result, "settings") else result


def _sorted_matrix(result: MatrixResult) -> MatrixResult:
    order = sorted(range(len(result.ids)), key=result.ids.__getitem__)
    place = {old: new for new, old in enumerate(order)}
    result = replace(
        result,
        ids=tuple(sorted(result.ids)),
        distances=result.distances[order][:, order],
        linkage=tuple(
            one._replace(left=place.get(one.left, one.left), right=place.get(one.right, one.right))
            for one in result.linkage
        ),
        order=tuple(place[at] for at in result.order),
        incompressible=tuple(sorted(result.incompressible)),
    )
    if not result.linkage:
        return result
    from compdist.results.tree import newick

    return replace(result, newick=newick(result.ids, result.linkage))
