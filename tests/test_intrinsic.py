"""`compdist intrinsic`."""

import csv
import io
import itertools
import math
import random
import re
import subprocess
import textwrap
from pathlib import Path

import numpy as np
import pytest
from support import EXAMPLES, cli, cli_json, needs, refusal, spawn, write_tree

import compdist
from compdist.detect.intrinsic.parameters import DEFAULTS
from compdist.detect.intrinsic.posterior import posterior
from compdist.detect.intrinsic.stretches import Stretches
from compdist.measure.ngrams import ngrams
from compdist.measure.stretches import Phrases

MEMOIR = EXAMPLES / "memoir.txt"
PARAGRAPHS = MEMOIR.read_text("utf-8").strip().split("\n\n")
FOREIGN = PARAGRAPHS[4]
CODE = """def keel(planks):
    # Rivet each plank to the next.
    for index, plank in enumerate(planks):
        rivet(plank, planks[index - 1])
    return Hull(planks)"""
ASIDES = {
    "table": "\n".join(f"| Plank {n} | {n * 37 % 50}.5 mm | larch, copper rivets | {1950 + n} |" for n in range(9)),
    "tabs": "\n".join(f"Strake {n}\tLarch\tRiveted with copper.\t{n * 7} kg." for n in range(9)),
    "code": CODE,
    "fenced code": f"```\n{CODE}\n```",
    "list": "\n".join(f"- {sentence}" for sentence in re.split(r"(?<=\.) ", FOREIGN)),
    "quotation": f"A book of his says: “{FOREIGN.replace(chr(34), '')}”",
    "long quotation": "\n\n".join(f"“{part}" for part in FOREIGN.replace('"', "").split("; ")) + "”",
    "block quotation": textwrap.indent(textwrap.fill(FOREIGN), "> "),
    "indented quotation": textwrap.indent(textwrap.fill(FOREIGN), "    "),
    "references": "References\n\n"
    + "\n".join(
        f"{name}, A. and Berg, T. ({1970 + n}). Clinker hulls, part {n}. Oslo: Kystforlag, pp. 3-{n}9."
        for n, name in enumerate(["Ahlgren", "Christie", "Dahl", "Eriksen", "Foss"], 1)
    ),
}


def memoir(insert=None):
    return "\n\n".join([*PARAGRAPHS[:4], *filter(None, [insert]), *PARAGRAPHS[5:]]) + "\n"


def examined(text, name="text.txt", **options):
    write_tree(".", {name: text})
    return compdist.intrinsic(name, **options).documents[0]


def found(text, **options):
    return [text[lead.start : lead.end] for lead in examined(text, **options).passages]


def invented(seed, length, letters="abcdefghiklmnoprstuv", space=" ", stop=". "):
    """Prose in a language of its own for each seed, in paragraphs."""
    chance = random.Random(seed)
    words = ["".join(chance.choices(letters, k=1 + rank % (8 if space else 2))) for rank in range(1500)]
    weights = list(itertools.accumulate(1 / (rank + 2) for rank in range(len(words))))
    paragraphs = []
    while sum(map(len, paragraphs)) < length:
        sentences = (chance.choices(words, cum_weights=weights, k=chance.randint(10, 25)) for _ in range(4))
        paragraphs.append("".join(space.join(sentence).capitalize() + stop for sentence in sentences).strip())
    return paragraphs


def test_the_foreign_paragraph_is_found_exactly(here):
    profile = cli_json("intrinsic", MEMOIR)["documents"][0]
    [lead] = profile["passages"]
    assert (profile["flagged"], profile["verdict"]) == (True, "stands out")
    assert MEMOIR.read_bytes().decode()[lead["start"] : lead["end"]] == FOREIGN
    assert (lead["start_line"], lead["end_line"]) == (9, 9) and FOREIGN.startswith(lead["opening"])
    peak = max(profile["windows"], key=lambda window: window["score"])
    assert lead["start"] <= peak["start"] < peak["end"] <= lead["end"]


def test_without_it_nothing_stands_out(here):
    write_tree(here, {"clean.txt": memoir()})
    shown = cli("intrinsic", "clean.txt", "--fail-on-match").out
    assert "clean.txt: nothing stands out" in shown and "^" not in shown


def test_the_terminal_shows_the_chart_and_calls_a_finding_a_lead():
    outcome = cli("intrinsic", MEMOIR, "--fail-on-match", status=1)
    assert "█" in outcome.out and "^^^" in outcome.out and max(map(len, outcome.out.splitlines())) <= 80
    assert "Clinker construction" in outcome.words and "a lead, not proof" in outcome.words
    assert b"\\u" not in spawn("intrinsic", MEMOIR, env={"PYTHONIOENCODING": "ascii"}).stdout


def test_every_document_of_a_folder_is_accounted_for_in_every_format(here):
    files = {
        "mixed.txt": memoir(FOREIGN),
        "clean.txt": memoir(),
        "short.txt": FOREIGN,
        "code.py": CODE,
        "blank.txt": "",
    }
    write_tree(here / "d", files)
    rows = csv.DictReader(io.StringIO(cli("intrinsic", "d", "--format", "csv").out))
    assert {Path(row["file"]).name: (row["flagged"], row["verdict"], row["start_line"]) for row in rows} == {
        "mixed.txt": ("true", "stands out", "9"),
        "clean.txt": ("false", "nothing stands out", ""),
        "short.txt": ("false", "too short to judge", ""),
        "code.py": ("false", "too short to judge", ""),
    }
    for format in ("table", "markdown", "json"):
        shown = cli("intrinsic", "d", "--format", format).out
        assert all(name in shown for name in files) and "Clinker" in shown


def test_standard_input():
    assert cli_json("intrinsic", "-", stdin=MEMOIR.read_bytes())["documents"][0]["flagged"]


@pytest.mark.parametrize("name", ["text.txt", "text.md"])
@pytest.mark.parametrize("kind", ASIDES)
def test_what_is_not_running_prose_is_no_change_of_author(here, kind, name):
    assert found(memoir(ASIDES[kind]), name=name) == []


def test_what_is_set_aside_is_noted_and_hides_no_passage(here):
    text = memoir(FOREIGN) + "\n" + "\n\n".join([ASIDES["table"], CODE, ASIDES["references"]])
    assert found(text) == [FOREIGN]
    assert "is not judged" in examined(text).notes[0]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: "\n\n".join(textwrap.fill(part, 72) for part in text.split("\n\n")),
        lambda text: "\n".join(textwrap.fill(part, 72, initial_indent="    ") for part in text.split("\n\n")),
        lambda text: textwrap.indent(text, "\t"),
        lambda text: f"“{text}”",
    ],
    ids=["CRLF", "no blank lines", "wrapped", "wrapped with indents", "all indented", "all quoted"],
)
def test_layout_makes_no_difference(here, saved):
    assert [passage.split() for passage in found(saved(memoir(FOREIGN)))] == [FOREIGN.split()]


@needs("pandoc")
@pytest.mark.parametrize("ending", ["docx", "html", "tex"])
def test_other_formats(here, ending):
    subprocess.run(["pandoc", "-s", "-f", "markdown", MEMOIR, "-o", f"m.{ending}", "--quiet"], check=True)
    [lead] = compdist.intrinsic(f"m.{ending}").documents[0].passages
    assert "Clinker construction" in lead.opening and abs(lead.end - lead.start - len(FOREIGN)) < 20


@pytest.mark.parametrize("measure", ["phrases", "ncd", "cdm", "fcd"])
@pytest.mark.parametrize(
    "script",
    [
        {},
        {"letters": "абвгдежзиклмнопрстуя"},
        {"letters": [chr(0x4E00 + n) for n in range(900)], "space": "", "stop": "。"},
    ],
    ids=["Latin", "Cyrillic", "Chinese"],
)
def test_every_measure_finds_a_plain_case_in_any_script(here, measure, script):
    own, foreign = invented(1, 9000, **script), "\n\n".join(invented(2, 600, **script))
    text = "\n\n".join([*own[:9], foreign, *own[9:]])
    true = set(range(text.index(foreign), text.index(foreign) + len(foreign)))
    flagged = {at for lead in examined(text, measure=measure).passages for at in range(lead.start, lead.end)}
    assert len(true & flagged) / len(true | flagged) > (0.95 if measure == "phrases" else 0.6)


@pytest.mark.parametrize("length", [600, 15_000])
def test_a_paragraph_or_a_whole_chapter_is_found_in_a_book(here, length):
    own, foreign = invented(1, 150_000), "\n\n".join(invented(2, length))
    assert found("\n\n".join(own)) == []
    [passage] = found("\n\n".join([*own[:200], foreign, *own[200:]]))
    assert foreign[1000:-1000] in passage and abs(len(passage) / len(foreign) - 1) < 0.2


@pytest.mark.parametrize("measure", ["phrases", "fcd"])
def test_window_and_step_adapt_or_are_given(here, measure):
    text = "\n\n".join(invented(1, 30_000))
    short, long = examined(text[:3000], measure=measure), examined(text, measure=measure)
    assert (short.window, short.step, long.window, long.step) == (250, 62, 1000, 250)
    windows = cli_json("intrinsic", "text.txt", "--measure", measure, "--window", 400, "--step", 200)["documents"][0][
        "windows"
    ]
    assert np.median([window["end"] - window["start"] for window in windows]) == pytest.approx(400, rel=0.02)
    assert np.median(np.diff([window["start"] for window in windows])) == pytest.approx(200, rel=0.02)
    assert (windows[0]["start"], windows[-1]["end"]) == (0, len(text))


@pytest.mark.parametrize("measure", ["phrases", "ncd"])
def test_odd_text_gives_sound_offsets_and_scores(here, measure):
    chance = random.Random(0)
    pieces = [
        *PARAGRAPHS,
        *ASIDES.values(),
        "\r\n",
        "\n\n",
        " " * 900,
        "。",
        "中文" * 400,
        "a" * 3000,
        "Yes. " * 200,
        "😀",
    ]
    texts = ["".join(chance.choices(pieces, k=chance.randint(1, 30))) for _ in range(15)]
    texts += ["The same line again and again.\n" * 500, "word " * 9000, "x" * 30_000, "... " * 900, "1 2 3\n" * 900]
    texts.append("Ay.\n" * 8000)
    write_tree(here / "d", {f"{n}.txt": text for n, text in enumerate(texts)})
    for profile in compdist.intrinsic("d", measure=measure, language="prose").documents:
        for spans in (profile.windows, profile.passages):
            assert all(0 <= span.start < span.end <= profile.length and 0 <= span.score <= 1 for span in spans)
            assert [span.start for span in spans] == sorted(span.start for span in spans)
        assert profile.flagged == bool(profile.passages)


def test_a_document_gets_the_same_result_alone_and_among_others(here):
    write_tree(here / "d", {f"{seed}.txt": "\n\n".join(invented(seed, 30_000)) for seed in range(5)})
    assert compdist.intrinsic("d", jobs=2).documents[3] == compdist.intrinsic(Path("d", "3.txt"), jobs=1).documents[0]


def test_what_cannot_be_done_is_refused(here):
    write_tree(here, {"blank.txt": " \n"})
    assert "nothing to examine" in refusal("intrinsic", "blank.txt")
    assert "--window must be from 50" in refusal("intrinsic", MEMOIR, "--window", 0)
    assert "--step must be" in refusal("intrinsic", MEMOIR, "--window", 100, "--step", 101)
    assert "prdc" in refusal("intrinsic", MEMOIR, "--measure", "prdc")


@pytest.mark.parametrize("once", [False, True])
def test_sums_over_stretches_equal_counting_each(once):
    chance = np.random.default_rng(0)
    words, sentences = chance.zipf(1.5, 300).clip(max=999).astype(np.int32), np.sort(chance.integers(0, 12, 300))
    firsts, lasts = (side.astype(np.int32) for side in np.triu_indices(13, 1))
    sums = Phrases(ngrams(words, 1), sentences, 12, once).sums(lambda c, o: c * c * np.log(2 + o), firsts, lasts)
    if once:
        words, sentences = np.unique([words, sentences], axis=1)
    for first, last, total in zip(firsts, lasts, sums, strict=True):
        inside = np.bincount(words, (first <= sentences) & (sentences < last))
        assert total == pytest.approx((inside**2 * np.log(2 + np.bincount(words) - inside)).sum())


def test_odds_equal_the_sum_over_every_way_to_mark_sentences():
    count = 7
    firsts, lasts = (side.astype(np.int32) for side in np.triu_indices(count + 1, 1))
    misfit = np.random.default_rng(0).uniform(-4, 4, len(firsts))
    candidates = Stretches(firsts, lasts, (lasts - firsts) * 100.0, np.full(len(firsts), 0.1))
    evidence = misfit - DEFAULTS.passage_cost - DEFAULTS.length_cost * np.log(lasts - firsts)
    weight = dict(zip(zip(firsts, lasts, strict=True), 0.1 * np.exp(evidence), strict=True))
    markings = ["".join(marks) for marks in itertools.product(".x", repeat=count)][1:]
    weights = np.array([math.prod(weight[run.span()] for run in re.finditer("x+", marks)) for marks in markings])
    log_odds, chances = posterior(candidates, misfit, count, DEFAULTS)
    assert log_odds == pytest.approx(math.log(weights.sum()))
    assert chances == pytest.approx(weights @ [[mark == "x" for mark in marks] for marks in markings] / weights.sum())
