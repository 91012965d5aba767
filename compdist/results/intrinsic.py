"""What `intrinsic` returns. Field names are the JSON's keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from compdist.model.inputs import Skipped
from compdist.results.pairs import Text

CAVEAT = (
    "A passage that stands out is a lead, not proof: authors also change subject and style. A low score is a weak lead."
)


class IntrinsicVerdict(StrEnum):
    STANDS_OUT = "stands out"
    NOTHING = "nothing stands out"
    TOO_SHORT = "too short to judge"


@dataclass(frozen=True, slots=True)
class Window:
    start: int
    end: int
    score: float  # from 0 to 1; higher fits the rest of the document worse


@dataclass(frozen=True, slots=True)
class Lead:
    """A passage that does not fit its document."""

    start: int
    end: int
    score: float  # on the scale of the windows
    start_line: int
    end_line: int
    opening: str  # its first words, on one line
    place: str | None = None  # "page 3"


@dataclass(frozen=True, slots=True)
class Profile:
    """The score along one document."""

    file: str
    flagged: bool
    verdict: IntrinsicVerdict
    length: int  # of its text, in code points
    window: int  # characters of prose in a window
    step: int
    windows: tuple[Window, ...] = ()  # in order; they overlap
    passages: tuple[Lead, ...] = ()  # in order
    notes: tuple[str, ...] = ()
    sha256: str = ""  # of the file's bytes


@dataclass(frozen=True, slots=True)
class IntrinsicResult:
    version: str
    settings: Mapping[str, object]  # those that shape the result, as JSON values
    documents: tuple[Profile, ...]
    skipped: tuple[Skipped, ...] = ()
    notices: tuple[str, ...] = ()
    texts: Mapping[str, Text] = field(default_factory=dict)  # by path; never in the JSON
    command: str = "intrinsic"

    @property
    def failed(self) -> bool:
        return any(document.flagged for document in self.documents)
