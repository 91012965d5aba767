"""Options, streams, exit statuses and output files."""

import io
import itertools
import os
import re
import stat
import subprocess
import sys
import time

import pytest
import typer
from material import essay, essays
from support import COMMAND, EXAMPLES, ROOT, cli, cli_json, refusal, spawn, write_tree

import compdist
from compdist.cli import app
from compdist.cli.main import run

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files or devices")


@pytest.fixture
def work(here):
    return write_tree(here, {**essays(4), "essays/copy.txt": essay(0)})


def test_a_match_fails_the_run_only_when_asked_and_also_when_it_is_not_listed(work):
    assert cli("scan", "essays").err == ""
    assert cli("scan", "essays", "--fail-on-match", status=1).out == cli("scan", "essays").out
    cli("scan", "essays", "--fail-on-match", "-x", "copy.txt")
    write_tree(work, {"essays/other copy.txt": essay(1), "allow.csv": "000.txt,copy.txt\n"})
    assert (
        "leaves out 1 flagged" in cli("scan", "essays", "-n1", "--allow=allow.csv", "--fail-on-match", status=1).words
    )


def test_an_allowed_pair_is_shown_and_does_not_fail(work):
    write_tree(work, {"allow.csv": "a,b,remark\ncopy.txt,000.txt,partners\n"})
    cli("scan", "essays", "--fail-on-match", status=1)
    assert "stands out, allowed" in cli("scan", "essays", "--fail-on-match", "--allow", "allow.csv").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "Missing command"),
        ("frobnicate", "frobnicate"),
        ("scan", "Missing argument 'PATH"),
        ("scan nowhere", "nowhere"),
        ("scan essays -m 3", "-m"),
        ("scan essays --top many", "valid integer"),
        ("scan essays --threshold nan", "between 0 and 1"),
        ("scan essays --format xml", "'table', 'json', 'csv', 'markdown'"),
        ("scan essays --key key.csv", "--anonymize"),
        ("scan essays -o a.html --html ./a.html", "different files"),
        ("scan essays -o missing/a.json", "does not exist"),
        ("scan essays --html essays", "folder"),
        ("check essays/000.txt", "Missing option '--against'"),
        ("compare essays/000.txt", "two paths"),
        ("report essays/000.txt", "not a result"),
    ],
)
def test_a_run_that_cannot_be_done_names_the_cause_in_one_line(work, words, cause):
    assert cause in refusal(*words.split())


@pytest.mark.parametrize("error", [ZeroDivisionError("boom"), SystemExit(1), EOFError(), MemoryError()])
def test_a_crash_never_exits_1(work, monkeypatch, error):
    def crash(*arguments, **options):
        raise error

    monkeypatch.delenv("COMPDIST_DEBUG")
    monkeypatch.setattr(compdist, "scan", crash, raising=False)
    outcome = cli("scan", "essays", "--fail-on-match", status=2)
    assert outcome.out == "" and "Traceback" not in outcome.err


def test_warnings_go_to_standard_error_unless_the_table_shows_them(work):
    write_tree(work, {"essays/blank.txt": ""})
    assert "nothing to compare for blank.txt" in cli("scan", "essays", "--json").err
    assert "nothing to compare for blank.txt" in cli("scan", "essays", "-o", "table.txt").err
    assert cli("scan", "essays", "--json", "-q").err == cli("scan", "essays").err == ""


def test_progress_shows_only_on_a_terminal_and_for_long_work(work, monkeypatch):
    def shown(watched, seconds_a_step, *options):
        screen = io.StringIO()
        screen.isatty = lambda: watched
        monkeypatch.setattr(sys, "stderr", screen)
        monkeypatch.setattr(time, "monotonic", itertools.count(step=seconds_a_step).__next__)
        assert run(["scan", "essays", "-x", "copy.txt", "-j1", "--no-cache", "-o", os.devnull, *options]) == 0
        return screen.getvalue()

    assert "%|" in shown(True, 5)
    assert shown(False, 5) == shown(True, 0) == shown(True, 5, "--quiet") == ""


@pytest.mark.parametrize(("name", "opening"), [("r.json", "{"), ("r.CSV", "a,b,"), ("r.md", "## "), ("r.txt", "Each")])
def test_the_ending_of_the_output_chooses_its_format(work, name, opening):
    assert cli("scan", "essays", "-o", name).out == ""
    assert (work / name).read_text("utf-8").startswith(opening)
    assert set(os.listdir(work)) == {"essays", name}


@pytest.mark.parametrize(
    "words",
    [
        "scan essays -o essays/000.txt",
        "scan essays --html ./essays/../essays/000.txt",
        "scan . -x 000.txt -o essays/000.txt",
        "scan essays --anonymize --key essays/000.txt",
        "check essays/copy.txt --against essays -o essays/000.txt",
        "compare essays/001.txt essays/002.txt --base essays/000.txt -o essays/000.txt",
        "compare --pairs pairs.csv -o essays/000.txt",
        "compare --pairs pairs.csv -o pairs.csv",
        "report saved.json -o saved.json",
        "report saved.json --html essays/000.txt",
        "matrix essays -o essays/000.txt",
    ],
)
def test_an_input_is_never_written_over(work, words):
    write_tree(work, {"pairs.csv": "a,b\nessays/000.txt,essays/001.txt\n"})
    cli("scan", "essays", "-o", "saved.json")
    before = {path: path.read_bytes() for path in work.rglob("*.*")}
    assert "input" in refusal(*words.split())
    assert {path: path.read_bytes() for path in work.rglob("*.*")} == before


def test_an_empty_submission_is_not_written_over_either(work):
    write_tree(work, {"essays/blank.txt": ""})
    assert "input" in refusal("scan", "essays", "-o", "essays/blank.txt")


def test_a_report_among_the_submissions_is_replaced_and_not_compared(work, monkeypatch):
    monkeypatch.chdir("essays")
    first, second = (cli_json("scan", ".", "--html", "report.html") for _ in range(2))
    assert first["pairs"] == second["pairs"] and second["uncompared"] == []


@posix
def test_links_to_inputs_are_refused_and_devices_are_written_to(work):
    os.link("essays/000.txt", "hard.json")
    os.symlink("essays/000.txt", "soft.json")
    assert "input" in refusal("scan", "essays", "-o", "hard.json")
    assert "input" in refusal("scan", "essays", "-o", "soft.json")
    cli("scan", "essays", "-o", os.devnull, "--html", os.devnull)
    assert stat.S_ISCHR(os.stat(os.devnull).st_mode)


@posix
def test_a_replaced_file_stays_private_and_the_key_is_always_private(work):
    write_tree(work, {"r.json": "old", "key.csv": "old"})
    os.chmod("r.json", 0o600)
    cli("scan", "essays", "-o", "r.json", "--anonymize", "--key", "key.csv")
    assert [stat.S_IMODE(os.stat(name).st_mode) for name in ("r.json", "key.csv")] == [0o600, 0o600]


@pytest.mark.parametrize(("error", "status"), [(OSError(28, "No space left on device"), 2), (KeyboardInterrupt(), 130)])
def test_no_file_is_replaced_unless_all_are_written(work, monkeypatch, error, status):
    write_tree(work, {"r.json": "old", "r.html": "old"})
    calls = iter([False, True])

    def sync(descriptor):
        if next(calls):
            raise error

    monkeypatch.setattr(os, "fsync", sync)
    cli("scan", "essays", "-o", "r.json", "--html", "r.html", status=status)
    assert {path.name: path.read_text() for path in work.iterdir() if path.is_file()} == {
        "r.json": "old",
        "r.html": "old",
    }


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("words", ["scan essays --fail-on-match", "--help"])
def test_no_room_on_standard_output_is_one_line(work, words):
    with open("/dev/full", "wb") as full:
        done = spawn(*words.split(), stdout=full)
    assert done.returncode == 2
    assert done.stderr.count(b"\n") == 1 and b"No space left" in done.stderr


@posix
@pytest.mark.parametrize("words", ["scan essays --fail-on-match", "--help", "--version"])
def test_a_pipe_that_nobody_reads_ends_quietly(work, words):
    reader, writer = os.pipe()
    os.close(reader)
    done = spawn(*words.split(), stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_where_the_shell_does_not_expand_patterns_only_paths_are_expanded(work, monkeypatch):
    monkeypatch.chdir("essays")
    result = cli_json("scan", "0*.txt", "-x", "*1.txt")
    assert [one["id"] for one in result["submissions"]] == ["000.txt", "002.txt", "003.txt"]
    assert result["settings"]["exclude"] == ["*1.txt"]


def test_config_gives_defaults_with_paths_relative_to_itself(work):
    settings = (
        'top = 2\nmeasure = "ncd"\nbase = "task.txt"\ntree = true\njson = true\n[scan]\ntop = 3\nexclude = ["003.*"]'
    )
    write_tree(work, {"course/c.toml": settings.encode("utf-16"), "course/task.txt": essay(50)})
    used = cli("scan", "essays", "--config", "course/c.toml").json["settings"]
    assert (used["top"], used["measure"], used["exclude"]) == (3, "ncd", ["003.*"])
    assert used["base"] == [os.path.join("course", "task.txt")]
    typed = cli("scan", "essays", "-n", "1", "--config", "course/c.toml", "--format", "csv")
    assert len(typed.out.splitlines()) == 2


def test_config_and_the_allow_list_are_never_found_by_searching(work):
    files = dict.fromkeys(["compdist.toml", ".compdist.toml"], 'exclude = ["copy.txt"]')
    write_tree(work, {**files, "pyproject.toml": '[tool.compdist]\nexclude = ["*"]', "allow.csv": "000.txt,copy.txt"})
    cli("scan", "essays", "--fail-on-match", status=1)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("treshold = 0.5", "treshold"),
        ("[scan]\ntree = true", "tree"),
        ("[sacn]\ntop = 1", "sacn"),
        ("top = [1, 2]", "one value"),
        ("top = 1.5", "valid integer"),
        ('strict = "no"', "true or false"),
        ("top =", "not valid TOML"),
    ],
)
def test_a_faulty_config_is_refused(work, settings, cause):
    write_tree(work, {"c.toml": settings})
    assert cause in refusal("scan", "essays", "--config", "c.toml")


@pytest.mark.parametrize(
    ("typed", "offered"), [("ch", ["check"]), ("scan --thr", ["--threshold"]), ("scan --measure n", ["ncd"])]
)
def test_the_shell_completes_commands_options_and_values(monkeypatch, typed, offered):
    monkeypatch.setenv("_COMPDIST_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"compdist {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert cli().out.split() == offered


def test_the_reference_names_every_command_and_option_and_no_other():
    def commands(command):
        yield command
        for inner in getattr(command, "commands", {}).values():
            yield from commands(inner)

    every = list(commands(typer.main.get_command(app.build())))
    real = {name for one in every for option in one.params for name in (*option.opts, *option.secondary_opts)}
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    assert set(re.findall(r"`(--?[a-z][\w-]*)", page)) == {name for name in real if name[0] == "-"} | {"-h", "--help"}
    assert all(f"`compdist {name}" in page for name in app.COMMANDS)


@pytest.mark.parametrize(
    ("words", "unloaded"),
    [(["--help"], "numpy rich pydantic"), (["scan", EXAMPLES / "class", "--json"], "rich scipy jinja2 tqdm")],
)
def test_a_run_loads_only_what_it_needs(words, unloaded):
    done = subprocess.run([COMMAND[0], "-X", "importtime", *COMMAND[1:], *words], capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "typer" in loaded
    assert not loaded & set(unloaded.split())
