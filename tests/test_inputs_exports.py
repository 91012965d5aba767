"""Who is who in the downloads of learning platforms, and in a roster."""

import random
from pathlib import Path

import pytest
from samples import essay, program, zipped
from support import cli, refusal, write_tree

import compdist

pytestmark = pytest.mark.usefixtures("here")

BLACKBOARD = "Lab_3_{}_poging_2026-10-0{}-23-41-07{}"
METADATA = """---
submission_287001122:
  :submitters:
  - :name: Ada Okafor
    :sid: '007'
    :email: ada@example.edu
  - :name: "Jos\\xE9 N\\xFA\\xF1ez"
    :sid:
    :email: jose@example.edu
  :created_at: 2026-10-05 23:41:07.000000000 Z
  :results: !ruby/hash:Results
    output: |-
      :submitters:
submission_287001123:
  :submitters:
  - :name: Wei Chen
  :score: 1.0
"""
# For each platform: the entries of each id, then what is nobody's work.
EXPORTS = {
    "Canvas": (
        {
            "okaforada": ["okaforada_48213_9912345_main.py", "okaforada_48213_9912346_2026_10_lab-1.py"],
            "núñezjosé": ["núñezjosé_LATE_48214_9912399_main-1.py"],
            "chenwei (48215)": ["chenwei_48215_9912400_main.py"],
            "chenwei (48216)": ["chenwei_48216_text.html"],
            "group_2": ["group_2_48217_9912410_main.py"],
            "anon_aB3xZ": ["anon_aB3xZ_9912401_essay.txt"],
            "anon_k9Qw2": ["LATE_anon_k9Qw2_9912402_essay.txt"],
        },
        {"okaforada_48213_9912347_package-lock.json": "{}"},
    ),
    "Moodle": (
        {
            "Ada Okafor (551201)": [
                "Ada Okafor_551201_assignsubmission_file/src/main.py",
                "Ada Okafor_551201_assignsubmission_onlinetext/onlinetext.html",
            ],
            "Ada Okafor (551202)": ["Ada Okafor_551202_assignsubmission_file_/main.py"],
            "Wei Chen": ["Wei Chen_551203_assignsubmission_file_a.py", "Wei Chen_551203_assignsubmission_file_b.py"],
            "Default group": ["Default group_assignsubmission_file/main.py"],
        },
        {"__MACOSX/._Wei Chen_551203_assignsubmission_file_a.py": "x"},
    ),
    "Blackboard": (
        {
            "a_okafor": [BLACKBOARD.format("a_okafor", 5, "_main.py"), BLACKBOARD.format("a_okafor", 6, "_main.py")],
            "wchen": [BLACKBOARD.format("wchen", 5, "_notes.txt")],
        },
        {BLACKBOARD.format("wchen", 5, ".txt"): "Name: Wei Chen (wchen)\nAssignment: Lab_3\n"},
    ),
    "Brightspace": (
        {
            "Ada Okafor-Li": [
                "104233-88120 - Ada Okafor-Li - Oct 5, 2026 1141 PM/main.py",
                "104233-88120 - Ada Okafor-Li - Oct 6, 2026 802 AM - my - main.py",
            ],
            "104236": ["104236-88120 -  - main.py"],
            "Wei Chen (104234-88120)": ["104234-88120 - Wei Chen - Oct 5, 2026 1141 PM/main.py"],
            "Wei Chen (104235-88120)": ["104235-88120 - Wei Chen - Oct 5, 2026 1141 PM/index.html"],
        },
        {"index.html": "<p>Submissions</p>"},
    ),
    "Gradescope": (
        {
            "Ada Okafor and José Núñez": ["assignment_4412345_export/submission_287001122/main.py"],
            "Wei Chen": ["assignment_4412345_export/submission_287001123/main.py"],
        },
        {"assignment_4412345_export/submission_metadata.yml": METADATA},
    ),
    "cloned": (
        {"ada-ok": ["lab-3-submissions/lab-3-ada-ok/a.py"], "ada2": ["lab-3-submissions/lab-3-ada2/a.py"]},
        {"lab-3-submissions/lab-3-ada2/.git/HEAD": "ref", "lab-3-submissions/lab-3-ada2/.github/ci.yml": "on: push"},
    ),
}


def owners(*paths, **options):
    result = compdist.scan(paths, dry_run=True, **options)
    return {entry.id: len(entry.files) for entry in result.submissions}


@pytest.mark.parametrize("form", ["folder", "zip", "pattern"])
@pytest.mark.parametrize("platform", EXPORTS)
def test_an_export_is_grouped_by_student(platform, form):
    students, records = EXPORTS[platform]
    files = {path: program(path) for paths in students.values() for path in paths} | records
    write_tree(".", {"export.zip": zipped(files)})
    root = write_tree("export", files)
    if len(entries := list(root.iterdir())) == 1:
        entries = list(entries[0].iterdir())
    result = compdist.scan({"folder": root, "zip": "export.zip", "pattern": sorted(entries)}[form], dry_run=True)
    assert {entry.id: len(entry.files) for entry in result.submissions} == {k: len(v) for k, v in students.items()}
    assert platform in result.unit
    assert len(result.skipped) == len(records)
    assert not result.uncompared


def test_blind_marking_keeps_participants_apart():
    write_tree("export", {f"Teilnehmer_{n}_assignsubmission_file/a.py": program(0) for n in (551, 552)})
    assert compdist.scan("export").groups == (("Teilnehmer (551)", "Teilnehmer (552)"),)


def test_by_file_does_not_compare_a_students_files_with_each_other():
    seeds = {"ada_481_991_a.py": program(1), "ada_481_992_b.py": program(1) + "#", "ben_482_993_a.py": program(2)}
    result = compdist.scan(write_tree("export", seeds), by="file")
    assert (len(result.submissions), result.total_flagged) == (3, 0)


def test_a_link_is_no_work_and_its_student_is_named():
    write_tree("export", {"ada_481_991_a.py": program(1), "ben_482_992_a.py": program(2), "cy_483_link.html": "<a>x"})
    write_tree("export", {"dee_484_994_poetry.lock": "x"})
    result = compdist.scan("export")
    assert result.uncompared == ("cy", "dee")
    assert result.skipped[0].reason == "only a web address"


@pytest.mark.parametrize(
    "names",
    [
        ["Report.txt", "Report(1).txt", "Report(2).txt"],
        ["lab_2026_10_ada.py", "lab_2026_11_ben.py", "lab_2026_12_cy.py"],
        ["hw_1_1001_ada.py", "hw_1_1002_ben.py", "hw_2_1003_cy.py"],
        ["cs_101_5550001_ada.py", "cs_101_5550002_ben.py", "cs_102_5550003_cy.py"],
        ["ada_2026_10_a.py", "ben_2026_10_a.py", "cy_2026_11_a.py"],
    ],
)
def test_names_that_only_resemble_an_export_merge_nobody(names):
    write_tree("class", {name: program(name) for name in names})
    assert owners("class") == dict.fromkeys(names, 1)


@pytest.mark.parametrize(
    "inside",
    [["submission_metadata.yml", "a.py"], ["submission_metadata.yml/a.py"], ["x_481_991_a.py", "y_482_992_b.py"]],
)
def test_a_student_cannot_pose_as_an_export(inside):
    write_tree("class", {path: program(path) for path in ["ben/a.py", *(f"ada/{name}" for name in inside)]})
    assert owners("class") == {"ada": len(inside), "ben": 1}


def test_attempts_are_compared_with_others_and_never_with_each_other():
    attempts = {("ada", 1): 1, ("ada", 2): 1, ("ben", 1): 2, ("ben", 2): 3, ("cy", 1): 2, ("dee", 1): 4}
    write_tree("export", {BLACKBOARD.format(*key, "_a.py"): program(seed) for key, seed in attempts.items()})
    assert compdist.scan("export").groups == (("ben", "cy"),)


def test_the_exports_of_two_sections_pool_also_from_one_folder():
    for section, names in {"a": ["ada", "ben"], "b": ["cy", "dee"]}.items():
        files = {f"{name}_{4800 + ord(name[0])}_{9900 + ord(name[0])}_a.py": program(name) for name in names}
        write_tree("course", {f"{section}.zip": zipped(files)})
    assert list(owners("course")) == list(owners("course/a.zip", "course/b.zip")) == ["ada", "ben", "cy", "dee"]


@pytest.mark.parametrize(
    ("now", "then", "own"),
    [
        ("okaforada_48213_9912345_a.py", "okaforada_48213_7712345_a.py", True),
        ("okaforada_48213_9912345_a.py", "okaforada_31999_7712345_a.py", False),
        ("Ada Okafor_551_assignsubmission_file/a.py", "Ada Okafor_317_assignsubmission_file/a.py", "lead"),
        ("Group 1_551_assignsubmission_file/a.py", "Group 1_317_assignsubmission_file/a.py", False),
        (BLACKBOARD.format("ada", 1, "_a.py"), BLACKBOARD.format("ada", 2, "_a.py"), True),
        ("ada/a.py", "ada/a.py", "lead"),
        ("student1/a.py", "student1/a.py", False),
    ],
)
def test_a_students_own_earlier_work_is_not_a_copy(now, then, own):
    def classmate(path, number):
        other = path.replace("ada", "ben").replace("Ada", "Ben").replace("1", number).replace("7", number)
        return {other: program(number)}

    write_tree("now", {now: program(0)} | classmate(now, "8"))
    write_tree("then", {then: program(0)} | classmate(then, "6"))
    best = compdist.scan("now", against="then").pairs
    best = max(best, key=lambda pair: pair.score)
    assert (best.verdict, best.lead) == {
        True: ("own earlier work", False),
        False: ("stands out", False),
        "lead": ("ordinary", True),
    }[own]


def test_any_names_lose_no_file():
    pieces = [
        "_",
        "_",
        "LATE",
        "anon",
        "48213",
        "1",
        "ada",
        " - ",
        "-",
        "_assignsubmission_file",
        "2026-10-05-23-41-07",
    ]
    rng = random.Random(0)
    for _ in range(40):
        names = {"".join(rng.choices(pieces, k=rng.randint(1, 9))) + ".py" for _ in range(rng.randint(1, 4))}
        Path("export.zip").write_bytes(zipped({name: essay(name, 1) for name in names}))
        result = compdist.scan("export.zip", dry_run=True, no_cache=True)
        assert sum(len(entry.files) for entry in result.submissions) + len(result.skipped) == len(names)


ROSTERS = {
    "pasted": "```csv\nid,name,team\n48213,Ada Okafor,Red\n48214,José Núñez,red.\n"
    "48215,Wei Chen,\n48216,Mira Patel,\n```\n",
    "semicolons": "Lab 3;;\r\n;;\r\nStudent ID;Full name;Team\r\n48213,0;Ada Okafor;Red\r\n48.214;José Núñez;Red\r\n"
    "048215 ; Wei Chen ;-\r\n48216;Mira Patel;-\r\n;;\r\n",
    "by name": "Surname\tFirst name\tGroup\nOkafor\tAda\tRed\nNúñez\tJosé\tRed\nChen\tWei\t\nPatel\tMira\t\n",
    "gradebook": "sep=,\nStudent,ID,SIS Login ID,Team\n    Points Possible,,,\nAda Okafor,48213,ao,Red\n"
    'José Núñez,48214,jn,Red\nWei Chen,="48215",wc,\nMira Patel,48216,mp,\n"Student, Test",1,t,\n',
}


@pytest.fixture
def canvas():
    entries = ["okaforada_48213_991_a.py", "núñezjosé_48214_992_a.py", "chenwei_48215_993_a.py", "kimjo_48299_994_a.py"]
    return write_tree("export", dict(zip(entries, map(program, [1, 1, 2, 3]), strict=True)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("roster", ROSTERS)
def test_a_roster_gives_names_and_teams_and_says_who_is_missing(canvas, roster, encoding):
    Path("roster.csv").write_bytes(ROSTERS[roster].encode(encoding))
    result = compdist.scan(canvas, roster="roster.csv")
    assert {entry.id for entry in result.submissions} == {"Ada Okafor", "José Núñez", "Wei Chen", "kimjo"}
    assert result.uncompared == ("Mira Patel",)
    assert result.total_flagged == 0


def test_a_roster_names_plain_entries_and_shows_on_screen():
    write_tree(".", {"class/s01.py": program(1), "class/s02/a.py": program(1)})
    Path("roster.csv").write_bytes("Login,Name\nS01,Zoë Lefèvre\ns02,Ben\ns03,Cy Adeyemi\n".encode("cp1252"))
    words = cli("scan", "class", "--roster", "roster.csv").words
    assert "Zoë Lefèvre" in words and "Cy Adeyemi" in words
    assert "read as windows-1252, a guess" in words


def test_a_large_group_is_no_team(canvas):
    Path("roster.csv").write_text("id,group\n" + "".join(f"{48213 + n},Monday\n" for n in range(20)))
    result = compdist.scan(canvas, roster="roster.csv")
    assert result.total_flagged == 1
    assert any("not taken for teams" in notice for notice in result.notices)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("48213,Ada\n", "needs a header"),
        ("id,name\n", "lists no students"),
        ("id,name\n4.8E+11,Ada\n", "rounded the id 4.8E+11"),
        ("id,name\n48213,Okafor, Ada\n1,Ben\n", "more cells than the header"),
        (zipped({"xl/workbook.xml": ""}), "save it as CSV"),
    ],
    ids=["header", "empty", "rounded", "comma", "workbook"],
)
def test_a_bad_roster_is_refused_with_its_cause(canvas, content, cause):
    write_tree(".", {"roster.csv": content})
    assert cause in refusal("scan", canvas, "--roster", "roster.csv")
