"""Where a file's text identifies people. Comments, strings, prose and code each have their own rules."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from compdist.model.inputs import PROSE
from compdist.model.symbols import SYMBOL_MASK, Symbol
from compdist.normalize.api import tokenize_shown
from compdist.privacy import identifiers
from compdist.privacy.names import PIECE, Mention, Names, distinct_pieces, folded, pieces
from compdist.privacy.vocabulary import Vocabulary
from compdist.results.pairs import FileText

_HEADER = 1_500  # characters at the start of a file, where people sign it
_RUNNING_TEXT = re.compile(r"(?:\b[a-z]\w*+\W++(?:[A-Z\d]\w*+\W++){0,3}){12}")
_DECLARES = re.compile(r"\b(?:package|namespace|import|using|from|include|module|class|program)\b")
_LONG_LOGIN = 7  # characters; a shorter login or number may be a variable or a constant by chance
_SHARED_BY = 3  # submissions; a word in the ids of so many, and of most, is nobody's name


class Zone(IntEnum):
    COMMENT = 0
    PROSE = 1
    STRING = 2
    CODE = 3


class Found(NamedTuple):
    mention: Mention
    in_code: bool  # what stands in for it must be valid there


class Author(NamedTuple):
    names: Sequence[str]  # the id without a file's ending, and what an export or a roster gives
    texts: Mapping[str, FileText]
    group: str  # the same for those whose work matches


class Mentions:
    """Knows the names of a class, and learns more of them from the places where its texts are signed."""

    def __init__(self, authors: Mapping[str, Author]) -> None:
        self._authors, self._names = authors, Names()
        self._files = {path: (name, text) for name, author in authors.items() for path, text in author.texts.items()}
        self._parsed: dict[tuple[str, str], _Text] = {}
        by_group: dict[str, list[str]] = {}
        for name, text in self._files.values():
            by_group.setdefault(authors[name].group, []).append(text.text)
        self._vocabulary = Vocabulary([" ".join(texts) for texts in by_group.values()])
        uses = Counter(part for author in authors.values() for part in set(pieces(" ".join(author.names))))
        common = {part for part, times in uses.items() if times >= max(_SHARED_BY, len(authors) // 2 + 1)}
        for name, author in authors.items():
            for spelling in author.names:
                self._names.add(spelling, name, common)
        learnt = [one for path in self._files for one in self._signatures(path)]
        for spelling, owner in learnt:
            self._names.add(spelling, owner, common)

    def in_file(self, path: str) -> list[Found]:
        """In order and without overlap."""
        text, group = self._text(path), self._authors[self._files[path][0]].group
        known = (
            mention for mention, parts in self._names.find(text.whole) if self._counts(mention, parts, text, group)
        )
        merged = _merged([*known, *(Mention(*span) for span in text.identifying)], text.whole)
        return [Found(mention, bool(text.zones[mention.start] == Zone.CODE)) for mention in merged]

    def in_words(self, words: str) -> list[Mention]:
        """In a heading, a path or a sentence."""
        known = (
            mention
            for mention, parts in self._names.find(words)
            if not all(map(self._vocabulary.has, parts)) or (len(parts) > 1 and words[mention.start].isupper())
            if len(parts) > 1 or len(parts[0]) > 2 or words[mention.start].isupper()
        )
        others = (*identifiers.contacts(words), *identifiers.numbers(words, 0))
        return _merged([*known, *(Mention(*span) for span in others)], words)

    def _text(self, path: str) -> "_Text":
        """Many hand in the same file of the base."""
        shown = self._files[path][1]
        if (shown.text, shown.language) not in self._parsed:
            self._parsed[shown.text, shown.language] = _Text(path, shown, self._vocabulary)
        return self._parsed[shown.text, shown.language]

    def _signatures(self, path: str) -> Iterator[tuple[str, str | None]]:
        """An export may say only "okaforada". Once a header has spelt it "Ada Okafor", both parts are known."""
        author, text = self._files[path][0], self._text(path)
        head = text.view(Zone.COMMENT, Zone.PROSE, end=_HEADER).rpartition("\n")[0]
        for mention, _ in self._names.find(head):
            if len(mention.owners) == 1 and " " in (name := head[mention.start : mention.end]) and name[0].isupper():
                yield name, min(mention.owners)
        logins = [parts[0] for name in self._authors[author].names if len(parts := pieces(name)) == 1]
        for word in PIECE.findall(head):
            is_name = word[0].isupper() and len(part := folded(word)) > 2 and not self._vocabulary.has(part)
            if is_name and any(login.startswith(part) or login.endswith(part) for login in logins):
                yield word, author
        for start, end in identifiers.labelled(head, text.header_end, text.is_ordinary):
            if len(words := head[start:end].split()) <= 4:
                yield from ((word, None) for word in words if not any(map(text.is_ordinary, pieces(word))))

    def _counts(self, mention: Mention, parts: Sequence[str], text: "_Text", group: str) -> bool:
        """Whether a known spelling is a name here: "Max" is in a comment, but not in `max_len` or "Max value: %d"."""
        start, end, owners = mention
        written, zone, letters = text.whole[start:end], text.zones[start], len("".join(parts))
        if (text.zones[start:end] != zone).any():
            return False
        if written.isdigit():
            is_fraction = re.fullmatch(r"\d\.", text.whole[max(0, start - 2) : start])
            return not is_fraction and (zone != Zone.CODE or (letters >= _LONG_LOGIN and "00000" not in written))
        is_word = all(map(self._vocabulary.has, parts))
        if zone == Zone.CODE:
            if is_word or letters < 4 or (written.islower() and re.search("[ ,]", written)):
                return False
            is_own = any(self._authors[owner].group == group for owner in owners)
            if len(parts) > 1 and (" " in written or is_own or letters >= _LONG_LOGIN):
                return bool(owners)
            declared = _DECLARES.search(text.whole, text.whole.rfind("\n", max(0, start - 200), start) + 1, start)
            return is_own and (letters >= _LONG_LOGIN or bool(declared))
        stands_alone = not re.search(r"\w", text.whole[max(0, start - 1) : start] + text.whole[end : end + 1])
        if (
            not written.islower()
            and (stands_alone or not written.isascii())
            and (zone != Zone.STRING or len(parts) > 1)
        ):
            return bool(owners) or not is_word
        return not is_word and letters > 2 and not (len(parts) == 1 and text.uses_as_word(parts[0]))


class _Text:
    """A text with the zone of each character."""

    def __init__(self, path: str, shown: FileText, vocabulary: Vocabulary) -> None:
        self.whole, self._vocabulary = shown.text, vocabulary
        self.zones = np.full(len(shown.text), Zone.PROSE, np.uint8)
        self._first_code = len(shown.text)
        if shown.language != PROSE:
            streams = tokenize_shown(path, shown.text, shown.language, shown.sections)
            code, comments = streams.code, streams.comments
            symbols = code.ids & SYMBOL_MASK
            self.zones[:] = Zone.PROSE if streams.prose else Zone.COMMENT
            zones = np.where(np.isin(symbols, (Symbol.STRING, Symbol.DOCSTRING)), Zone.STRING, Zone.CODE).tolist()
            for start, end, zone in zip(code.starts.tolist(), code.ends.tolist(), zones, strict=True):
                self.zones[start:end] = zone
            for start, end in set(zip(comments.starts.tolist(), comments.ends.tolist(), strict=True)):
                self.zones[start:end] = Zone.COMMENT
            # The space in `Ada Okafor` belongs to the zone around it.
            spaces = np.flatnonzero((self._points[1:-1] == ord(" ")) & (self.zones[:-2] == self.zones[2:])) + 1
            self.zones[spaces] = self.zones[spaces - 1]
            body = code.starts[np.isin(symbols, (Symbol.OPEN, Symbol.OPEN_BLOCK))]
            self._first_code = int(body[0]) if len(body) else self._first_code

    @cached_property
    def _points(self) -> np.ndarray[tuple[int], np.dtype[np.uint32]]:
        return np.frombuffer(self.whole.encode("utf-32-le", "surrogatepass"), np.uint32)

    def view(self, *zones: Zone, end: int | None = None) -> str:
        """The text with NUL in place of the other zones, so that no match leaves these."""
        points, wanted = self._points[:end], np.array([zone in zones for zone in Zone])
        kept = points * (wanted[self.zones[:end]] | (points == ord("\n")))
        return str(kept.astype("<u4").tobytes(), "utf-32-le", "surrogatepass")

    @cached_property
    def header_end(self) -> int:
        """A header ends where the first function or the running text starts."""
        running = _RUNNING_TEXT.search(self.view(Zone.PROSE, end=_HEADER))
        end = min(running.start() if running else _HEADER, self._first_code)
        return self.whole.rfind("\n", 0, end) + 1 if running or end == _HEADER else end

    @cached_property
    def _own_words(self) -> Counter[str]:
        plain = identifiers.without_contacts(self.view(Zone.PROSE)[self.header_end :])
        return Counter(folded(word) for word in PIECE.findall(plain) if word.islower())

    @cached_property
    def _code_words(self) -> set[str]:
        lines = (line for line in self.view(Zone.CODE).split("\n") if not re.match(r"\W*(?:package|import)\b", line))
        return set(map(folded, distinct_pieces(identifiers.without_contacts("\n".join(lines)))))

    def uses_as_word(self, word: str) -> bool:
        return self._own_words[word] > 1

    def is_ordinary(self, word: str) -> bool:
        return self._vocabulary.has(word) or word in self._own_words or word in self._code_words

    @cached_property
    def identifying(self) -> list[identifiers.Range]:
        return list(self._identifiers())

    def _identifiers(self) -> Iterator[identifiers.Range]:
        written, header_end = self.view(Zone.COMMENT, Zone.PROSE), self.header_end
        yield from identifiers.contacts(self.view(Zone.COMMENT, Zone.PROSE, Zone.STRING))
        yield from identifiers.accounts(self.view(Zone.CODE))
        yield from identifiers.labelled(written, header_end, self.is_ordinary)
        yield from identifiers.labelled(self.view(Zone.STRING), 0, self.is_ordinary)
        yield from identifiers.assigned(self.whole)
        # The body of an essay names people and gives figures all the time.
        signed = written[:header_end] + self.view(Zone.COMMENT)[header_end:]
        yield from identifiers.likely_names(signed, header_end, self.is_ordinary)
        numbers = [
            (start, end)
            for start, end in identifiers.numbers(signed, header_end)
            if not all(map(self.is_ordinary, re.findall(r"\d{3,}", signed[start:end]) or pieces(signed[start:end])[:1]))
        ]
        yield from numbers
        for span in (*numbers, *identifiers.contacts(signed[:header_end])):
            yield from identifiers.beside(signed, span, self.is_ordinary)


def _merged(mentions: Iterable[Mention], text: str) -> list[Mention]:
    """The longest known name decides whose the whole is. A name of several parts is one mention."""
    merged: list[Mention] = []
    longest = 0
    for mention in sorted(mentions):
        start, end, owners = mention
        if merged and (start < merged[-1].end or (text[merged[-1].end : start] == " " and owners == merged[-1].owners)):
            earlier = merged.pop()
            wins = bool(owners) and end - start > longest
            mention = Mention(earlier.start, max(end, earlier.end), owners if wins else earlier.owners)
        else:
            longest = 0
        longest = max(longest, (end - start) * bool(owners))
        merged.append(mention)
    return merged
