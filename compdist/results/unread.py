"""Work that was handed in and not compared."""

from dataclasses import dataclass

from compdist.model.roles import Excerpt, FilePath, Id, Public


@dataclass(frozen=True, slots=True)
class Unread:
    """A file, or a part of one, that could not be read. Its submission is not fully read."""

    submission: Id
    path: FilePath
    reason: Public
    detail: Excerpt = ""  # which part, such as "pages 3, 7"; empty if it is the whole file
    allowed: bool = False  # the allow-list excuses its submission, so it does not fail the run
