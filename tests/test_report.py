"""Saved results: drawn again, cut down to a dossier, searched for recurring pairs, and anonymized."""

import copy
import csv
import json
import random
import shutil

import pytest
from material import essay, essays, program, zipped
from support import EXAMPLES, ROOT, cli, cli_json, refusal, write_tree

import compdist

FIXTURE = ROOT / "tests/fixtures/schema-1.json"
FORMATS = ("table", "json", "csv", "markdown")


@pytest.fixture
def saved(here):
    """A ring of three, a pair, two honest students and one with nothing."""
    seeds = {"ada": 11, "ben": 11, "cyril": 11, "dorota": 12, "emeka": 12, "farid": 13, "gudrun": 14}
    files = {f"class/{name}.txt": f"{essay(seed)}\n{essay(name, 40)}" for name, seed in seeds.items()}
    write_tree(here, {**files, **essays(6, folder="class"), "class/hollis.txt": ""})
    cli("scan", "class", "-o", "saved.json", "--html", "first.html")
    return here


def test_a_result_of_schema_1_still_opens(here):
    """The fixture was saved by the first release, and is never saved again."""
    result = compdist.report(FIXTURE)
    assert [(pair.a, pair.b, len(pair.passages) > 0) for pair in result.pairs if pair.flagged] == [("ada", "ben", True)]
    for format in FORMATS:
        assert "ben" in cli("report", FIXTURE, "--format", format, "--html", "r.html").out
    cli("report", FIXTURE, "--pair", "ada", "ben", "--html", "dossier.html", "--fail-on-match", status=1)


@pytest.mark.parametrize(
    "words",
    [
        "scan class -b starter",
        "check suspect.txt --against essays",
        "compare class/ada class/ben",
        "intrinsic memoir.txt",
        "matrix strains --tree",
    ],
)
def test_a_saved_result_is_drawn_exactly_as_it_first_was(tmp_path, monkeypatch, words):
    monkeypatch.chdir(EXAMPLES)
    result, first, second = (tmp_path / name for name in ("r.json", "1.html", "2.html"))
    cli(*words.split(), "-o", result, "--html", first)
    assert cli("report", result, "--html", second, "--json").out == result.read_text()
    assert first.read_bytes() == second.read_bytes()
    assert cli("report", result).out == cli(*words.split()).out


def test_files_are_found_inside_archives_and_from_another_folder(here, monkeypatch):
    inner = zipped({"build/essay.txt": essay(1)})
    write_tree(here, {"run/class.zip": zipped({"ada/work.zip": inner, "ben/essay.txt": essay(1)})})
    monkeypatch.chdir("run")
    cli("scan", "class.zip", "-o", "saved.json")
    shutil.copy("saved.json", here / "moved.json")
    monkeypatch.chdir(here)
    assert [text.text for text in compdist.report("run/saved.json").texts.values()] == [essay(1)] * 2
    assert len(compdist.report("moved.json", root="run").texts) == 2
    assert "Gone since" in cli("report", "moved.json").out


def test_a_file_that_changed_or_went_is_named_and_not_shown(saved):
    write_tree(saved, {"class/ada.txt": "Rewritten after the fact. " + essay(1)})
    (saved / "class/ben.txt").unlink()
    shown = cli("report", "saved.json", "--html", "r.html").words.replace("\\", "/")
    assert "Changed since the result was saved, and so not shown: class/ada.txt" in shown
    assert "Gone since" in shown and "class/ben.txt" in shown
    page = (saved / "r.html").read_text("utf-8")
    assert "Changed since" in page and "Rewritten after" not in page


def test_a_result_that_powershell_saved_or_that_is_piped_opens(saved):
    text = (saved / "saved.json").read_text()
    write_tree(saved, {"wide.json": text.replace("\n", "\r\n").encode("utf-16")})
    assert cli("report", "wide.json").out == cli("report", "-", stdin=text).out == cli("scan", "class").out


@pytest.mark.parametrize(
    ("choice", "members"),
    [
        (["--pair", "ben.txt", "ada.txt"], "ada ben"),
        (["--group", "1"], "ada ben cyril"),
        (["--group", "emeka.txt"], "dorota emeka"),
    ],
)
def test_a_dossier_has_the_record_and_nothing_about_anyone_else(saved, choice, members):
    outputs = [cli("report", "saved.json", *choice, "--format", format, "--html", "d.html") for format in FORMATS]
    page = (saved / "d.html").read_text("utf-8")
    everything = page + "".join(outcome.out + outcome.err for outcome in outputs)
    for entry in json.loads((saved / "saved.json").read_text())["submissions"]:
        inside = entry["id"].removesuffix(".txt") in members.split()
        assert (entry["id"] in everything) == (entry["sha256"][0] in page) == inside
    assert "hollis" not in everything and essay(13)[:40] not in everything
    assert f"compdist {compdist.__version__}" in page and "zstd" in page


@pytest.mark.parametrize(
    ("choice", "cause"),
    [("--pair ada.txt zed", "no submission 'zed'"), ("--group 9", "no group"), ("--pair ada.txt ada.txt", "different")],
)
def test_a_dossier_of_nobody_is_refused(saved, choice, cause):
    assert cause in refusal("report", "saved.json", *choice.split())


def test_pairs_that_recur_are_found_across_file_endings_and_not_in_a_rerun(here):
    for lab, ending, copier in ((1, "txt", "ben"), (2, "md", "ben"), (3, "txt", "cy")):
        seeds = {"ada": 0, "ben": 1, "cy": 2, "dee": 3, "eve": 4} | {copier: 0}
        write_tree(here, {f"{lab}/{name}.{ending}": essay(10 * lab + seed) for name, seed in seeds.items()})
        cli("scan", lab, "-o", f"{lab}.json")
    cli("scan", 3, "-n0", "-o", "again.json")
    results = ("1.json", "2.json", "3.json", "again.json")
    [pair] = cli_json("report", *results)["pairs"]
    assert (pair["a"], pair["b"], pair["times"]) == ("ada", "ben", 2)
    assert "again.json is left out" in cli("report", *results, "--html", "r.html").words
    assert "ada" not in cli("report", *results, "--anonymize").out
    assert "No pair stands out" in cli("report", "1.json", "3.json", "--fail-on-match").out
    cli("scan", 2, "--anonymize", "-o", "hidden.json")
    assert "anonymized" in refusal("report", "1.json", "hidden.json")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not a result"),
        ("[" * 100_000, "not a result"),
        ('{"schema": true}', "no schema"),
        ('{"schema": 2, "command": "scan"}', "newer compdist"),
        ('{"schema": 1, "command": "scan"}', "missing required field `version`"),
        (FIXTURE.read_text().replace('"score": 0.', '"score": 1e999, "x": 0.', 1), "pairs[0].score"),
        (FIXTURE.read_text().replace('"id": "ada"', '"id": "eve"'), "submissions"),
    ],
    ids=range(7),
)
def test_a_damaged_result_is_refused(here, content, cause):
    write_tree(here, {"r.json": content})
    assert cause in refusal("report", "r.json")


def test_a_matrix_that_lacks_its_measure_is_refused():
    damaged = cli("matrix", EXAMPLES / "strains", "--json").out.replace('"measure"', '"other"')
    assert "settings" in refusal("report", "-", stdin=damaged)


def test_a_result_with_any_value_changed_is_drawn_or_refused(here):
    chance, original = random.Random(7), json.loads(FIXTURE.read_text())
    original["pairs"] = original["pairs"][:2]
    for _ in range(60):
        holder = damaged = copy.deepcopy(original)
        while True:
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list)) or chance.random() < 0.2:
                break
            holder = holder[key]
        holder[key] = chance.choice([None, True, -1, 0, 10**9, 0.5, "", "\ud800", [], [[]], {}])
        write_tree(here, {"r.json": json.dumps(damaged)})
        outcome = cli("report", "r.json", "--root", ROOT, "--html", "r.html", status=None)
        assert outcome.status in (0, 2) and "internal error" not in outcome.err, outcome.err


SIGNATURES = """# José Núñez (NUNEZ, Jose), 48214
# Author: Pepe Unlisted
# pepe@example.org, with Ada's help
joseNunezTotal = 0
"""


@pytest.fixture
def export(here):
    files = {
        "okaforada_48213_9912345_ada-final.py": "# Ada Okafor\n" + program("ada"),
        "núñezjosé_LATE_48214_9912399_main.py": SIGNATURES + program("ben"),
        "chenwei_48215_9912400_main.py": "# Wei Chen\n" + program("chen"),
        "patelmira_48217_9912401_patel.py": "",
    }
    return write_tree(here, {"export.zip": zipped(files), "okafor-starter/bookings.py": program("gus")})


def test_anonymize_leaves_no_name_in_any_format(export):
    arguments = ("scan", "export.zip", "-b", "okafor-starter", "--anonymize")
    outcomes = [cli(*arguments, "--format", format, "--html", "r.html") for format in FORMATS]
    outcomes.append(cli(*arguments, "--dry-run"))
    everything = ((export / "r.html").read_text("utf-8") + "".join(one.out + one.err for one in outcomes)).lower()
    names = "okafor ada- ada' núñez nunez josé jose pepe unlisted chenwei chen\\n patel 48213 48214 9912345"
    assert [name for name in names.split() if name in everything] == []
    assert "student-1" in everything and "find_clashes" in everything
    assert {path.name for path in export.iterdir()} == {"export.zip", "okafor-starter", "r.html"}


def test_the_key_turns_an_anonymized_result_back(export):
    named = cli_json("scan", "export.zip", "-n0")
    hidden = cli_json("scan", "export.zip", "-n0", "--anonymize", "--key", "key.csv")
    with open("key.csv", encoding="utf-8", newline="") as stream:
        key = {row["pseudonym"]: row["original"] for row in csv.DictReader(stream)}
    for pair in hidden["pairs"]:
        for sides in (pair, *pair["files"]):
            sides.update(a=key[sides["a"]], b=key[sides["b"]])
        for span in (passage[side] for passage in pair["passages"] for side in "ab"):
            span["file"] = key[span["file"]]
    assert hidden["pairs"] == named["pairs"]
    assert [key[name] for name in hidden["uncompared"]] == named["uncompared"] != []


def test_a_name_that_is_also_a_common_word_goes_only_where_it_is_a_name(here):
    names = {"Max Print": "ada", "Jo Bell": "chen", "Al Roth": "dara"}
    write_tree(here, {f"in/{name}/p.py": f"# by {name.split()[0]}\n{program(who)}" for name, who in names.items()})
    cli("scan", "in", "--anonymize", "--html", "r.html")
    texts = (here / "r.html").read_text("utf-8").partition('id="data">')[2].partition("</script>")[0]
    assert texts.count("# by [student-") == 3 and "print(" in texts


def test_an_anonymized_dossier_keeps_the_pseudonyms_and_hides_classmates(saved):
    write_tree(saved, {"class/ada.txt": "With thanks to Gudrun.\n" + essay(11)})
    cli("scan", "class", "-o", "saved.json")
    cli("report", "saved.json", "--anonymize", "--key", "all.csv")
    cli("report", "saved.json", "--pair", "ada.txt", "ben.txt", "--anonymize", "--key", "two.csv", "--html", "d.html")
    whole, part = (set((saved / name).read_text("utf-8").splitlines()) for name in ("all.csv", "two.csv"))
    assert part < whole and len(part) == 5
    page = (saved / "d.html").read_text("utf-8")
    assert "With thanks to [student-" in page and "gudrun" not in page.lower()


def test_a_dossier_keeps_the_notices_that_name_nobody_else(saved):
    result = json.loads((saved / "saved.json").read_text())
    result["notices"] = ["This may be starter code.", "About farid.txt.", "About hollis.txt."]
    assert cli_json("report", "-", "--group", 1, stdin=json.dumps(result))["notices"] == result["notices"][:1]


def test_passages_still_mark_the_same_words_after_names_are_replaced(here):
    write_tree(here, {"in/Wolfeschlegelsteinhausen.txt": "By Wolfeschlegelsteinhausen and 李小龙.\n" + essay(1)})
    write_tree(here, {"in/李小龙.txt": essay(1)})
    cli("scan", "in", "--anonymize", "--html", "r.html")
    page = (here / "r.html").read_text("utf-8")
    data = json.loads(page.partition('id="data">')[2].partition("</script>")[0])
    [passage] = data["pairs"]["1"]["passages"]
    a, b = (data["files"][file]["text"][start:end] for file, start, end, _ in (passage["a"], passage["b"]))
    assert a == b and len(a) > 500 and "Wolfe" not in page and "小龙" not in page


@pytest.mark.parametrize(
    "words", ["matrix class --tree", "intrinsic class", "compare class/dorota.txt class/emeka.txt"]
)
def test_the_other_commands_are_anonymized_too(saved, words):
    write_tree(saved, {"class/dorota.txt": "An essay by Dorota.\n" + essay(2)})
    outcomes = [cli(*words.split(), "--anonymize", "--format", format, "--html", "r.html") for format in FORMATS]
    everything = ((saved / "r.html").read_text("utf-8") + "".join(one.out + one.err for one in outcomes)).lower()
    assert "dorota" not in everything and "hollis" not in everything and "emeka" not in everything
