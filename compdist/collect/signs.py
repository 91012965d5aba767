"""Signs of whether the entries of a folder are answers by several people, or the parts of one."""

from collections import Counter
from collections.abc import Sequence

from compdist.collect import kinds, naming
from compdist.collect.kinds import Kind
from compdist.collect.outline import FolderOutline, Opener, Role
from compdist.collect.samples import ENTRIES, Sample, sample
from compdist.model.inputs import suffix_of

MANY = 3  # people in one folder
# The likeness of a folder's entries to each other, over their likeness to another folder's. On real courses, answers
# to one task give 0.8 to 1.3, and one student's answers to several tasks 0.4 to 0.7.
PARTS_BELOW, ANSWERS_FROM, CLEARLY_ANSWERS_FROM, ONE_TEXT_FROM = 0.65, 0.75, 0.85, 1.5
NEARLY_THE_SAME = 0.75  # a similarity


def section_unless(is_submission: bool) -> Role:
    return Role.SUBMISSION if is_submission else Role.SECTION


def samples_of(outline: FolderOutline, opened: Opener) -> list[Sample]:
    with opened(outline.node) as entries:
        chosen = [entry for entry in entries if not naming.is_part(entry.name)] or entries
        return [sample(entry) for entry in chosen[:ENTRIES]]


def most(signs: Sequence[bool]) -> bool:
    return 2 * sum(signs) > len(signs)


def is_named_like_a_student(name: str) -> bool:
    return bool(naming.id_in(name)) or naming.is_full_name(name) or naming.says(name, naming.TEAM)


def form_of(name: str) -> str:
    return "document" if kinds.kind_of(name) is Kind.DOCUMENT else suffix_of(name)


def share_file_names(folders: Sequence[Sequence[Sample]]) -> bool:
    """Whether, in most folders, most entries hold a file of a name that another entry also holds."""
    verdicts = []
    for samples in folders:
        counts = Counter(name for one in samples for name in one.files)
        verdicts.append(most([any(counts[name] > 1 for name in one.files) for one in samples]))
    return most(verdicts)
