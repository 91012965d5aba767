"""Finding people's names in text, however they are spelt: Núñez, NUNEZ, joseNunez, nunezjose."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

SOMEONE = "name"
Edit = tuple[int, int, str]  # a span of text and what stands in its place

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0981-\u0dff\u00ad\u200b-\u200d"
_LETTER = rf"(?:[^\W\d_A-Z{_UNSPACED}]|[{_MARKS}])"
# A word, a number, a part of a camel-case word, or one character of a script that has no spaces.
_PIECE = re.compile(rf"[{_UNSPACED}]|\d+|[A-Z]+(?=[A-Z][a-z])|[A-Z]*+{_LETTER}++|[A-Z]+")
_JOINT = re.compile(r"[ \t._,'’·-]{0,2}")
_MOST_PIECES = 8
_HEADER = 2_000  # characters at the start of a file, where people sign it
_SHORTEST_NUMBER = 5  # digits; shorter ones are years and constants
_COMMON_USES = 2  # in lower case within one essay, "will" and "mark" are words rather than names
_COMMON_TEXTS = 3
_SIGNED = re.compile(
    r"(?<![\w.+-])[\w.+-]{1,64}+@[\w-]++\.[\w.-]*\w"
    r"|(?:@author\b:?|__author__[ \t]*=|^[ \t#/*%;\"-]{0,12}+"
    r"(?:(?:authors?|student(?:[ \t](?:name|id|number|no\.?))?|login)[ \t]*:|(?:written|created|submitted)[ ]by\b:?)"
    r"|^(?:[ \t]{0,12}+[#/*%;-]++[ \t]*+|(?=(?-i:N)))name[ \t]*:)"
    r"[ \t]*+(?P<who>[^\r\n]{0,79}[^\s*/])",
    re.IGNORECASE | re.MULTILINE,
)


@cache
def folded(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", word.casefold()) if c.isalnum())


def pieces(name: str) -> list[str]:
    return [piece for found in _PIECE.findall(unicodedata.normalize("NFC", name)) if (piece := folded(found))]


class Names:
    """Whose name each spelling is."""

    def __init__(self) -> None:
        self._owners: dict[str, set[str]] = {}
        self._whole: set[str] = set()  # never taken for ordinary words
        self._vocabulary: set[str] = set()
        self._ends: set[str] = set()  # how a name can begin or end, so that most words cost one look-up

    def add(self, name: str, owner: str, common: Iterable[str] = (), is_person: bool = True) -> None:
        """The name and each of its parts, but for those that are `common` to everyone's, such as "lab3"."""
        parts = [part for part in pieces(name) if part not in common]
        spellings = {"".join(parts), *(part for part in parts if len(part) > 1 and (len(part) > 2 or is_person))}
        spellings.add("".join(pieces(name)) if parts else "")
        if is_person and len(parts) > 1:
            spellings.update((parts[0][0] + parts[-1], parts[0] + parts[-1], parts[-1] + parts[0]))
        if is_person:
            self._whole.add("".join(parts))
        for spelling in spellings:
            if len(spelling) >= (_SHORTEST_NUMBER if spelling.isdigit() else 2):
                self._owners.setdefault(spelling, set()).add(owner)
                self._ends.update(spelling[:end] for end in range(1, len(spelling) + 1))
                self._ends.update(spelling[start:] for start in range(len(spelling)))

    def learn_parts(self, text: str) -> None:
        """An export may say only "okaforada". Once a text has spelt it "Ada Okafor", "Ada" is known too."""
        for start, end, owners in list(self._known(text[:_HEADER], is_prose=False)):
            if len(owners) == 1 and text[start].isupper() and " " in text[start:end]:
                self.add(text[start:end], min(owners))

    def learn_vocabulary(self, independent: Iterable[str]) -> None:
        """A word that several independent texts have in lower case, such as "long" or "max", is not a name there."""
        uses = Counter(word for text in independent for word in set(re.findall("[a-z]+", text)))
        self._vocabulary = {word for word, texts in uses.items() if texts >= _COMMON_TEXTS}

    def find(self, text: str, is_prose: bool = False) -> list[Edit]:
        """In order and without overlap. E-mail addresses and what follows "Author:" count, whoever's they are."""
        signed = ((*found.span("who" if found["who"] else 0), f"[{SOMEONE}]") for found in _SIGNED.finditer(text))
        known = (
            (start, end, f"[{min(who) if len(who) == 1 else SOMEONE}]")
            for start, end, who in self._known(text, is_prose)
        )
        edits: list[Edit] = []
        for start, end, stand_in in sorted([*known, *signed], key=lambda edit: edit[0]):
            if edits and (start < edits[-1][1] or (stand_in == edits[-1][2] and text[edits[-1][1] : start] == " ")):
                earlier = edits.pop()
                start, end = earlier[0], max(end, earlier[1])
                stand_in = stand_in if earlier[2] == f"[{SOMEONE}]" else earlier[2]
            edits.append((start, end, stand_in))
        return edits

    def hide(self, text: str) -> str:
        return edited(text, self.find(text))

    def _known(self, text: str, is_prose: bool) -> Iterator[tuple[int, int, set[str]]]:
        found = list(_PIECE.finditer(text))
        uses = Counter(piece[0] for piece in found) if is_prose else Counter()
        for at, first in enumerate(found):
            if folded(first[0]) not in self._ends:
                continue
            is_word = first[0] in self._vocabulary or (first[0].islower() and uses[first[0]] >= _COMMON_USES)
            parts: list[str] = []
            end = first.start()
            for piece in found[at : at + _MOST_PIECES]:
                if not _JOINT.fullmatch(text, end, piece.start()):
                    break
                parts.append(folded(piece[0]))
                end, spelling = piece.end(), "".join(parts)
                owners = self._owners.get(spelling) or self._owners.get("".join([parts[-1], *parts[:-1]]))
                if owners and (len(parts) > 1 or spelling in self._whole or not is_word):
                    yield first.start(), end, owners


def edited(text: str, edits: Iterable[Edit]) -> str:
    parts, done = [], 0
    for start, end, stand_in in edits:
        parts += [text[done:start], stand_in]
        done = end
    return "".join([*parts, text[done:]])
