"""What the JSON of a result holds besides the fields of its record."""

from dataclasses import dataclass

SCHEMA = 1
JSON_NAMES = {"nearest": "class"}  # a word that Python keeps for itself
ANONYMIZED, DOSSIER = "anonymize", "dossier"  # settings that mark a result which was changed for showing


@dataclass(frozen=True, slots=True)
class Reading:
    """How a file was read: with the file itself, enough to show it again."""

    file: str
    length: int  # of its text, in code points
    discounted: tuple[tuple[int, int], ...]
