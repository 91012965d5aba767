"""What `classify` returns. Field names are the JSON's keys, but for `nearest`, which is "class" there."""

from collections.abc import Mapping
from dataclasses import dataclass

from compdist.model.inputs import Skipped


@dataclass(frozen=True, slots=True)
class Classified:
    file: str
    nearest: str  # the class with the lowest ratio
    runner_up: str
    margin: float  # the runner-up's ratio less the nearest's
    ratios: Mapping[str, float]  # by class: coded length over plain length


@dataclass(frozen=True, slots=True)
class ClassifyResult:
    version: str
    settings: Mapping[str, object]  # those that shape the result, as JSON values
    classes: tuple[str, ...]
    documents: tuple[Classified, ...]
    skipped: tuple[Skipped, ...] = ()
    notices: tuple[str, ...] = ()
    command: str = "classify"
