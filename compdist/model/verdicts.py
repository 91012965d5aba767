"""What is said of a pair and of a passage."""

from enum import StrEnum


class Verdict(StrEnum):
    STANDS_OUT = "stands out"
    ORDINARY = "ordinary"
    TOO_SHORT = "too short to judge"
    STARTER_ONLY = "starter code only"
    OWN_WORK = "own earlier work"


class PassageKind(StrEnum):
    COPY = "copy"
    REWORDED = "reworded"
    QUOTATION = "quotation"
    BIBLIOGRAPHY = "bibliography"
