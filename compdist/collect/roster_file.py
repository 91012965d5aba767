"""The rows of a roster, from a CSV file with any of the usual headers."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from compdist.collect import naming
from compdist.collect.people import folded, plain_words
from compdist.collect.tables import table
from compdist.model.errors import CompdistError
from compdist.model.notes import Note
from compdist.model.words import some_of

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
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
_NO_TEAM = (
    r"\W*|0+(?:[.,]0+)?|-\d+|#?n/?a|n\.a\.?|none|null|nil|nan|no|false|tb[acd]|unknown|solo|single|alone|self"
    r"|individual(?:ly)?|(?:un|not )(?:assigned|grouped)|(?:no|without|not in an?y?|default) (?:team|group)s?"
)


class Student(NamedTuple):
    name: str
    ids: tuple[str, ...]
    group: str  # as the roster gives it
    team: str  # the same, if its members may share their work; else empty


def group_key(name: str) -> str:
    """The same for "Team 03", "team3" and "3"."""
    parts = re.findall(r"\d+|\D+", " ".join(plain_words(name)))
    words = [word.lstrip("0") or word for part in parts for word in part.split()]
    return " ".join(word for word in words if word not in naming.TEAM) or name


def read_roster(path: str) -> tuple[list[Student], list[str]]:
    """The students, and notices."""
    rows, guessed = table(path)
    guess = Note(f"{path} was read as {guessed}, a guess; if names look wrong, save it as CSV UTF-8", names=[path])
    notices: list[str] = [guess] if guessed else []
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
        team = next((team for team in cells[team_column] if not re.fullmatch(_NO_TEAM, team.lower())), "")
        if name and folded(name) not in _NOT_STUDENTS:
            students[Student(name, tuple(cells["id"]), team, team)] = None
    if not students:
        raise CompdistError(f"{path} lists no students")
    if unlikely := _not_teams(list(students), headed_team=team_column == "team"):
        names = list(dict.fromkeys(one.group for one in students if group_key(one.group) in unlikely))
        advice = "--allow can excuse them" if team_column == "team" else "head the column 'team' if they are"
        notices.append(
            Note(f"{path}: {some_of(names)}: not taken for teams, by their size; {advice}", names=[path, *names])
        )
    return [one._replace(team="") if group_key(one.group) in unlikely else one for one in students], notices


def _not_teams(students: Sequence[Student], headed_team: bool) -> set[str]:
    """A value that is unlike the others and has more members stands for "no team", in words that we do not know."""
    sizes = Counter(group_key(one.group) for one in students if one.group)
    if not sizes:
        return set()
    (largest, size), *others = sizes.most_common()
    if not headed_team and size > _LARGEST_TEAM:
        return set(sizes)
    if not others:
        return {largest} if size > _LARGEST_TEAM else set()
    unnumbered = all(re.search(r"\d", key) for key, _ in others) and not re.search(r"\d", largest)
    return (
        {largest} if size > 2 * max(others[0][1], _LARGEST_TEAM // 2) or (unnumbered and size > others[0][1]) else set()
    )


def _role(header: str) -> str:
    word = re.sub(r"[\W_]", "", header.lower())
    return next((role for role, pattern in _COLUMNS.items() if re.fullmatch(pattern, word)), "")
