"""What `report` returns for several saved results. Field names are the JSON's keys."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Occurrence:
    result: str  # the saved result that lists the pair
    score: float
    flagged: bool
    allowed: bool


@dataclass(frozen=True, slots=True)
class RecurringPair:
    a: str
    b: str
    times: int  # results in which it is flagged
    occurrences: tuple[Occurrence, ...]


@dataclass(frozen=True, slots=True)
class Recurrence:
    version: str
    results: tuple[str, ...]
    pairs: tuple[RecurringPair, ...]  # flagged in at least two results, the most often first
    notices: tuple[str, ...] = ()
    command: str = "report"

    @property
    def failed(self) -> bool:
        return any(one.flagged and not one.allowed for pair in self.pairs for one in pair.occurrences)
