"""What counts as one submission of a class."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from compdist.collect import kinds, people
from compdist.collect.contents import Contents, read_contents, read_uploads
from compdist.collect.limits import FOLDER_DEPTH
from compdist.collect.lms.platforms import Export, recognise
from compdist.collect.lms.uploads import Upload
from compdist.collect.nodes import Node, names_in
from compdist.collect.people import Identity
from compdist.collect.sections import MOST_SECTIONS, SMALL_PROJECT, Preview, are_sections
from compdist.collect.walk import Context, FileRules, Walk, entered, is_archive
from compdist.model.errors import CompdistError, UnreadableError
from compdist.model.inputs import Reason, Skipped, suffix_of
from compdist.model.own_output import is_own_output

_ABOUT_THE_CLASS = re.compile(r"(?i)readme(?:\.\w+)?")
_TABLES = ("csv", "tsv", "xlsx", "xls", "ods")


class PendingSubmission(NamedTuple):
    """A submission, before its id is made distinct."""

    identity: Identity
    place: str  # the path of its entry, or of its export
    contents: Contents


@dataclass(slots=True)
class Layout:
    """Reads the paths of a class into `submissions`."""

    rules: FileRules
    by: str | None
    submissions: list[PendingSubmission] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    units: dict[str, None] = field(default_factory=dict)

    def read(self, roots: Sequence[Node]) -> None:
        if len(roots) == 1 and _is_container(roots[0]):
            self._section(roots[0])
            return
        entries = self._entries([replace(node, below=node.name) if node.children else node for node in roots])
        containers = [node for node in entries if _is_container(node)]
        if not recognise(entries) and self._are_sections(containers, len(entries)):
            for node in containers:
                self._section(replace(node, below=""))
            entries = [node for node in entries if not _is_container(node)]
        self._take(entries)

    def _section(self, root: Node) -> None:
        try:
            with self._unwrapped(root, self.skipped) as entries:
                self._take(entries)
        except UnreadableError as error:  # a whole class must not pass as one skipped file
            raise CompdistError(f"cannot read {root.path}: {error}") from None

    @contextmanager
    def _unwrapped(self, node: Node, skipped: list[Skipped]) -> Iterator[list[Node]]:
        """The entries of a folder or archive, past any folders and archives that only wrap them."""
        with ExitStack() as held:
            entries = self._entries(_children(held.enter_context(entered(node))), skipped)
            for _ in range(FOLDER_DEPTH):
                if len(entries) != 1 or not _is_container(entries[0]) or recognise(entries):
                    break
                passed: list[Skipped] = []
                try:
                    inner = self._entries(_children(held.enter_context(entered(entries[0]))), passed)
                except UnreadableError:
                    break
                if not recognise(inner) and self._is_one_submission(inner):
                    break
                entries = inner
                skipped += passed
            yield entries

    def _is_one_submission(self, entries: Sequence[Node]) -> bool:
        if self.by == "folder" and not any(map(_is_container, entries)):
            return True
        return len(entries) <= SMALL_PROJECT and self.by != "file" and kinds.is_project([node.name for node in entries])

    def _entries(self, nodes: Sequence[Node], skipped: list[Skipped] | None = None) -> list[Node]:
        """Without what is nobody's submission. Names count for less here than inside one: a login may be "vendor"."""
        skipped = self.skipped if skipped is None else skipped
        tables = sum(node.name.endswith(_TABLES) for node in nodes)
        entries = []
        for node in nodes:
            excluded = self.rules.excludes(node) if self.rules.excludes else None
            reason = Reason.EXCLUDED if excluded else None if excluded is False else _no_submission(node)
            if not reason and tables and 2 * tables <= len(nodes) and _is_class_list(node):
                reason = Reason.DATA
            if reason:
                skipped.append(Skipped(node.path, reason))
            else:
                entries.append(node)
        return entries

    def _preview(self, node: Node) -> Preview:
        try:
            with self._unwrapped(node, []) as entries:
                export = recognise(entries)
                owners = {upload.owner for upload in export.uploads} - {None} if export else ()
                inner = [names_in(entry) for entry in entries[:SMALL_PROJECT]]
                return Preview([entry.name for entry in entries], inner, len(owners) > 1)
        except UnreadableError:
            return Preview()

    def _are_sections(self, containers: Sequence[Node], paths: int) -> bool:
        if self.by == "folder" or not containers or paths > 2 * MOST_SECTIONS:
            return False
        return are_sections(containers, [self._preview(node) for node in containers], paths)

    def _take(self, entries: Sequence[Node]) -> None:
        if export := recognise(entries):
            self._students(export)
            entries = export.others
        # One student's folder may look like an export, so all must.
        containers = [node for node in entries if _is_container(node)]
        exports = not export and len(containers) <= MOST_SECTIONS
        exports = exports and all(self._preview(node).is_export for node in containers)
        for node in entries:
            if exports and _is_container(node):
                self._section(node)
            elif self.by == "file":
                self._each_file(node)
            else:
                self._entry(node, beside_export=export is not None)

    def _students(self, export: Export) -> None:
        self.units["file" if self.by == "file" else export.unit] = None
        by_owner: dict[Identity, list[Upload]] = {}
        for upload in export.uploads:
            if upload.owner:
                by_owner.setdefault(upload.owner, []).append(upload)
            else:
                self.skipped.append(Skipped(upload.node.path, Reason.EXPORT_RECORD))
        for owner, uploads in by_owner.items():
            contents = read_uploads([_as_upload(upload.node) for upload in uploads], self.rules)
            attempts = len({upload.attempt for upload in uploads})
            if attempts > 1:
                contents = contents._replace(notes=(f"{attempts} attempts, compared as one", *contents.notes))
            place = os.path.join(os.path.dirname(uploads[0].node.path), owner.id)
            if self.by != "file" or not contents.files:
                self.submissions.append(PendingSubmission(owner, place, contents))
                continue
            self.skipped += contents.skipped
            for file in contents.files:
                name = f"{owner.id}/{os.path.basename(file.path)}"
                identity = owner._replace(id=name, authors=(*owner.authors, f"upload:{place}:{owner.number}"))
                self.submissions.append(PendingSubmission(identity, file.path, Contents((file,), ())))

    def _entry(self, node: Node, beside_export: bool) -> None:
        contents = read_contents(node, self.rules)
        if _is_own_output(node, contents):
            self.skipped.append(Skipped(node.path, Reason.GENERATED))
            return
        if not beside_export:
            self.units["folder" if node.children else "archive" if is_archive(node) else "file"] = None
        self.submissions.append(PendingSubmission(people.of_entry(node.name, _is_container(node)), node.path, contents))

    def _each_file(self, node: Node) -> None:
        self.units["file"] = None
        walk = Walk(self.rules, self.skipped)
        for inner in walk.chosen(node) if not _is_container(node) else walk.among([node], Context()):
            file = walk.read(inner)
            contents = Contents((file,) if file else (), ())
            if inner is node and _is_own_output(node, contents):
                walk.skip(node, Reason.GENERATED)
            else:
                self.submissions.append(PendingSubmission(Identity(inner.below or inner.name), inner.path, contents))


def _as_upload(node: Node) -> Node:
    """A student's folder is entered whatever it is called."""
    return replace(node, name="upload") if node.children else node


def _children(folder: Node) -> list[Node]:
    assert folder.children
    return folder.children()


def _is_container(node: Node) -> bool:
    return node.children is not None or is_archive(node)


def _no_submission(node: Node) -> Reason | None:
    if _may_be_an_upload(node):  # whatever it is, its student must be listed
        return None
    if not node.children:
        return kinds.by_product(node.name) or (Reason.EXPORT_RECORD if _ABOUT_THE_CLASS.fullmatch(node.name) else None)
    reason = kinds.tool_folder(node.name, (), False)
    could_be_a_login = reason and node.name.isalpha()
    return None if could_be_a_login and not kinds.is_proven(node.name, names_in(node), ()) else reason


def _is_class_list(node: Node) -> bool:
    return suffix_of(node.name) in _TABLES and not _may_be_an_upload(node)


def _may_be_an_upload(node: Node) -> bool:
    return (node.name.count("_") > 2 or node.name.count(" - ") > 2) and not kinds.is_sidecar(node.name)


def _is_own_output(node: Node, contents: Contents) -> bool:
    """An earlier result that was saved beside the submissions."""
    named_so = node.name.endswith((".html", ".json", ".md", ".csv")) and not node.archives
    return named_so and any(is_own_output(file.data) for file in contents.files if file.path == node.path)
