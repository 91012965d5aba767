"""--anonymize: the same result, with pseudonyms for ids, paths and the names in its texts."""

import hashlib
import os
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from compdist.model.errors import CompdistError
from compdist.model.inputs import PROSE, Skipped
from compdist.model.notes import Note, NoteKind
from compdist.results.intrinsic import IntrinsicResult
from compdist.results.matrix import MatrixResult
from compdist.results.names import Edit, Names, edited, pieces
from compdist.results.pairs import Comparison, FileText, Result, Span, SubmissionInfo
from compdist.results.report import Recurrence
from compdist.results.unread import Unread

Key = list[Sequence[str]]
Move = Callable[[int], int]

_SHARED_BY = 3  # submissions; a file name or a word that so many and most of them have is nobody's name
_ENDING = re.compile(r"\.[A-Za-z][A-Za-z0-9+]{0,4}$")


def anonymized(result: Any, whole: Any = None) -> tuple[Any, Any, Key]:
    """The result to save, whose offsets still fit the files; the one to show, whose offsets fit its texts; the key.

    A dossier takes its pseudonyms, and the names to look for, from the `whole` result that it was cut from.
    """
    if isinstance(result, Result):
        return _pairs(result, _mask_of_pairs(whole or result))
    if isinstance(result, IntrinsicResult):
        return _intrinsic(result)
    if isinstance(result, MatrixResult):
        return _matrix(result)
    if isinstance(result, Recurrence):
        return _recurrence(result)
    raise CompdistError(f"--anonymize does not apply to a result of {result.command}")


class _Mask:
    """The pseudonyms of one result."""

    def __init__(self, noun: str, salt: Iterable[str], ids: Iterable[str]) -> None:
        # Numbers must not follow the alphabet, nor be computable from a class list alone.
        secret = hashlib.sha256("".join(salt).encode(errors="replace")).digest()
        order = sorted(set(ids), key=lambda name: hashlib.sha256(secret + name.encode(errors="replace")).digest())
        self.ids = {name: f"{noun}-{number:0{len(str(len(order)))}}" for number, name in enumerate(order, 1)}
        self.paths: dict[str, str] = {}
        self.names = Names()

    def learn(self, spellings: Mapping[str, Sequence[str]], is_person: bool) -> None:
        """By id: paths and ids that may hold names."""
        words = {name: [word for one in some for word in _path_parts(one)] for name, some in spellings.items()}
        uses = Counter(part for some in words.values() for part in {part for one in some for part in pieces(one)})
        least = len(words) if len(words) == 2 and not is_person else max(_SHARED_BY, len(words) // 2 + 1)
        common = {part for part, times in uses.items() if times >= least}
        for name, some in words.items():
            for word in some:
                self.names.add(word, self.ids[name], common, is_person)

    def skipped(self, files: Sequence[Skipped]) -> tuple[Skipped, ...]:
        for number, file in enumerate(files, 1):
            self.paths.setdefault(file.path, f"skipped-{number}{_ending(file.path)}")
        return tuple(Skipped(self.paths[file.path], file.reason) for file in files)

    def unread(self, files: Sequence[Unread]) -> tuple[Unread, ...]:
        """After `skipped`, which names the files that were not read at all."""
        ids = {**self.paths, **self.ids}
        hidden = (replace(one, submission=ids[one.submission], path=self.paths[one.path]) for one in files)
        return tuple(sorted(hidden, key=lambda one: one.submission))

    def sentences(self, texts: Iterable[str], known: Mapping[str, str] | None = None) -> tuple[Note, ...]:
        """What is `known`, by default every id and path, becomes its pseudonym. Other names are hidden."""
        known = known or {**self.paths, **self.ids}
        hidden = []
        for text in texts:
            present = sorted((name for name in known if name and name in text), key=len, reverse=True)
            parts = re.split(rf"(?<!\w)({'|'.join(map(re.escape, present)) or '(?!)'})(?!\w)", text)
            hidden.append("".join(known[part] if at % 2 else self.names.hide(part) for at, part in enumerate(parts)))
        return tuple(map(Note, hidden))

    def texts(self, texts: Mapping[str, FileText]) -> tuple[dict[str, FileText], dict[str, FileText], dict[str, Move]]:
        """Under their new paths: blanked, with names replaced, and how offsets move between the two."""
        blank, shown, moves = {}, {}, {}
        for old, text in sorted(texts.items(), key=lambda item: self.paths[item[0]]):
            path, edits = self.paths[old], self.names.find(text.text, text.language == PROSE)
            move = moves[path] = _mover(edits)
            blank[path] = replace(text, text=" " * len(text.text), places=())
            shown[path] = FileText(
                edited(text.text, edits),
                text.language,
                tuple((move(start), move(end)) for start, end in text.discounted),
                tuple((move(start), self.names.hide(label)) for start, label in text.places),
                tuple(replace(one, start=move(one.start), end=move(one.end)) for one in text.sections),
            )
        return blank, shown, moves

    def key(self, people: Mapping[str, Sequence[str]] | None = None) -> Key:
        rows = [
            (new, old, "; ".join((people or {}).get(old, ()))) for old, new in {*self.paths.items(), *self.ids.items()}
        ]
        return [("pseudonym", "original", "names"), *sorted(rows)]


def _mover(edits: Sequence[Edit]) -> Move:
    starts = [start for start, _, _ in edits]
    growth = [0, *accumulate(len(stand_in) - (end - start) for start, end, stand_in in edits)]

    def move(offset: int) -> int:
        before = bisect_right(starts, offset - 1)
        return max(offset, edits[before - 1][1] if before else 0) + growth[before]

    return move


def _path_parts(path: str) -> list[str]:
    return [_ENDING.sub("", part) for part in re.split(r"[/\\]", path)]


def _ending(path: str) -> str:
    """Not all that follows a dot, which in "ada.okafor" is a name."""
    found = _ENDING.search(path)
    return found[0] if found and found[0].islower() else ""


def _settings(settings: Any) -> Any:
    withheld = {name: ("(withheld)",) * len(paths) for name, paths in settings.items() if isinstance(paths, list)}
    return replace(settings, **withheld, anonymize=True)


def _mask_of_pairs(result: Result) -> _Mask:
    entries, is_class = result.submissions, result.command == Comparison.SCAN
    digests = (digest for entry in entries for digest in entry.sha256)
    mask = _Mask("student" if is_class else "document", digests, [*(one.id for one in entries), *result.uncompared])
    mask.learn({name: [name] for name in mask.ids}, is_class)
    for entry in entries:
        for name in entry.names:
            mask.names.add(name, mask.ids[entry.id])
    for text in result.texts.values() if is_class else ():
        mask.names.learn_parts(text.text)
    mask.names.learn_vocabulary(_by_group(result))
    uses = Counter(name for entry in entries for name in {os.path.basename(path) for path in entry.files})
    assigned = {name for name, times in uses.items() if times >= max(_SHARED_BY, len(entries) // 2 + 1)}
    for entry in entries:
        mask.paths.update(_new_paths(entry, mask.ids[entry.id], assigned))
    return mask


def _pairs(result: Result, mask: _Mask) -> tuple[Result, Result, Key]:
    skipped = mask.skipped(result.skipped)
    entries, ids, paths = result.submissions, mask.ids, mask.paths
    blank, shown, moves = mask.texts(result.texts)

    def hidden(entry: SubmissionInfo) -> SubmissionInfo:
        files = {os.path.basename(path): os.path.basename(paths[path]) for path in entry.files}
        teamless = ("in a team" if note.kind is NoteKind.TEAM else note.remark for note in entry.notes)
        remarks = mask.sentences(teamless, {entry.id: ids[entry.id], **files})
        notes = tuple(
            new.about(files[old.file]) if old.file else new for old, new in zip(entry.notes, remarks, strict=True)
        )
        return replace(entry, id=ids[entry.id], files=tuple(paths[path] for path in entry.files), notes=notes, names=())

    def with_pairs(base: Result, span: Callable[[Span], Span]) -> Result:
        pairs = []
        for pair in result.pairs:
            passages = tuple(replace(one, a=span(one.a), b=span(one.b)) for one in pair.passages)
            files = tuple(replace(one, a=paths[one.a], b=paths[one.b]) for one in pair.files)
            pairs.append(replace(pair, a=ids[pair.a], b=ids[pair.b], passages=passages, files=files))
        return replace(base, pairs=tuple(pairs))

    def renamed(span: Span) -> Span:
        return replace(span, file=paths[span.file], place=span.place and mask.names.hide(span.place))

    def moved(span: Span) -> Span:
        move = moves.get(paths[span.file], int)
        return replace(renamed(span), start=move(span.start), end=move(span.end))

    base = replace(
        result,
        settings=_settings(result.settings),
        submissions=tuple(sorted(map(hidden, entries), key=lambda entry: (entry.earlier, entry.id))),
        groups=tuple(tuple(sorted(ids[name] for name in group)) for group in result.groups),
        skipped=skipped,
        unread=mask.unread(result.unread),
        uncompared=tuple(sorted(ids[name] for name in result.uncompared)),
        notices=mask.sentences(result.notices),
        coverage=tuple(
            replace(
                one,
                suspect=ids[one.suspect],
                sources=tuple((ids[name], share) for name, share in one.sources),
                findings=tuple(tuple(ids[name] for name in finding) for finding in one.findings),
            )
            for one in result.coverage
        ),
    )
    saved = with_pairs(replace(base, texts=blank), renamed)
    named = {*result.uncompared, *(one.path for one in result.skipped)}
    named.update(name for one in entries for name in (one.id, *one.files))
    header, *rows = mask.key({one.id: one.names for one in entries})
    return saved, with_pairs(replace(base, texts=shown), moved), [header, *(row for row in rows if row[1] in named)]


def _by_group(result: Result) -> list[str]:
    """The shown texts, with those of one group as one, since a copy also copies its author's name."""
    first = {member: group[0] for group in result.groups for member in group}
    texts: dict[str, list[str]] = {}
    for entry in result.submissions:
        own = (result.texts[path].text for path in entry.files if path in result.texts)
        texts.setdefault(first.get(entry.id, entry.id), []).extend(own)
    return list(map(" ".join, texts.values()))


def _new_paths(entry: SubmissionInfo, pseudonym: str, assigned: set[str]) -> dict[str, str]:
    """A file keeps its name only if the assignment gave it that name."""
    names = [os.path.basename(path) for path in entry.files]
    kept = {name for name, times in Counter(names).items() if times == 1 and name in assigned}
    return {
        path: f"{pseudonym}/{name if name in kept else f'file-{number}{_ending(name)}'}"
        for number, (path, name) in enumerate(zip(entry.files, names, strict=True), 1)
    }


def _intrinsic(result: IntrinsicResult) -> tuple[IntrinsicResult, IntrinsicResult, Key]:
    mask = _Mask("document", (one.sha256 for one in result.documents), (one.file for one in result.documents))
    mask.learn({name: [name] for name in mask.ids}, is_person=False)
    mask.paths.update(mask.ids)
    blank, texts, moves = mask.texts(result.texts)
    saved, shown = [], []
    for one in sorted(result.documents, key=lambda one: mask.ids[one.file]):
        file = mask.ids[one.file]
        leads = tuple(
            replace(lead, opening=mask.names.hide(lead.opening), place=lead.place and mask.names.hide(lead.place))
            for lead in one.passages
        )
        saved.append(replace(one, file=file, passages=leads, notes=mask.sentences(one.notes, {one.file: file})))
        move = moves.get(file, int)
        windows = tuple(replace(window, start=move(window.start), end=move(window.end)) for window in one.windows)
        leads = tuple(replace(lead, start=move(lead.start), end=move(lead.end)) for lead in leads)
        shown.append(replace(saved[-1], length=move(one.length), windows=windows, passages=leads))
    skipped = mask.skipped(result.skipped)
    base = replace(result, settings=_settings(result.settings), skipped=skipped, notices=mask.sentences(result.notices))
    base = replace(base, unread=mask.unread(result.unread))
    return (
        replace(base, documents=tuple(saved), texts=blank),
        replace(base, documents=tuple(shown), texts=texts),
        mask.key(),
    )


def _matrix(result: MatrixResult) -> tuple[MatrixResult, MatrixResult, Key]:
    mask = _Mask("file", map(repr, result.distances[0].tolist()), result.ids)
    order = sorted(range(len(result.ids)), key=lambda at: mask.ids[result.ids[at]])
    place = {old: new for new, old in enumerate(order)}
    hidden = replace(
        result,
        settings=_settings(result.settings),
        ids=tuple(mask.ids[result.ids[at]] for at in order),
        distances=result.distances[order][:, order],
        linkage=tuple(
            one._replace(left=place.get(one.left, one.left), right=place.get(one.right, one.right))
            for one in result.linkage
        ),
        order=tuple(place[at] for at in result.order),
        incompressible=tuple(sorted(mask.ids.get(name, "") for name in result.incompressible)),
        skipped=mask.skipped(result.skipped),
        notices=mask.sentences(result.notices),
    )
    if hidden.linkage:
        from compdist.results.tree import newick

        hidden = replace(hidden, newick=newick(hidden.ids, hidden.linkage))
    return hidden, hidden, mask.key()


def _recurrence(result: Recurrence) -> tuple[Recurrence, Recurrence, Key]:
    scores = (repr(one.score) for pair in result.pairs for one in pair.occurrences)
    mask = _Mask("student", scores, (name for pair in result.pairs for name in (pair.a, pair.b)))
    hidden = replace(
        result, pairs=tuple(replace(pair, a=mask.ids[pair.a], b=mask.ids[pair.b]) for pair in result.pairs)
    )
    return hidden, hidden, mask.key()
