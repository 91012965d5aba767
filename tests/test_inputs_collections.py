"""What counts as a submission, and which of its files count."""

import ntpath
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from samples import essay, program, zipped
from support import cli, cli_json, refusal, spawn, write_tree

import compdist
from compdist.collect import nodes

pytestmark = pytest.mark.usefixtures("here")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes or raw file names")


def read(*paths, **options):
    """The base names of each submission's files, and the reason for each skipped one."""
    result = compdist.scan(paths, dry_run=True, **options)
    files = {entry.id: [Path(path).name for path in entry.files] for entry in result.submissions}
    return files, {Path(skipped.path).name: skipped.reason for skipped in result.skipped}


def programs(*paths):
    write_tree(".", {path: program(path) for path in paths})


def test_each_entry_is_a_submission_past_wrappers_and_litter():
    programs("down/lab/ada/main.py", "down/lab/ada/util.py", "down/lab/ben.py")
    litter = ["down/.DS_Store", "down/__MACOSX/lab/._ben.py", "down/README.md", "down/Thumbs.db", "down/lab/grades.csv"]
    write_tree(".", {**dict.fromkeys(litter, "x,y"), "down/lab/cy.zip": zipped({"cy/a.py": program(3)})})
    files, skipped = read("down")
    assert files == {"ada": ["main.py", "util.py"], "ben.py": ["ben.py"], "cy.zip": ["a.py"]}
    assert set(skipped) == {".DS_Store", "Thumbs.db", "__MACOSX", "README.md", "grades.csv"}


def test_a_lone_project_is_not_taken_for_a_class():
    programs("new/ada/main.py", "new/ada/util.py")
    assert read("new")[0] == {"ada": ["main.py", "util.py"]}


@pytest.mark.parametrize(
    "inside",
    [
        ["main.py"],
        ["q1.py", "q2.py", "q3.py", "q4.py"],
        ["src/{}.py", "a{}.py", "b{}.py"],
        ["a{}.py", "b{}.py"],
        ["lab1/a.py", "lab2/a.py"],
    ],
)
@pytest.mark.parametrize("students", [["ada", "ben"], ["ada", "ben", "cy", "dee", "eli"]])
def test_a_shell_pattern_over_students_gives_students(students, inside):
    programs(*(f"class/{name}/{file.format(name)}" for name in students for file in inside))
    assert list(read(*(f"class/{name}" for name in students))[0]) == students


@pytest.mark.parametrize("entry", ["{}.py", "{}/main.py"])
def test_sections_pool_their_entries_and_colliding_ids_get_a_prefix(entry):
    members = {"A": ["ada", "ben", "cy"], "B": ["ada", "dee", "eli"]}
    programs(*(f"{day}/{entry.format(name)}" for day, names in members.items() for name in names))
    ids = [name.removesuffix(".py") for name in read("A", "B")[0]]
    assert ids == ["A/ada", "ben", "cy", "B/ada", "dee", "eli"]


@pytest.mark.parametrize("entry", ["s{number}.py", "{section}{number}/main.py"])
def test_many_small_sections_still_pool(entry):
    sections = ["course/north", "course/south", "course/west"]
    programs(*(f"{path}/{entry.format(section=path[7], number=n)}" for path in sections for n in (1, 2)))
    assert len(read(*sections)[0]) == 6


def test_namesakes_in_two_sections_are_compared():
    programs("mon/ben/a.py", "mon/cy/a.py", "thu/dee/a.py", "thu/eli/a.py")
    write_tree(".", {"mon/ada/a.py": program(0), "thu/ada/a.py": program(0)})
    assert compdist.scan(["mon", "thu"]).groups == (("mon/ada", "thu/ada"),)


def test_by_overrides_the_guess():
    programs("one/a.py", "one/b.py", "one/c.py", "two/d.py", "two/e.py", "two/deep/f.py")
    assert list(read("one", "two", by="folder")[0]) == ["one", "two"]
    assert list(read("two", by="file")[0]) == ["d.py", "deep/f.py", "e.py"]


def test_a_path_given_twice_is_one_submission():
    programs("a.py", "b.py")
    assert len(read("a.py", "./a.py", "b.py")[0]) == 2


@pytest.mark.parametrize("pattern", ["tests", "tests/", "*_test.py", "tests/*.py", "**/tests/**", "class/*/tests"])
def test_exclude(pattern):
    programs("class/ada/main.py", "class/ada/tests/a_test.py", "class/ben/main.py")
    files, skipped = read("class", exclude=[pattern])
    assert files == {"ada": ["main.py"], "ben": ["main.py"]}
    assert list(skipped.values()) == ["excluded"]


@pytest.mark.parametrize(
    "options", [{"exclude": ["*", "!*/", "!*.c"]}, {"include": ["*.c"]}, {"include": ["src/", "!*.py"]}]
)
def test_only_some_files(options):
    programs(*(f"class/ada/{path}" for path in ("src/a.c", "src/b.py", "notes.md", "node_modules/x/c.c")))
    write_tree("class", {"ben.zip": zipped({"src/d.c": program(1), "e.py": program(2)})})
    assert read("class", **options)[0] == {"ada": ["a.c"], "ben.zip": ["d.c"]}


def test_the_last_pattern_decides_and_a_folder_that_is_left_out_stays_out():
    programs(
        *(f"class/ada/{path}" for path in ("a.py", "b.py", "lib/keep.py", "doc/keep.py", "doc/c.py")), "class/ben/a.py"
    )
    assert read("class", exclude=["!b.py", "b.py", "lib/", "doc/*", "!keep.py"])[0]["ada"] == ["a.py", "keep.py"]


def test_include_asks_for_data_and_names_who_is_left_with_nothing():
    write_tree("class", {"ada/a.json": program(1), "ben.json": program(2), "cy.py": program(3)})
    result = cli_json("scan", "class", "--include", "*.json")
    assert (len(result["submissions"]), result["uncompared"], result["settings"]["include"]) == (
        2,
        ["cy.py"],
        ["*.json"],
    )
    assert compdist.matrix("class", include=["*.json"]).distances.shape == (2, 2)


def test_empty_and_generated_files_are_only_counted():
    migration = "# Generated by Django 4.2\n" + program("migration")
    for n in range(5):
        write_tree(
            f"class/s{n}", {"views.py": program(n), "__init__.py": "", "migrations/0001.py": migration[27 * (not n) :]}
        )
    outcome = cli("scan", "class")
    assert outcome.err == "" and "0001.py" not in outcome.out and "__init__" not in outcome.out


def test_a_named_latex_file_brings_its_inputs_from_below_its_folder():
    write_tree(".", {"paper/main.tex": "\\input{parts/one}\\input{../secret}", "paper/parts/one.tex": essay(1)})
    write_tree(".", {"secret.tex": essay(2), "source.txt": essay(1)})
    result = compdist.compare("paper/main.tex", "source.txt")
    assert result.pairs[0].flagged and "secret.tex" not in str(result.submissions[0].files)


def test_windows_is_given_long_paths_in_their_extended_form(monkeypatch):
    monkeypatch.setattr(nodes, "os", SimpleNamespace(name="nt", path=ntpath))
    deep = "\\".join(["folder"] * 40)
    assert nodes.system_path(f"C:\\{deep}") == f"\\\\?\\C:\\{deep}"
    assert nodes.system_path(f"//server/share/{deep}") == f"\\\\?\\UNC\\server\\share\\{deep}"
    assert nodes.system_path("C:\\short") == "C:\\short"


def test_exclude_does_not_look_above_the_collection():
    programs("tests/class/ada.py", "tests/class/ben.py")
    assert len(read("tests/class", exclude=["tests/"])[0]) == 2


LEFT_OUT = {
    "tool or system file": ".git/HEAD .idea/a.xml __pycache__/a.pyc .ipynb_checkpoints/a.ipynb ._a.py ~$a.docx",
    "third-party library": "node_modules/pad/index.js venv/lib/six.py vendor/lib.c jquery-3.7.1.js app.min.js",
    "generated file": "package-lock.json poetry.lock CMakeFiles/id.c target/generated-sources/A.java",
    "data file": "input.csv table.json",
    "binary file": "logo.png Main.class",
}


def test_what_is_nobodys_work_is_left_out_and_counted():
    programs("class/ada/main.py", "class/ben/main.py")
    programs(*(f"class/ada/{path}" for paths in LEFT_OUT.values() for path in paths.split()))
    result = compdist.scan("class", dry_run=True)
    assert [len(entry.files) for entry in result.submissions] == [1, 1]
    reasons = [skipped.reason for skipped in result.skipped]
    assert {reason: reasons.count(reason) for reason in reasons} == {k: len(v.split()) for k, v in LEFT_OUT.items()}


@pytest.mark.parametrize("folder", ["build", "dist", "target", "out", "bin", "cmake-build-debug"])
def test_work_in_a_build_folder_counts_even_beside_a_decoy(folder):
    programs("class/ada/main.py", "class/ben/decoy.py", f"class/ben/{folder}/work.py")
    assert sorted(read("class")[0]["ben"]) == ["decoy.py", "work.py"]


@pytest.mark.parametrize("place", ["node_modules/a.py", "venv/a.py", ".git/a.py", "vendor/x/a.py", "a.min.js"])
def test_a_name_cannot_hide_someones_only_work(place):
    programs("class/ada/main.py", f"class/ben/{place}", "class/ben/README.md")
    assert Path(place).name in read("class")[0]["ben"]


def test_a_generated_file_can_be_asked_for():
    write_tree("class", {"ada/a.py": program(3), "ben/a.py": "# @generated\n" + program(1), "ben/b.py": program(2)})
    assert read("class")[0]["ben"] == ["b.py"]
    assert read("class", exclude=["!a.py"])[0]["ben"] == ["a.py", "b.py"]


def test_a_real_environment_is_never_taken_for_work():
    programs("class/ada/main.py", "class/ben/venv/pyvenv.cfg", "class/ben/venv/lib/six.py")
    assert compdist.scan("class", dry_run=True).uncompared == ("ben",)


def test_a_student_may_be_called_build_or_vendor():
    programs("class/build/a.py", "class/vendor/a.py")
    assert list(read("class")[0]) == ["build", "vendor"]


def test_text_that_everyone_was_given_is_data():
    programs(*(f"class/s{n}/main.py" for n in range(5)))
    write_tree("class", {f"s{n}/words.txt": essay(0) for n in range(5)})
    assert read("class")[1] == {"words.txt": "data file"}


def test_students_left_with_nothing_are_named():
    programs("class/ada/a.py", "class/ben/a.py", "class/dee/.git/HEAD")
    write_tree("class", {"eli/a.py": " \n", "fay.py": "", "gus/photo.jpg": b"\xff\xd8"})
    Path("class/cy").mkdir()
    assert compdist.scan("class").uncompared == ("cy", "dee", "eli", "fay.py", "gus")
    assert "cy, dee, eli" in refusal("scan", "class", "--strict")


def test_an_earlier_report_is_no_student():
    programs("class/ada.py", "class/ben.py")
    cli("scan", "class", "--html", "class/report.html", "--json", "-o", "class/result.json")
    assert list(read("class")[0]) == ["ada.py", "ben.py"]


@pytest.mark.parametrize("piped", [program(1), zipped({"a/b.py": program(1)})], ids=["text", "archive"])
def test_standard_input(piped):
    write_tree(".", {"a.py": program(1)})
    assert cli_json("compare", "-", "a.py", "-l", "python", stdin=piped)["pairs"][0]["score"] == 1


@posix
def test_links_and_pipes_cost_one_file():
    programs("class/ada/main.py", "class/ben/main.py", "secret.py")
    os.symlink("../../secret.py", "class/ada/out.py")
    os.symlink("..", "class/ada/loop")
    os.mkfifo("class/ada/pipe.py")
    os.mkfifo("class/cy.py")
    reasons = {"out.py": "link, not followed", "loop": "same as another file of its submission"}
    reasons |= {"pipe.py": "not a regular file", "cy.py": "not a regular file"}
    for paths in (["class"], ["class/ada", "class/ben", "class/cy.py"]):
        assert read(*paths) == ({"ada": ["main.py"], "ben": ["main.py"]}, reasons)
    assert "nothing to compare" in refusal("compare", "class/cy.py", "secret.py")


def test_a_file_that_vanishes_ends_the_run_with_one_line(monkeypatch):
    programs("class/ada.py", "class/ben.py")
    listdir = os.listdir
    monkeypatch.setattr(os, "listdir", lambda folder: [*listdir(folder), *["gone.py"] * (folder == "class")])
    assert "gone.py changed or vanished" in refusal("scan", "class")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_that_are_not_utf8_under_the_c_locale():
    write_tree("class", {os.fsdecode(b"jos\xe9.py"): program(1), "张伟.py": program(1)})
    done = spawn("scan", "class", "--json", "--html", "report.html", env={"LC_ALL": "C"})
    assert done.returncode == 0, done.stderr
    assert b'"total_flagged": 1' in done.stdout


def test_an_oversized_file_is_not_read():
    programs("class/ada/a.py", "class/ben/a.py")
    with open("class/ada/huge.txt", "wb") as file:
        file.truncate(13 << 20)
    assert read("class")[1] == {"huge.txt": "too large"}
