"""Undoing and noting what a human reader does not see: hidden text, invisible characters, look-alike letters."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from compdist.extract.builder import HiddenSpan, Overlay
from compdist.extract.visibility import Hiding
from compdist.model.inputs import JOINER
from compdist.model.notes import Note, NoteKind

_LEAST_VISIBLE = 0.05  # of the letters; below this the hidden text is the work, as in a page styled for a dark theme
_LONGEST_WORD = 20  # letters; a longer run is words whose spaces were replaced
_BY_ACCIDENT = 2  # so many odd characters come from pasting
_CLUSTER, _NEAR = 5, 15  # words: the least in a cluster, and how far from one of them others are restored

_INVISIBLE = "\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff\U000e0000-\U000e007f"
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"  # Unicode counts them as letters or symbols, but they print blank
_BROKEN_OPERATOR = rf'[-+*/<>=!&|:"](?:{JOINER}++[-+*/<>=!&|:"])++'
_BROKEN_NUMBER = rf"(?<!\w)(?<!\w{JOINER})[0-9](?:{JOINER}*+[0-9.])++"
_LATIN = "a-zA-Z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f"
_FOREIGN = "\u0370-\u058f"  # Greek, Cyrillic and Armenian
_CYRILLIC_HOMOGLYPHS = dict(
    zip("аеорсухАВЕКМНОРСТХУіІјЈѕЅһԁԛԝԚԜӏӀёЁїүҮ", "aeopcyxABEKMHOPCTXYiIjJsShdqwQWlIëËïyY", strict=True)
)
_GREEK_HOMOGLYPHS = dict(zip("οΑΒΕΖΗΙΚΜΝΟΡΤΥΧϲϳνικρυαχ", "oABEZHIKMNOPTYXcjvikpuax", strict=True))
_TO_LATIN = _CYRILLIC_HOMOGLYPHS | _GREEK_HOMOGLYPHS | dict(zip("օսոհ", "ounh", strict=True))
_INNOCENT = frozenset("νικρυαχi")  # TNFα and hν are no disguise, nor is the Latin i in Ukrainian
_SCRIPTS = {
    "LATIN": str.maketrans(_TO_LATIN),
    "CYRILLIC": str.maketrans({latin: homoglyph for homoglyph, latin in reversed(_CYRILLIC_HOMOGLYPHS.items())}),
    "GREEK": str.maketrans({latin: homoglyph for homoglyph, latin in reversed(_GREEK_HOMOGLYPHS.items())}),
}
_AMBIGUOUS = frozenset(_TO_LATIN) | frozenset("aeopcyxABEKMHOPCTXYZNiIjJsS")


def without_hidden(reading: str, stretches: Sequence[HiddenSpan]) -> tuple[str, list[str]]:
    """The reading without the hidden text, and the notes."""
    merged: list[HiddenSpan] = []
    for stretch in stretches:
        if merged and merged[-1].end == stretch.start and merged[-1].how is stretch.how:
            merged[-1] = merged[-1]._replace(end=stretch.end)
        else:
            merged.append(stretch)
    merged = [stretch for stretch in merged if _count_printed(reading[stretch.start : stretch.end])]
    hidden = sum(_count_printed(reading[start:end]) for start, end, _ in merged)
    if not hidden:
        return reading, []
    if (
        _count_printed(reading) - hidden < _LEAST_VISIBLE * hidden
        and _count_printed(reading) - hidden < _LONGEST_WORD**2
    ):
        return reading, [_tampering("nearly all of the text is white or hidden; it was compared")]
    overlay = Overlay(reading)
    for start, end, _ in merged:
        overlay.put(start, end, JOINER)
    joined = overlay.reading()
    words = set(re.findall(rf"(?<![\w{JOINER}])\w++(?!{JOINER})", joined.lower()))
    visible, overlay = joined.replace(JOINER, ""), Overlay(reading)
    at = last = 0
    for start, end, how in merged:
        at, last = at + start - last - joined.count(JOINER, last, start), start
        overlay.put(start, end, " " if _separates_words(visible, at, how, words) else JOINER)
    return overlay.reading(), [_tampering(f"{_counted(hidden, 'white or hidden character')} left out")]


def _count_printed(text: str) -> int:
    return len("".join(text.split())) - text.count(JOINER)


def _separates_words(visible: str, at: int, how: Hiding, words: set[str]) -> bool:
    """Hidden letters are put between words in place of spaces, and inside words to break them."""
    before = re.split(r"\W", visible[max(0, at - _LONGEST_WORD) : at])[-1].lower()
    after = re.split(r"\W", visible[at : at + _LONGEST_WORD])[0].lower()
    if not (before and after):
        return True
    if before + after in words:
        return False
    if len(before + after) > _LONGEST_WORD:
        return True
    return how is Hiding.WHITE and (before in words or after in words or not words)


def without_disguises(reading: str) -> tuple[str, list[str]]:
    """The reading without invisible characters and look-alike letters, and the notes."""
    if reading.isascii():
        return reading, []
    reading = reading.replace("\u00a0", " ")  # code that was copied from a web page is full of them
    if not re.search(f"[{_INVISIBLE}{_BLANK_LETTERS}{_FOREIGN}]", reading):
        return reading, []
    notes = []
    # Persian, Thai and emoji need such characters, but never among these letters.
    letter = f"[{_LATIN}{_FOREIGN}]"
    inside = len(re.findall(f"(?<={letter})[{_INVISIBLE}]++(?={letter})", reading))
    beside = len(
        re.findall(f"(?<={letter})[\u200b-\u200d\u2060{_BLANK_LETTERS}]|[\u200b-\u200d\u2060]{letter}", reading)
    )
    if inside or beside > _BY_ACCIDENT:
        notes.append(_tampering(f"invisible characters ignored in {_counted(max(inside, beside), 'place')}"))
    reading = re.sub(f"[{_BLANK_LETTERS}]", " ", re.sub(f"[{_INVISIBLE}]", JOINER, reading))
    if notes:  # tokenisers read through a JOINER in a word, but not in "==" or "12"
        reading = re.sub(f"{_BROKEN_OPERATOR}|{_BROKEN_NUMBER}", _joiners_last, reading)
    if re.search(f"[{_LATIN}]{JOINER}*+[{_FOREIGN}]|[{_FOREIGN}]{JOINER}*+[{_LATIN}]", reading):
        reading, restored = _in_one_script(reading)
        if restored:
            notes.append(_tampering(f"look-alike letters of another alphabet restored in {_counted(restored, 'word')}"))
    return reading, notes


def _joiners_last(found: re.Match[str]) -> str:
    return found[0].replace(JOINER, "").ljust(len(found[0]), JOINER)


def _in_one_script(reading: str) -> tuple[str, int]:
    """The reading with disguised words restored, and how many they were if that is more than mistyping gives."""
    # After a backslash or a percent sign, the first letter is an escape and no part of the word.
    parts = re.split(rf"((?:(?<![\\%])[{_LATIN}]|[{_FOREIGN}])[{_LATIN}{_FOREIGN}{JOINER}]*+)", reading)
    words = parts[1::2]
    scripts = {word: _script_of(word) for word in set(words)}
    disguised = {word for word, script in scripts.items() if _is_disguised(word, script)}
    places = [at for at, word in enumerate(words) if word in disguised]
    # Bilingual writers mix alphabets by accident, so there only a cluster of different mixed words counts.
    bilingual = any(script not in (None, "LATIN") for script in scripts.values())
    clusters = (places[at : at + _CLUSTER] for at in range(len(places) - _CLUSTER + 1))
    clustered = any(run[-1] - run[0] < _NEAR * 2 and len({words[at] for at in run}) == _CLUSTER for run in clusters)
    if not places or (bilingual and not clustered):
        return reading, 0
    near = {at + step for at in places for step in range(-_NEAR, _NEAR + 1)}
    script = next((script for word in words if (script := scripts[word])), "LATIN")
    restored = 0
    for at, word in enumerate(words):
        script = scripts[word] or script  # a word with no unmistakable letter is in the script of the one before
        if (at in near or not bilingual) and (plain := _written_in(script, word)) != word:
            parts[2 * at + 1] = plain
            restored += 1
    return "".join(parts), restored


def _written_in(script: str, word: str) -> str:
    plain = word.translate(_SCRIPTS.get(script, {}))
    return plain if plain == word or len(_scripts_in(plain)) == 1 else word


def _is_disguised(word: str, script: str | None) -> bool:
    if word.isascii() or len(_scripts_in(word)) < 2:
        return False
    plain = _written_in(script or "LATIN", word)
    return not {letter for letter, restored in zip(word, plain, strict=True) if letter != restored} <= _INNOCENT


def _script_of(word: str) -> str | None:
    unambiguous = {_script(letter) for letter in word if letter not in _AMBIGUOUS and letter != JOINER}
    return min(unambiguous, key=lambda script: (script == "LATIN", script), default=None)


def _scripts_in(word: str) -> set[str]:
    return {_script(letter) for letter in word if letter != JOINER}


@cache
def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _tampering(finding: str) -> str:
    return Note(f"possible tampering: {finding}", NoteKind.TAMPERING)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
