"""Fuzz saved results with atheris: each is either refused with one line, or drawn in every format.

python tests/fuzz_saved.py -max_total_time=300
"""

import json
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["compdist.results.saved", "compdist.render"]):
    import compdist
    from compdist.privacy.anonymize import Anonymizer
    from compdist.privacy.dossier import dossier
    from compdist.render.formats import render
    from compdist.render.html.page import to_html
    from compdist.results.pairs import FileText
    from compdist.results.recurrence import recurrence
    from compdist.results.saved import parse_saved
    from compdist.results.writer import to_json

EXAMPLES = Path(__file__).parent.parent / "examples"
SEEDS = [
    to_json(compdist.scan(EXAMPLES / "class", top=2, texts=True)),
    to_json(compdist.check(EXAMPLES / "suspect.txt", against=EXAMPLES / "essays", top=2, texts=True)),
    to_json(compdist.compare(EXAMPLES / "suspect.txt", EXAMPLES / "essays/bees.txt", texts=True)),
    to_json(compdist.course(EXAMPLES, texts=True)),
    to_json(compdist.intrinsic(EXAMPLES / "memoir.txt")),
    to_json(compdist.matrix(EXAMPLES / "strains", tree=True)),
    to_json(compdist.classify(EXAMPLES / "letters", classes=EXAMPLES / "languages")),
]
ODD = [None, True, -1, 0, 1, 10**15, -0.5, 1e15, 1e-300, float("nan"), "", "\ud800", "scan", "check", [], [[]], {}]


def damage(document, source):
    """Random bytes seldom get past the JSON parser, so they choose what to change in a real result."""
    holder = document
    while holder:
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        key = source.PickValueInList(list(keys))
        if holder[key] and isinstance(holder[key], dict | list) and source.ConsumeIntInRange(0, 4):
            holder = holder[key]
        elif (how := source.ConsumeIntInRange(0, 4)) == 0:
            return holder.pop(key)
        else:
            sibling = holder[source.PickValueInList(list(keys))]
            value = sibling if how == 1 else source.ConsumeUnicode(8) if how == 2 else source.PickValueInList(ODD)
            holder[key] = json.loads(json.dumps(value))
            return None
    return None


def draw(result):
    for format in ("table", "json", "csv", "markdown"):
        render(result, format)
    to_html(result)


def one_input(data):
    with suppress(compdist.CompdistError):
        parse_saved(data, "bytes")
    source = atheris.FuzzedDataProvider(data)
    document = json.loads(source.PickValueInList(SEEDS))
    for _ in range(source.ConsumeIntInRange(1, 3)):
        damage(document, source)
    with suppress(compdist.CompdistError):
        result, _ = parse_saved(json.dumps(document).encode(), "result")
        if isinstance(result, compdist.Result):
            files = (pair for entry in result.submissions for pair in zip(entry.files, entry.languages, strict=True))
            result = replace(result, texts={path: FileText("x = 1\n" * 50, language) for path, language in files})
        draw(result)
        draw(Anonymizer(result).shown(result))
        if isinstance(result, compdist.Result) and result.groups:
            draw(dossier(result, result.groups[0]))
            draw(recurrence({"first": result, "second": result}))


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
