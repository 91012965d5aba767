"""What the tables and the Markdown say, and that hostile names and texts stay text."""

import csv
import io
import json
import os
import re
import sys

import pytest
from markdown_it import MarkdownIt
from material import essay, essays
from rich.cells import cell_len
from support import EXAMPLES, cli, cli_json, spawn, write_tree

import compdist
from compdist.render.formats import FORMATS, render

HOSTILE_NAMES = [
    "=1+1",
    "@SUM(A1)",
    "x;=1+1",
    "[bold red]x",
    "\x1b[31mred",
    "line\n::error::x",
    "::error::x",
    "##[error]x",
    "<img src=x onerror=alert(1)>",
    "a|b`c *d* [e](f) @g",
    "\u202egpj",
    "caf\udce9",
]
odd_names = pytest.mark.skipif(sys.platform != "linux", reason="other systems do not allow such file names")


def test_the_table_says_what_a_submission_was_and_why_a_pair_is_flagged():
    arguments = ("scan", EXAMPLES / "class", "--base", EXAMPLES / "starter")
    table, best = cli(*arguments), cli_json(*arguments)["pairs"][0]
    assert table.out.startswith("Each folder is one submission: 8 submissions, 28 pairs.\n1 pair stands out.\n")
    assert "ada ben " + " ".join(f"{best[name]:.2f}" for name in ("score", "ncd", "cdm", "fcd")) in table.words
    assert f"of ben is shared: {best['bits']:,.0f} bits, where chance gives {best['chance_bits']:,.0f}." in table.words
    assert "starter code only: gus" in table.words
    assert "lists 20 of 28 pairs; --top 0 lists all" in table.words
    assert "lists" not in cli(*arguments, "--top", 0).words


def test_an_honest_class_gets_nothing_stands_out(here):
    write_tree(here, essays(5))
    assert "Nothing stands out." in cli("scan", "essays").out
    assert "**Nothing stands out.**" in cli("scan", "essays", "--format", "markdown").out


@pytest.mark.parametrize("format", ["table", "markdown"])
def test_a_ring_of_twenty_is_one_finding(here, format):
    ring = {f"essays/ring{number:02}.txt": essay(99) for number in range(20)}
    write_tree(here, {**essays(40), **ring})
    shown = cli("scan", "essays", "--format", format)
    assert "190 pairs stand out, in 1 group." in shown.words and "185 more flagged pairs" in shown.words
    assert shown.out.count("stands out") == 5
    assert all(os.path.basename(name) in shown.out for name in ring)
    assert cli("scan", "essays", "--format", format, "--top", 0).out.count("stands out") == 190


@pytest.mark.parametrize("words", ["scan essays", "scan essays -n0 --measure ncd", "scan essays --dry-run"])
def test_long_and_wide_names_fit_80_columns_and_are_never_cut(here, words):
    names = ["Maria de los Ángeles Fernández-Oyelaran de la Cruz y Martínez Okafor", "欧阳" * 14, "b"]
    write_tree(here, {f"essays/{name}.txt": essay(0) for name in names} | essays(6))
    shown = cli(*words.split()).out
    assert max(map(cell_len, shown.splitlines())) <= 80
    assert "…" not in shown and shown.count("欧") % 14 == 0 and "Okafor" in shown


@pytest.mark.parametrize("format", ["table", "markdown"])
def test_a_student_left_with_nothing_is_named_above_the_pairs(here, format):
    write_tree(here, {**essays(3), "essays/cy.txt": "", "essays/dee.txt": " \n", "essays/eve.zip": b"PK\x03\x04 cut"})
    shown = cli("scan", "essays", "--format", format).words.replace("`", "").replace(os.sep, "/")
    assert re.search(r"NOT COMPARED \(3\).*cy\.txt, dee\.txt and eve.* score", shown)
    assert "empty: 2" in shown and "corrupt archive: essays/eve.zip" in shown


def test_a_dry_run_shows_each_file_and_its_language():
    shown = cli("scan", EXAMPLES / "class", "--dry-run")
    assert "nothing was compared" in shown.out and shown.out.count("Python") == 8
    rows = list(csv.DictReader(io.StringIO(cli("scan", EXAMPLES / "class", "--dry-run", "--format", "csv").out)))
    assert rows[0] == {"id": "ada", "file": str(EXAMPLES / "class/ada/bookings.py"), "language": "Python"}


def test_check_says_how_much_of_the_suspect_is_covered():
    arguments = ("check", EXAMPLES / "suspect.txt", "--against", EXAMPLES / "essays")
    [coverage] = cli_json(*arguments)["coverage"]
    shown = cli(*arguments).words
    assert f"{coverage['total']:.0%} of it is found in 2 sources" in shown
    assert all(f"{share:.0%} by " in shown for _, share in coverage["sources"])


def test_csv_has_the_fixed_header_and_the_numbers_of_the_json():
    shown = cli("scan", EXAMPLES / "class", "--format", "csv").out
    assert shown.startswith("a,b,score,flagged,")
    rows = [(row["a"], row["b"], float(row["score"]), row["flagged"]) for row in csv.DictReader(io.StringIO(shown))]
    pairs = cli_json("scan", EXAMPLES / "class")["pairs"]
    assert rows == [(pair["a"], pair["b"], pair["score"], str(pair["flagged"]).lower()) for pair in pairs]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_compare_marks_the_shared_lines_on_both_sides(here, line_end):
    def lines(seed, count):
        words = essay(seed, 4 * count).split()
        return [" ".join(words[at : at + 3]) for at in range(0, 3 * count, 3)]

    shared = lines(1, 40)
    write_tree(here, {"a.txt": line_end.join(lines(2, 50) + shared), "b.txt": line_end.join(shared + lines(3, 30))})
    [passage] = cli_json("compare", "a.txt", "b.txt")["pairs"][0]["passages"]
    shown = cli("compare", "a.txt", "b.txt")
    assert f"Passage 1 of 1. Identical ({passage['bits']:,.0f} bits)" in shown.out
    assert re.search(rf"70> {re.escape(shared[19])} +│ +20> {re.escape(shared[19])}\n", shown.out)
    assert "more lines" in shown.out and " 1> " not in shown.out.partition("Passage 1")[0]
    assert max(map(cell_len, shown.out.splitlines())) <= 80


def test_compare_names_the_cell_of_a_notebook(here):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": essay(seed)} for seed in (1, 2)]
    write_tree(here, {"a.ipynb": json.dumps({"nbformat": 4, "metadata": {}, "cells": cells}), "b.txt": essay(2)})
    assert "cell 2, line" in cli("compare", "a.ipynb", "b.txt").out
    assert "cell 2, line" in cli("compare", "a.ipynb", "b.txt", "--format", "markdown").out


@pytest.fixture
def hostile(here):
    text = essay(0) + "\n::error::x\n##[error]x \x1b[2J\x9b [bold]x </script><script>alert(1)</script>\n" + essay(1)
    return write_tree(here, {f"in/{name}.txt": text for name in HOSTILE_NAMES} | {"in/\x1b[0m empty.txt": ""})


def assert_harmless(output):
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", output)
    assert "##[" not in output and not re.search(r"(?m)^\s*::", output)


@odd_names
@pytest.mark.parametrize("format", ["table", "json", "csv", "markdown"])
@pytest.mark.parametrize(
    "words",
    [
        ["scan", "in", "--threshold", "0", "-n0"],
        ["scan", "in", "--dry-run"],
        ["check", "in/::error::x.txt", "--against", "in"],
        ["compare", "in/\x1b[31mred.txt", "in/caf\udce9.txt"],
        ["matrix", "in", "--tree"],
        ["intrinsic", "in"],
    ],
)
def test_nothing_in_a_name_or_text_acts_on_a_terminal_or_a_log(hostile, words, format):
    outcome = cli(*words, "--format", format)
    assert "caf" in outcome.out
    assert_harmless(outcome.out + outcome.err)


@odd_names
def test_an_error_does_not_pass_on_a_hostile_name(hostile):
    assert_harmless(cli("scan", "x\n::error::\x1b[2J##[error]", status=2).err)


@odd_names
def test_names_survive_json_and_stay_text_in_the_table_and_in_csv(hostile):
    assert {one["id"] for one in cli_json("scan", "in")["submissions"]} == {f"{name}.txt" for name in HOSTILE_NAMES}
    assert "[bold red]x.txt" in cli("scan", "in", "-n0").out
    sheet = cli("scan", "in", "-n0", "--format", "csv").out
    assert "caf\\xe9.txt" in sheet
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(sheet), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+@"))]


@odd_names
def test_names_stay_text_in_markdown(hostile):
    page = MarkdownIt("commonmark").enable("table").render(cli("scan", "in", "-n0", "--format", "markdown").out)
    allowed = "h2 h3 p strong code table thead tbody tr th td ul li"
    assert set(re.findall(r"<(\w+)", page)) <= {*allowed.split()}
    assert "@g" not in re.sub("<code>.*?</code>", "", page)
    assert page.count("<td") == 8 * len(HOSTILE_NAMES) * (len(HOSTILE_NAMES) - 1) // 2


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", b"Jos\\xe9 \\u674e"), ("cp1252", b"Jos\xe9 \\u674e")])
def test_a_console_that_lacks_a_character_gets_it_spelt_out(here, encoding, shown):
    write_tree(here, {"José 李.txt": essay(0), "b.txt": essay(0)})
    done = spawn("compare", "José 李.txt", "b.txt", "--html", "r.html", env={"PYTHONIOENCODING": encoding})
    assert done.returncode == 0 and shown in done.stdout and b"\\u2502" not in done.stdout
    assert "José 李" in (here / "r.html").read_text("utf-8")


@odd_names
def test_the_c_locale_gives_the_same_files(here):
    write_tree(here, {"in/José 李.txt": essay(0), "in/b.txt": essay(0)})
    done = spawn("scan", "in", "--json", "--html", "c.html", env={"LC_ALL": "C"})
    assert done.stdout.decode() == cli("scan", "in", "--json", "--html", "utf8.html").out
    assert (here / "c.html").read_bytes() == (here / "utf8.html").read_bytes()


def test_every_kind_of_result_renders_in_every_format(here):
    write_tree(here, {**essays(3), "essays/copy.txt": essay(0), "kinds/x/a.txt": essay(1), "kinds/y/b.txt": essay(2)})
    cli("scan", "essays", "-o", "saved.json")
    results = {
        "copy.txt": [
            compdist.scan("essays", texts=True),
            compdist.report(["saved.json"]),
            compdist.intrinsic("essays"),
            compdist.matrix("essays"),
            compdist.classify("essays", classes="kinds"),
        ],
        "4": [compdist.index("essays")],
        "cache": [compdist.cache_info()],
    }
    for expected, kinds in results.items():
        for result in kinds:
            for format in FORMATS:
                assert expected.encode() in render(result, format), (type(result), format)
    with pytest.raises(compdist.CompdistError, match="not a result"):
        render("scan", "table")


def test_the_rows_of_a_long_listing_all_line_up(here):
    write_tree(here, essays(25))
    rows = [line for line in cli("scan", "essays", "-n0").out.splitlines() if line.endswith("ordinary")]
    assert len(rows) == 300 and len({re.sub(r"\d", "0", row) for row in rows}) == 1
