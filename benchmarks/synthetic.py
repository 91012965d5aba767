"""Seeded programs and essays, for timing only. They have the size and the skew of real ones, and mean nothing."""

import random
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path

STUB = "#include <iostream>\n\n// Write your solution here.\nint main() {\n    return 0;\n}\n"
_STUB_SHARE, _COPY_SHARE = 0.1, 0.05  # of a first-year class
_NAMES = [*"ijknm", "sum", "count", "total", "value", "size", "index", "left", "right", "temp", "best", "found", "row"]
_VOCABULARY = 60_000
_SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]


def write(folder: Path, texts: Iterable[str], suffix: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(texts):
        (folder / f"s{number:06}{suffix}").write_text(text, encoding="utf-8")
    return folder


def programs(count: int, lines: int, seed: int = 0) -> Iterator[str]:
    """A class in C++, with untouched stubs and renamed copies."""
    rng, last = random.Random(seed), STUB
    for _ in range(count):
        draw = rng.random()
        if draw < _STUB_SHARE:
            yield STUB
        elif draw < _STUB_SHARE + _COPY_SHARE:
            yield renamed(last, rng)
        else:
            yield (last := program(rng, lines))


def program(rng: random.Random, lines: int) -> str:
    text = ["#include <iostream>", "#include <vector>", ""]
    while len(text) < lines:
        names = rng.sample(_NAMES, 6)
        text.append(f"int {_word(rng.randrange(5000))}(std::vector<int> &v, int {names[0]}, int {names[1]}) {{")
        text += [f"    int {name} = {rng.choice([0, 0, 0, 1, 10])};" for name in names[2 : rng.randint(3, 6)]]
        text += _block(rng, names, 1)
        text += [f"    return {_expression(rng, names)};", "}", ""]
    return "\n".join(text)


def renamed(text: str, rng: random.Random) -> str:
    names = dict(zip(_NAMES, rng.sample(_NAMES, len(_NAMES)), strict=True))
    return re.sub(r"(?<!:)\b\w+", lambda word: names.get(word[0], word[0]), text)


def essay(rng: random.Random, words: int) -> str:
    """Common words are drawn by Zipf's law, and one word in ten from a few dozen that make the topic."""
    vocabulary, weights = _zipf()
    topic = rng.sample(vocabulary[1000:], 60)
    drawn = rng.choices(vocabulary, cum_weights=weights, k=words)
    drawn[::10] = rng.choices(topic, k=len(drawn[::10]))
    sentences, at = [], 0
    while at < words:
        length = rng.randint(8, 30)
        sentences.append(" ".join(drawn[at : at + length]).capitalize() + rng.choice([". ", ". ", ". ", ".\n\n"]))
        at += length
    return "".join(sentences)


def lifting(rng: random.Random, words: int, sources: Iterable[str]) -> str:
    """An essay of about so many words of its own, with 1,000 characters of each source."""
    lifted = [source[len(source) // 4 :][:1000] for source in sources]
    return "".join(essay(rng, words // len(lifted)) + passage + "\n\n" for passage in lifted)


def edited(text: str, rng: random.Random) -> str:
    """With one word in twenty changed."""
    return re.sub(r"\w+", lambda word: _word(rng.randrange(5000)) if rng.random() < 0.05 else word[0], text)


def _block(rng: random.Random, names: list[str], depth: int) -> list[str]:
    indent, lines = "    " * depth, []
    for _ in range(rng.randint(1, 3) + (depth == 1)):
        name, value, draw = rng.choice(names), _expression(rng, names), rng.random() + 0.15 * (depth - 1)
        test = f"{_expression(rng, names)} {rng.choice(['<', '>', '==', '!=', '<=', '>='])} {value}"
        if draw < 0.45:
            loop = f"for (int {name} = 0; {name} < {rng.choice([value, 'v.size()'])}; {name}++)"
            opening = rng.choice([loop, loop, f"if ({test})", f"if ({test})", f"while ({test})"])
            lines += [f"{indent}{opening} {{", *_block(rng, names, depth + 1), f"{indent}}}"]
        else:
            said = " ".join(_word(rng.randrange(300)) for _ in range(3))
            simple = [f"{name} = {value};", f"{name} += {value};", f"{name}++;", f"v.push_back({value});", f"// {said}"]
            simple += [f'std::cout << "{said}" << {name};', f"std::cin >> {name};", f"v[{name}] = {value};"]
            lines.append(indent + rng.choice(simple))
    return lines


def _expression(rng: random.Random, names: list[str]) -> str:
    name = rng.choice(names)
    if rng.random() < 0.3:
        return f"{_expression(rng, names)} {rng.choice('+-*/%')} {rng.choice([name, '1', '2', '10'])}"
    return rng.choice([name, name, name, f"v[{name}]", "0", "v.size()"])


def _word(rank: int) -> str:
    rest, syllable = divmod(rank, len(_SYLLABLES))
    return _SYLLABLES[syllable] + (_word(rest) if rest else "")


@cache
def _zipf() -> tuple[list[str], list[float]]:
    ranks = range(_VOCABULARY)
    return [_word(rank) for rank in ranks], list(accumulate(1 / (rank + 2) for rank in ranks))
