"""Whether one folder is a submission or a section, when it is alone or unlike the entries beside it."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from compdist.collect import naming
from compdist.collect.outline import FolderOutline, Opener, Role
from compdist.collect.samples import Sample, closest, import_each_other
from compdist.collect.signs import (
    ANSWERS_FROM,
    MANY,
    NEARLY_THE_SAME,
    ONE_TEXT_FROM,
    form_of,
    is_named_like_a_student,
    most,
    samples_of,
    section_unless,
    share_file_names,
)

_SMALL_PROJECT = 10  # entries at its top


def role_alone(outline: FolderOutline, opened: Opener, holds_sections: bool = False) -> Role:
    """A folder with nothing beside it wraps the class, unless it is the only student so far."""
    name, names = outline.node.name, outline.names
    if outline.exported:
        return Role.SECTION
    if not names or outline.wrapped[:1] == ["src"]:
        return Role.SUBMISSION
    if outline.wrapped and (_is_impersonal(name) or not all(map(naming.is_part, outline.wrapped))):
        return Role.SECTION  # the folder inside is judged next
    if (naming.are_people(names) and not naming.id_in(name)) or (holds_sections and not outline.is_project):
        return Role.SECTION
    if naming.lies_in_late(outline.node.path) and not _is_impersonal(name):  # one late student is usual
        return Role.SUBMISSION
    if len(names) <= _SMALL_PROJECT:
        few_parts = not _is_impersonal(name) and (
            2 * len(outline.own_names) <= len(names) or naming.are_versions(names)
        )
        if outline.is_project or few_parts or (naming.says(name, naming.TEAM) and not outline.is_nested):
            return Role.SUBMISSION
    return section_unless(not _is_impersonal(name) and import_each_other(samples_of(outline, opened), names))


def _is_impersonal(name: str) -> bool:
    return naming.is_section(name) or naming.is_part(name) or naming.says(name, naming.DAYS_AND_SEASONS)


def role_among(outline: FolderOutline, classmates: Sequence[Sample], opened: Opener, entries: int | None) -> Role:
    """A folder among submissions is a section if each of its entries is a whole answer like those.

    `entries` counts those of its level, and is None inside a section.
    """
    people, size = naming.are_people(outline.names), len(outline.own_names)
    if len(classmates) < MANY:
        return _role_among_few(outline, classmates, opened, entries)
    flat_class = not most([bool(one.files) for one in classmates])
    usual_style = Counter(naming.style_of(one.name) for one in classmates).most_common(1)[0][0]
    named_alike = most([naming.style_of(name) == usual_style for name in outline.own_names])
    words = {naming.words_of(name) for name in outline.own_names}
    if len(words) == 1 and words.isdisjoint(naming.words_of(one.name) for one in classmates):
        named_alike = False  # fig1 and fig2 among s01 and s02
    like_a_student = is_named_like_a_student(outline.node.name)
    if named_alike and usual_style not in (*naming.ONE_WORD, naming.style_of(outline.node.name)) and not like_a_student:
        return Role.SECTION
    ordinary = not (people or outline.is_nested or flat_class)  # a folder of files, like those beside it
    if ordinary and not (named_alike and all(one.file_count == 1 for one in classmates)):
        return Role.SUBMISSION
    inside = samples_of(outline, opened)
    if import_each_other(inside, outline.names):
        return Role.SUBMISSION
    usual_likeness, as_large = closest(classmates, classmates), _are_as_large(inside, classmates)
    likeness = [closest([one], classmates) for one in inside]
    # Entries with the names and the size of submissions leave a doubt, whatever their words say.
    one_student = Role.DOUBTFUL if (named_alike or people) and as_large else Role.SUBMISSION
    # Of two entries, one may be the answer and the other anything else.
    alike = (median if people or size >= MANY else min)(likeness) >= ANSWERS_FROM * usual_likeness
    if ordinary:
        return one_student if alike or share_file_names([classmates]) else Role.SUBMISSION
    if outline.is_nested and not flat_class and share_file_names([classmates]):
        usual = {name for name, n in Counter(n for one in classmates for n in one.files).items() if n > 1}
        whole = as_large and most([2 * len(one.files & usual) >= min(len(usual), len(one.files)) > 0 for one in inside])
    elif usual_likeness or people:
        whole = alike
    else:  # documents, whose text is not read here
        return Role.UNCLEAR if flat_class and named_alike and size >= MANY else one_student
    attempts = closest(inside, inside) > max(NEARLY_THE_SAME, ONE_TEXT_FROM * usual_likeness)
    if not whole or (attempts and size >= MANY and not people):
        return one_student
    if like_a_student:
        return Role.UNCLEAR if size >= MANY and (people or named_alike or outline.is_nested) else one_student
    return section_unless(not (people or named_alike or outline.is_nested))


def _role_among_few(outline: FolderOutline, classmates: Sequence[Sample], opened: Opener, entries: int | None) -> Role:
    """Such as a class beside its task sheet. So few classmates split no folder, but may leave a doubt."""
    if entries is not None:
        unlike = {form_of(one.name) for one in classmates}.isdisjoint(map(form_of, outline.names))
        many = len(outline.own_names) > entries * (1 if unlike else 2) and not any(one.files for one in classmates)
        if many or naming.are_people(outline.names):
            return role_alone(outline, opened)
    inside, styles = samples_of(outline, opened), {naming.style_of(one.name) for one in classmates}
    if is_named_like_a_student(outline.node.name) or import_each_other(inside, outline.names):
        return Role.SUBMISSION
    if not classmates:  # it lies among sections
        return Role.DOUBTFUL
    named_alike = most([naming.style_of(name) in styles for name in outline.own_names])
    alike = closest(inside, inside) >= ANSWERS_FROM * closest(inside, classmates)
    return Role.DOUBTFUL if named_alike and alike and _are_as_large(inside, classmates) else Role.SUBMISSION


def _are_as_large(entries: Sequence[Sample], classmates: Sequence[Sample]) -> bool:
    """The parts of an answer have fewer files and words than whole answers."""
    return all(
        median(map(size, entries)) >= ANSWERS_FROM * min(map(size, classmates))
        for size in (lambda one: one.file_count, lambda one: len(one.words))
    )
