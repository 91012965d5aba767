"""Which entries of a class's folder are nobody's submission."""

from collections.abc import Sequence

from compdist.collect import kinds, naming
from compdist.collect.lms.dodona import RECORD as DODONA_RECORD
from compdist.collect.nodes import Node, names_in
from compdist.collect.people import plain_words
from compdist.collect.walk import FileRules
from compdist.model.errors import UnreadableError
from compdist.model.formats import format_of
from compdist.model.inputs import Reason, Skipped, suffix_of
from compdist.model.own_output import OPENING_BYTES, is_own_output

_TABLES = ("csv", "tsv", "xlsx", "xls", "ods")
_TABLE_BYTES = 200_000  # in which a roster's names are looked for
_OUTPUTS = (".html", ".json", ".md", ".csv")
_README_SUFFIXES = ("", "md", "txt", "rst")


def possible_submissions(nodes: Sequence[Node], rules: FileRules, skipped: list[Skipped]) -> list[Node]:
    """Without what is nobody's submission. Names count for less here than inside one: a login may be "vendor"."""
    names = {node.name for node in nodes}
    few_tables = 2 * sum(name.endswith(_TABLES) for name in names) <= len(nodes)
    entries = []
    for node in nodes:
        excluded = rules.excludes(node) if rules.excludes else None
        reason = Reason.EXCLUDED if excluded else None if excluded is False else _no_submission(node, names, few_tables)
        if reason:
            skipped.append(Skipped(node.path, reason))
        else:
            entries.append(node)
    return entries


def is_staff_file(node: Node) -> bool:
    """A task sheet or the like, if it lies beside the folders that hold the class. "assignment.py" is an answer."""
    is_sheet = bool(node.children or format_of(node.name)) or suffix_of(node.name) == "txt"
    return is_sheet and naming.says(node.name, naming.STAFF, naming.TASK | {"code", "files"})


def left_out_by_suffix(nodes: Sequence[Node], skipped: Sequence[Skipped]) -> list[Node]:
    """Those of the `skipped` that anyone may have named. "ada.aux" beside "ada.tex" is accounted for."""
    reasons = {one.path: one.reason for one in skipped if one.reason != Reason.EXCLUDED}
    files = [node for node in nodes if node.path in reasons and node.read and not kinds.is_sidecar(node.name)]
    files = [node for node in files if reasons[node.path] == Reason.DATA or kinds.has_tools_suffix(node.name)]
    stems = {naming.stem_of(node.name) for node in nodes if node.path not in reasons} if files else set()
    return [node for node in files if node.name.rpartition(".")[0] not in stems]


def is_named_for_a_student(file: Node, classmates: Sequence[Node]) -> bool:
    """It is named as they are, and is no table about them."""
    name = file.name.rpartition(".")[0]
    if naming.is_part(name) or not naming.RECORD.isdisjoint(naming.words_of(name)):
        return False
    if naming.style_of(name) not in {naming.style_of(one.name) for one in classmates}:
        return False
    try:
        words = set(plain_words(file.read(_TABLE_BYTES).decode(errors="replace"))) if file.read else set()
    except UnreadableError:
        return True
    return sum(words.issuperset(plain_words(naming.stem_of(one.name))) for one in classmates) < 2


def _no_submission(node: Node, beside: set[str], few_tables: bool) -> Reason | None:
    name = node.name
    if _may_be_an_upload(name):  # whatever it is, its student must be listed
        return None
    if node.children:
        reason = kinds.tool_folder(name, (), False)
        could_be_a_login = reason and name.isalpha()
        return None if could_be_a_login and not kinds.is_proven(name, names_in(node), ()) else reason
    if name.endswith("~"):  # an editor's backup lies beside its file
        return Reason.TOOL if name.rstrip("~") in beside else None
    if (
        name[:6].lower() == "readme"
        and naming.stem_of(name).lower() == "readme"
        and suffix_of(name) in _README_SUFFIXES
    ):
        return Reason.EXPORT_RECORD
    if name.endswith(_OUTPUTS) and not node.archives and _is_own_output(node):
        return Reason.GENERATED
    # A table is a list of grades, but Dodona's says who is who.
    if few_tables and suffix_of(name) in _TABLES and name != DODONA_RECORD:
        return Reason.DATA
    return kinds.by_product(name)


def _may_be_an_upload(name: str) -> bool:
    return (name.count("_") > 2 or name.count(" - ") > 2) and not kinds.is_sidecar(name)


def _is_own_output(node: Node) -> bool:
    try:
        return node.read is not None and is_own_output(node.read(OPENING_BYTES))
    except UnreadableError:
        return False
