"""The list of a class: names and teams for the ids of its submissions."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from compdist.collect.layout import PendingSubmission
from compdist.collect.people import Identity, distinct, folded, plain_words
from compdist.collect.tables import table
from compdist.model.errors import CompdistError
from compdist.model.notes import Note, NoteKind

# Headers are matched in lower case, without spaces or punctuation.
_COLUMNS = {
    "team": r"(?:project)?team(?:name|id|number|no)?",
    "group": r"groups?(?:name|id|number|no)?",
    "first": r"(?:first|given|fore)names?",
    "last": r"(?:last|family|sur)name",
    "name": r"(?:student|full|display|sortable)?name|student",
    "id": r"(?:student|user|sisuser|sislogin|login|canvas|canvasuser|github|orgdefined|net|s|u|submission)?id"
    r"|(?:student|id|matriculation)(?:number|no)|(?:roster)?identifier|(?:github)?(?:username|login)|github|user"
    r"|(?:student)?email(?:address)?|folder|file|submission",
}
_NOT_STUDENTS = {"points possible", "student test"}  # rows of a Canvas gradebook, folded
_LARGEST_TEAM = 6  # a column "group" with more in one is a lab section, whose members must be compared
_NUMBER = re.compile(r"(?:[^\W\d]+ |#)?0*(\d+)(?:[.,]0+)?")  # "Participant 551201", "#007", "48213.0"
_GROUPED_DIGITS = re.compile(r"\d{1,3}(?:[,. '\u00a0\u202f]\d{3})+")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
_NO_TEAM = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "none", "null", "nan", "no team", "no group", "tbd"}


class Student(NamedTuple):
    name: str
    ids: tuple[str, ...]
    team: str

    @property
    def team_key(self) -> str:
        return self.team and f"team:{' '.join(plain_words(self.team)) or self.team}"


def enrol(submissions: Sequence[PendingSubmission], path: str) -> tuple[list[PendingSubmission], list[str], list[str]]:
    """The submissions as the roster names them, who on it is missing, and notices."""
    students, notices = _read(path)
    by_id, by_name = _index(students)
    matches = [_match(one.identity, by_id, by_name) for one in submissions]
    # Two namesakes are not both the roster's one person of that name.
    claims = Counter(student for matched, certain in matches for student in matched)
    owners = [[s for s in matched if certain or claims[s] == 1] for matched, certain in matches]
    present = {student for matched, _ in matches for student in matched}
    teams = {student.team_key for student in present if student.team}
    absent = [student for student in students if student not in present and student.team_key not in teams]
    labels = distinct([(s.name, f"{s.name} ({s.ids[0]})") if s.ids else (s.name,) for s in students])
    label_of = dict(zip(students, labels, strict=True))
    if submissions and not present:
        notices.append(f"no submission matches an id or a name in {path}; --dry-run shows the ids")
    named = [_named(one, matched, label_of) for one, matched in zip(submissions, owners, strict=True)]
    return named, [label_of[student] for student in absent], notices


def _named(submission: PendingSubmission, students: Sequence[Student], labels: dict[Student, str]) -> PendingSubmission:
    identity, notes = submission.identity, submission.contents.notes
    if not students:
        return submission._replace(contents=submission.contents._replace(notes=(*notes, "not on the roster")))
    teams = list(dict.fromkeys(student.team for student in students if student.team))
    keys = [f"roster:{labels[student]}" for student in students] + [s.team_key for s in students if s.team]
    names = (identity.id, *identity.names, *(name for student in students for name in (student.name, *student.ids)))
    named = Identity(
        identity.id if students[0].name in students[0].ids else " and ".join(labels[s] for s in students),
        identity.number or identity.id,
        (*identity.authors, *keys),
        tuple(dict.fromkeys(names)),
    )
    return PendingSubmission(
        named,
        submission.place,
        submission.contents._replace(notes=(*notes, *(Note(f"team: {team}", NoteKind.TEAM, [team]) for team in teams))),
    )


Index = dict[str, list[Student]]


def _index(students: Sequence[Student]) -> tuple[Index, Index]:
    by_id: Index = {}
    by_name: Index = {}
    for student in students:
        for key in {_id_key(part) for id_ in student.ids for part in (id_, id_.partition("@")[0])}:
            by_id.setdefault(key, []).append(student)
        for key in _name_keys(student.name):
            by_name.setdefault(key, []).append(student)
    return by_id, by_name


def _match(identity: Identity, by_id: Index, by_name: Index) -> tuple[list[Student], bool]:
    """The students behind a submission, and whether an id rather than a name says so."""
    stem = re.sub(r"(?:\.tar)?\.\w+$", "", identity.id)
    known_as = dict.fromkeys((identity.id, stem, identity.id.partition("/")[0], identity.number, *identity.names))
    for index, keys in ((by_id, map(_id_key, known_as)), (by_name, (k for n in known_as for k in _name_keys(n)))):
        if matched := [index[key][0] for key in keys if len(index.get(key, ())) == 1]:
            people = identity.id.count(" and ") + 1
            return list(dict.fromkeys(matched))[:people], index is by_id
    return [], False


def _id_key(id_: str) -> str:
    """The same however a spreadsheet rewrote the number."""
    if _GROUPED_DIGITS.fullmatch(id_):
        return re.sub(r"\D", "", id_)
    number = _NUMBER.fullmatch(id_)
    return number[1] if number else unicodedata.normalize("NFC", id_.lstrip("#@").casefold())


def _name_keys(name: str) -> set[str]:
    """Canvas writes Ada Okafor as okaforada, so each turn of the words is a key."""
    words = plain_words(name)
    return {folded(name), *("".join(words[at:] + words[:at]) for at in range(len(words)))} - {""}


def _read(path: str) -> tuple[list[Student], list[str]]:
    rows, guessed = table(path)
    notices = [f"{path} was read as {guessed}, a guess; if names look wrong, save it as CSV UTF-8"] if guessed else []
    roles = [[_role(cell) for cell in row] for row in rows]
    # The header is the row that names the most columns: a title above it may hold one such word.
    counts = [sum(map(bool, row)) * bool({"id", "name", "last"}.intersection(row)) for row in roles]
    if not any(counts):
        raise CompdistError(f"{path} needs a header that names its columns, such as id,name,team")
    at = counts.index(max(counts))
    header = roles[at]
    team_column = "team" if "team" in header else "group"
    students: dict[Student, None] = {}
    for row in rows[at + 1 :]:
        if row == rows[at] or row[0].startswith("# "):
            continue
        if any(row[len(header) :]):
            cause = f"{path}: a row has more cells than the header; quote its name: {','.join(row)}"
            raise CompdistError(Note(cause, names=row))
        cells: dict[str, list[str]] = {role: [] for role in ("", *_COLUMNS)}
        for role, cell in zip(header, row, strict=False):
            cells[role] += [" ".join(cell.split())] if cell else []
        for id_ in filter(_ROUNDED.fullmatch, cells["id"]):
            cause = f"{path}: the spreadsheet rounded the id {id_}; format the column as text"
            raise CompdistError(Note(cause, names=[id_]))
        name = " ".join(cells["name"][:1] or cells["first"] + cells["last"] or cells["id"][:1])
        team = next((team for team in cells[team_column] if team.lower() not in _NO_TEAM), "")
        if name and folded(name) not in _NOT_STUDENTS:
            students[Student(name, tuple(cells["id"]), team)] = None
    if not students:
        raise CompdistError(f"{path} lists no students")
    largest = max(Counter(student.team_key for student in students if student.team).values(), default=0)
    if team_column == "group" and largest > _LARGEST_TEAM:
        notice = f"{path}: groups of up to {largest} were not taken for teams; head the column 'team' if they are"
        return [Student(student.name, student.ids, "") for student in students], [*notices, notice]
    return list(students), notices


def _role(header: str) -> str:
    word = re.sub(r"[\W_]", "", header.lower())
    return next((role for role, pattern in _COLUMNS.items() if re.fullmatch(pattern, word)), "")
