"""`course`."""

from collections.abc import Iterator, Sequence

from compdist.model.words import count, listed
from compdist.render import summary
from compdist.render import unread as unread_view
from compdist.render.blocks import (
    Block,
    Column,
    Heading,
    Item,
    Items,
    Paragraph,
    Row,
    Table,
    Tone,
    name_columns,
    notices,
    number_columns,
    skipped,
)
from compdist.results.course import AssignmentScore, CoursePair, CourseResult

CAVEAT = "Friends who study together, or who follow the same tutorial, are also close again and again."
METHOD = (
    "No single assignment flags such a pair. It is among the closest pairs more often than chance explains, allowing "
    "for the number of pairs and for students whose work resembles everyone's."
)
_MOST_ROWS = 25
_MOST_NAMES = 10


def opening(result: CourseResult) -> str:
    if result.settings.dossier:
        return f"This dossier concerns {listed(result.students)}, in {count(len(result.assignments), 'assignment')}."
    handed_in = count(sum(one.total_subjects for one in result.results), "submission")
    return f"{count(len(result.students), 'student')}, {count(len(result.assignments), 'assignment')}, {handed_in}."


def headline(result: CourseResult) -> str:
    if result.settings.dry_run:
        return "Dry run: nothing was compared."
    flagged = [pair for pair in result.pairs if pair.flagged]
    sentence = f"{count(len(flagged), 'pair stands', 'pairs stand')} out" if flagged else "Nothing stands out"
    if together := sum(not pair.times_flagged for pair in flagged):
        sentence += f", {together:,} of them" * (together < len(flagged)) + " only over the whole term"
    if allowed := sum(pair.allowed for pair in flagged):
        sentence += f"; {count(allowed, 'is', 'are')} on the allow-list"
    leads = sum(pair.lead for pair in result.pairs)
    return f"{sentence}." + (f" {count(leads, 'pair is', 'pairs are')} worth a look." if leads else "")


def kinds(result: CourseResult) -> dict[str, list[CoursePair]]:
    """The listed pairs under their headings, the gravest first."""
    headings = ("Flagged in several assignments", "Flagged over the whole term", "Flagged in one assignment")
    found: dict[str, list[CoursePair]] = {heading: [] for heading in (*headings, "Worth a look")}
    for pair in result.pairs:
        heading = headings[{0: 1, 1: 2}.get(pair.times_flagged, 0)] if pair.flagged else "Worth a look"
        found[heading].append(pair)
    return {heading: pairs for heading, pairs in found.items() if pairs}


def how_often(pair: CoursePair) -> str:
    return f"close in {sum(bool(one.rank) for one in pair.assignments)} of {pair.together} assignments"


def why(pair: CoursePair) -> str:
    """Empty unless the assignments together say more than each alone."""
    if pair.by_chance is None:
        return ""
    if pair.by_chance > 0.5:
        chance = f"about {count(round(pair.by_chance), 'pair')} as close in a course like this"
    else:
        odds = (
            "fewer than 1 in 100" if pair.by_chance < 0.01 else f"about 1 in {float(f'{1 / pair.by_chance:.1g}'):.0f}"
        )
        chance = f"a pair as close in {odds} courses like this"
    return f"{how_often(pair).capitalize()}; chance alone gives {chance}."


def standing(one: AssignmentScore) -> str:
    if one.flagged:
        return "allowed" if one.allowed else "flagged"
    return "worth a look" if one.lead else "close"


def blocks(result: CourseResult) -> Iterator[Block]:
    yield Paragraph(opening(result))
    yield Paragraph(headline(result), Tone.FLAG if result.failed else Tone.FINE)
    yield from not_fully_read(result)
    yield from notices(result.notices)
    yield from _assignments(result)
    if result.settings.dry_run:
        yield Heading("Who is who")
        yield Table(name_columns("student", "assignment", "file"), [Row(row[:3]) for row in _files(result)])
    for heading, pairs in kinds(result).items():
        shown = pairs[: result.settings.top or None] if result.settings.top is not None else pairs[:_MOST_ROWS]
        yield Heading(f"{heading}: {count(len(pairs), 'pair')}")
        yield Table([*name_columns("a", "b"), Column("assignments, with the score")], list(map(_row, shown)))
        yield Paragraph(f"{len(pairs) - len(shown):,} more; --top 0 shows all." if shown != pairs else "", Tone.QUIET)
    yield from (*_notes(result), *skipped(result.skipped))
    if any(pair.flagged for pair in result.pairs):
        yield Paragraph(f"{summary.CAVEAT} {CAVEAT}", Tone.QUIET, spaced=True)


def not_fully_read(result: CourseResult) -> Iterator[Block]:
    if result.unread:
        yield Paragraph(unread_view.heading(result.unread), Tone.WARNING)
        yield Items(
            [Item(f"{name}: {line}") for name, one in result.scans.items() for line in unread_view.lines(one.unread)]
        )


def _notes(result: CourseResult) -> Iterator[Block]:
    """On submissions. One that holds in several assignments, such as a team's, is said once."""
    about: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for name, scan in result.scans.items():
        for note, ids in summary.notes(scan).items():
            about.setdefault((note, tuple(ids)), []).append(name)
    if about:
        yield Heading("Notes")
        yield Items(
            [Item(f"{listed(names, _MOST_NAMES)}: {note}", ids, _MOST_NAMES) for (note, ids), names in about.items()]
        )


def _assignments(result: CourseResult) -> Iterator[Block]:
    scans = result.scans
    counts = {
        name: (one.total_subjects, len(one.uncompared), one.total_flagged, one.total_leads)
        for name, one in scans.items()
    }
    if not result.settings.dossier:
        yield Heading("Assignments")
        yield Table(
            [*name_columns("assignment"), *number_columns("submissions", "not compared", "flagged", "worth a look")],
            [Row((name, *(f"{number:,}" for number in numbers))) for name, numbers in counts.items()],
        )
    if any(one.uncompared for one in result.results):
        yield Heading("Not compared")
        yield Items([Item(name, one.uncompared) for name, one in scans.items() if one.uncompared])
    about: dict[str, list[str]] = {}
    for name, one in scans.items():
        for notice in one.notices:
            about.setdefault(notice, []).append(name)
    yield from notices(f"{notice} ({listed(names, _MOST_NAMES)})" for notice, names in about.items())


def _row(pair: CoursePair) -> Row:
    scores: dict[str, list[str]] = {"flagged": [], "allowed": [], "worth a look": [], "close": []}
    for one in pair.assignments:
        scores[standing(one)].append(f"{one.name} ({one.score:.2f})")
    cells = "; ".join(f"{word}: {', '.join(some)}" for word, some in scores.items() if some)
    tone = Tone.FLAG if pair.flagged and not pair.allowed else Tone.PLAIN
    return Row((pair.a, pair.b, cells + " (allowed)" * (pair.allowed and not pair.times_flagged)), tone, why(pair))


def _files(result: CourseResult) -> list[tuple[str, ...]]:
    found = [(student, name, *file) for name, one in result.scans.items() for student, *file in summary.files(one)]
    return sorted(found, key=lambda row: row[0])


def rows(result: CourseResult) -> Iterator[Sequence[object]]:
    if result.settings.dry_run:
        yield from (("id", "assignment", "file", "language"), *_files(result))
        return
    yield (
        "a",
        "b",
        "score",
        "flagged",
        "lead",
        "allowed",
        "by_chance",
        "assignment",
        "flagged_there",
        "lead_there",
        "rank",
    )
    for pair in result.pairs:
        whole = (pair.flagged, pair.lead, pair.allowed, pair.by_chance)
        yield from (
            (pair.a, pair.b, one.score, *whole, one.name, one.flagged, one.lead, one.rank) for one in pair.assignments
        )
