"""`scan`: who is compared with whom, what is listed, and what fails a run."""

import random
import subprocess
import sys

import pytest
import synthetic
from material import CLASS, STARTER, essay, flagged, notebook, program
from support import cli, cli_json, refusal, write_tree

import compdist
from compdist import Verdict

HONEST = ("chen", "dara", "eli", "farah", "hana")


def honest_class(folder="class"):
    return {f"{folder}/{name}/bookings.py": program(name) for name in HONEST}


def test_the_example_class_has_one_copy():
    result = compdist.scan(CLASS, base=STARTER)
    assert flagged(result) == [("ada", "ben")] == [(result.pairs[0].a, result.pairs[0].b)]
    assert (result.total_pairs, result.total_flagged, len(result.pairs)) == (28, 1, 20)
    assert result.groups == (("ada", "ben"),)
    assert sum(result.histogram) == 28
    assert [entry.id for entry in result.submissions if entry.notes] == ["gus"]


@pytest.mark.parametrize("measure", ["shared", "ncd", "cdm", "fcd", "prdc"])
def test_a_cut_list_is_the_start_of_the_whole(measure):
    whole = compdist.scan(CLASS, base=STARTER, measure=measure, top=0, passages=False)
    assert len(whole.pairs) == 28
    assert compdist.scan(CLASS, base=STARTER, measure=measure, top=3, passages=False).pairs == whole.pairs[:3]


def test_starter_code_comes_last_and_no_threshold_flags_it():
    result = compdist.scan(CLASS, base=STARTER, top=0, threshold=0, passages=False)
    assert [pair.verdict for pair in result.pairs] == [Verdict.STANDS_OUT] * 21 + [Verdict.STARTER_ONLY] * 7
    assert compdist.scan(CLASS, base=STARTER, top=1, threshold=0).total_flagged == 21


def test_past_years_are_not_compared_with_each_other(here):
    old = {"old/ada/b.py": program("ada"), "old/ben/b.py": program("ben")}
    write_tree(here, {**honest_class(), "class/zoe/b.py": program("ben"), **old})
    result = compdist.scan("class", against="old", base=STARTER, top=0)
    assert sorted(flagged(result)) == [("zoe", "ada"), ("zoe", "ben")]
    assert result.total_pairs == len(result.pairs) == 15 + 6 * 2
    assert [entry.id for entry in result.submissions if entry.earlier] == ["ada", "ben"]


def test_past_years_and_starter_code_may_lie_in_the_class_folder(here):
    files = {"class/2025/ada/b.py": program("ada"), "class/2025/eve/b.py": program("chen")}
    write_tree(here, {**honest_class(), **files, "class/given/bookings.py": program("gus")})
    result = compdist.scan("class", against="class/2025", base="class/given")
    assert [entry.id for entry in result.submissions] == [*HONEST, "ada", "eve"]
    assert flagged(result) == [("chen", "eve")]
    assert "2025, given" in result.notices[0]


def test_a_repeating_student_is_not_accused_of_copying_their_own_work(here):
    write_tree(here, {**honest_class(), "old/chen/bookings.py": program("chen"), "old/ada/b.py": program("ada")})
    result = cli_json("scan", "class", "--against", "old", "--base", STARTER, "--fail-on-match")
    best = result["pairs"][0]
    assert (best["a"], best["b"], best["lead"], best["flagged"]) == ("chen", "old/chen", True, False)
    assert result["groups"] == []


def test_attempts_are_compared_with_other_students_only(here):
    def upload(login, second):
        return f"export/Lab 3_{login}_attempt_2026-10-05-23-41-0{second}_bookings.py"

    files = {upload(name, 0): program(name) for name in HONEST}
    write_tree(here, {**files, upload("ada", 1): program("ada"), upload("ada", 2): program("ben")})
    for by in (None, "file"):
        result = compdist.scan("export", base=STARTER, by=by, top=0)
        assert not [pair for pair in result.pairs if "ada" in pair.a and "ada" in pair.b]
        assert (result.total_flagged, result.total_pairs) == (0, len(result.pairs))
        assert sum(result.histogram) == result.total_pairs


def test_a_roster_names_students_spares_teams_and_lists_the_absent(here):
    roster = "login;name;team\nada;Ada Okafor;red\nben;Ben Ito;red\nzoe;Zoe Li;blue\n"
    write_tree(here, {"roster.csv": roster})
    result = compdist.scan(CLASS, base=STARTER, roster="roster.csv")
    assert [entry.id for entry in result.submissions][:2] == ["Ada Okafor", "Ben Ito"]
    assert (result.total_flagged, result.uncompared) == (0, ("Zoe Li",))


def test_code_and_prose_of_one_submission_are_both_judged(here):
    reports = {f"class/{name}/report.txt": essay(name, 400) for name in (*HONEST, "ada", "ben")}
    code = {f"class/{name}/bookings.py": program(name) for name in ("ada", "ben")}
    write_tree(here, {**honest_class(), **code, **reports, "class/eli/report.txt": essay("chen", 400)})
    result = compdist.scan("class", base=STARTER)
    files = {(pair.a, pair.b): {p.a.file.rpartition(".")[2] for p in pair.passages} for pair in result.pairs}
    assert sorted(flagged(result)) == [("ada", "ben"), ("chen", "eli")]
    assert files["ada", "ben"] == {"py"} and "txt" in files["chen", "eli"]
    assert result.total_pairs == sum(result.histogram) == 21


@pytest.mark.parametrize("base", [(), "given"])
@pytest.mark.parametrize("signed", [False, True])
def test_a_readme_that_everyone_was_given_is_no_evidence(here, base, signed):
    write_tree(here, {"given/README.md": essay("task"), "given/bookings.py": program("gus")})
    for name in ("ada", "ben", "gus", *HONEST):
        readme = essay("task") + f"Written by {name}.\n" * signed + essay("report") * (name in ("eli", "hana"))
        write_tree(here, {f"class/{name}/README.md": readme, f"class/{name}/bookings.py": program(name)})
    result = compdist.scan("class", base=base)
    assert sorted(flagged(result)) == [("ada", "ben"), ("eli", "hana")]
    assert [entry.id for entry in result.submissions if entry.notes] == ["gus"]


def test_the_instructions_of_a_notebook_are_no_evidence(here):
    for name in HONEST:
        write_tree(here, {f"class/{name}.ipynb": notebook(essay("task"), program(name))})
    assert compdist.scan("class").total_flagged == 0


def test_a_few_who_share_code_are_flagged_though_their_reports_differ(here):
    for number in range(3):
        write_tree(here, {f"class/{number}/report.txt": essay(number), f"class/{number}/a.py": program("ada")})
    assert compdist.scan("class").total_flagged == 3


def test_a_script_that_every_essay_came_with_is_no_evidence(here):
    for number in range(8):
        write_tree(here, {f"class/{number}/essay.txt": essay(number % 7), f"class/{number}/plot.py": program("ada")})
    result = compdist.scan("class")
    assert flagged(result) == [("0", "7")]
    assert not [entry.id for entry in result.submissions if entry.notes]


@pytest.mark.parametrize(("ring", "size"), [(5, 8), (4, 4)])
def test_a_ring_that_shares_code_and_report_does_not_hide_as_given(here, ring, size):
    for number, name in enumerate((["ada"] * ring + list(HONEST))[:size]):
        write_tree(here, {f"class/{number}/report.txt": essay(name), f"class/{number}/bookings.py": program(name)})
    assert compdist.scan("class", base=STARTER).groups == (tuple(map(str, range(ring))),)


def test_a_program_and_an_essay_still_make_a_pair(here):
    write_tree(here, {"class/a.py": program("ada"), "class/b.txt": essay(1)})
    (pair,) = compdist.scan("class").pairs
    assert (pair.score, pair.flagged) == (0, False)


def test_raw_bytes_are_flagged_by_a_threshold(here):
    noise = [random.Random(seed).randbytes(3000) for seed in (1, 1, 2)]
    write_tree(here, {f"class/{number}.bin": data for number, data in enumerate(noise)})
    result = compdist.scan("class", raw=True, measure="ncd", threshold=0.9, texts=True)
    assert flagged(result) == [("0.bin", "1.bin")]
    assert result.pairs[0].verdict == Verdict.STANDS_OUT


@pytest.mark.parametrize("measure", ["shared", "ncd"])
def test_a_class_of_one_team_has_no_pairs(here, measure):
    write_tree(here, {"class/ada/a.py": program("ada"), "class/ben/b.py": program("ben")})
    write_tree(here, {"roster.csv": "id,team\nada,red\nben,red\n"})
    assert cli_json("scan", "class", "--roster", "roster.csv", "--measure", measure)["pairs"] == []
    cli("scan", "class", "--roster", "roster.csv", "--fail-on-match")


def test_a_huge_ring_is_counted_and_grouped_whole_but_not_listed_whole(here):
    rng = random.Random(1)
    ring, other = synthetic.program(rng, 60), synthetic.program(rng, 60)
    synthetic.write(
        here / "class", [*[ring] * 150, other, other, *(synthetic.program(rng, 60) for _ in range(400))], ".cpp"
    )
    result = compdist.scan("class", passages=False)
    assert [len(group) for group in result.groups] == [150, 2]
    assert result.total_flagged == 150 * 149 // 2 + 1 > len(result.pairs)
    assert {name for pair in flagged(result) for name in pair} == {name for group in result.groups for name in group}


@pytest.mark.parametrize(
    "text",
    ["a,b,why\nben,ada,reviewed\n", "ben,chen,ada\n", "\ufeffB;A\r\nada/ ;./ben\r\n"],
    ids=["pairs", "team", "saved"],
)
def test_an_allowed_pair_is_shown_but_does_not_fail_the_run(here, text):
    write_tree(here, {"allow.csv": text})
    result = cli_json("scan", CLASS, "--base", STARTER, "--allow", "allow.csv", "--fail-on-match")
    assert [(pair["a"], pair["allowed"]) for pair in result["pairs"] if pair["flagged"]] == [("ada", True)]


def test_an_allow_list_excuses_no_other_pair(here):
    write_tree(here, {"allow.csv": "a,b,why\nada,chen,ben\nben,chen,\n"})
    cli("scan", CLASS, "--base", STARTER, "--allow", "allow.csv", "--fail-on-match", status=1)
    assert "absent.csv" in refusal("scan", CLASS, "--allow", "absent.csv")


def test_a_student_with_nothing_to_compare_is_named(here):
    write_tree(here, {**honest_class(), "class/ivo/main.py": " \n"})
    result = compdist.scan("class")
    assert (result.uncompared, [one.reason for one in result.skipped]) == (("ivo",), ["empty"])
    assert "ivo" in refusal("scan", "class", "--strict")


def test_a_dry_run_shows_files_and_languages_and_compares_nothing(here):
    write_tree(here, {"class/ada/a.py": program("ada"), "class/ada/b.txt": essay(1), "class/ivo/main.py": ""})
    result = compdist.scan("class", dry_run=True, strict=True)
    assert [(entry.id, entry.languages) for entry in result.submissions] == [("ada", ("Python", "prose"))]
    assert (result.pairs, result.uncompared) == ((), ("ivo",))


def test_what_cannot_be_scanned_gets_one_line(here):
    write_tree(here, {"one/a.py": program("ada"), "blank/a.py": "", "blank/b.py": "\n"})
    assert "no such" in refusal("scan", "absent")
    assert "only submission" in refusal("scan", "one")
    assert "skipped: empty" in refusal("scan", "blank")
    assert "blank" in refusal("scan", CLASS, "--against", "blank")
    assert "--base" in refusal("scan", CLASS, "--base", "blank")


def test_the_api_refuses_bad_options():
    for options in ({"measure": "cosine"}, {"top": -1}, {"threshold": 2}, {"language": "klingon"}, {"jobs": -1}):
        with pytest.raises(compdist.CompdistError):
            compdist.scan(CLASS, **options)
    with pytest.raises(TypeError, match="treshold"):
        compdist.scan(CLASS, treshold=0.5)


def test_the_api_loads_nothing_that_a_scan_does_not_need():
    script = f"""if True:
        import sys, compdist
        assert "numpy" not in sys.modules
        compdist.scan({str(CLASS)!r})
        assert not {{"scipy", "rich", "typer", "tqdm", "distributed"}} & sys.modules.keys()
    """
    subprocess.run([sys.executable, "-c", script], check=True)
