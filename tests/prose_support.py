"""Running the commands on a few texts."""

import random
import re

import essays
from support import write_tree

import compdist

HONEST, PROMPT = essays.HONEST, essays.PROMPT
PARAGRAPH = " ".join(HONEST[0].split()[:69])


def compare(suspect, source, **options):
    write_tree(".", {"a.txt": suspect, "b.txt": source})
    return compdist.compare("a.txt", "b.txt", **options).pairs[0]


def scan(texts, **options):
    write_tree("class", {f"{number:02}.txt": text for number, text in enumerate(texts)})
    return compdist.scan("class", **options)


def check(suspect, sources, **options):
    write_tree(".", {"a.txt": suspect} | {f"sources/{number:03}.txt": text for number, text in enumerate(sources)})
    return compdist.check("a.txt", against="sources", **options)


def number(name):
    return int(re.search(r"(\d+)\.txt", name)[1])


def flagged(result):
    return {(number(pair.a), number(pair.b)) for pair in result.pairs if pair.flagged}


def flagged_sources(result):
    return {number(pair.b) for pair in result.pairs if pair.flagged}


def all_pairs(count):
    return {(a, b) for b in range(count) for a in range(b)}


def cut(text, span):
    return text[span.start : span.end].rstrip(".।。")


def shown(pair, suspect):
    return [(passage.kind, cut(suspect, passage.a)) for passage in pair.passages]


def edited(text, seed, share=0.08):
    rng = random.Random(seed)
    return " ".join(f"edit{rng.randrange(10**6)}" if rng.random() < share else word for word in text.split(" "))
