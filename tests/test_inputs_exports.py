"""Who is who in the downloads of learning platforms."""

import random
from pathlib import Path

import pytest
from samples import essay, program, zipped
from support import cli, write_tree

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
    "Canvas quiz": (
        {
            "okafor_ada": ["okafor_ada48213_question_7001_99123_a.py", "okafor_ada48213_question_7002_99124_a.py"],
            "chen_wei": ["chen_wei48215_question_7001_99125_a.py"],
        },
        {},
    ),
    "Dodona": (
        {
            "Ada Okafor": ["bookings/Ada Okafor/771.py", "hello/Ada Okafor/772.py"],
            "Wei Chen": ["hello/Wei Chen/773.py"],
        },
        {
            "info.csv": "filename,id,username,full_name,email\nbookings/Ada Okafor/771.py,1,ao,Ada Okafor,\n"
            "hello/Ada Okafor/772.py,1,ao,Ada Okafor,\nhello/Wei Chen/773.py,2,wc,Wei Chen,\n"
        },
    ),
    "ILIAS": (
        {
            "Okafor Ada": ["Lab_3/Abgaben/Okafor_Ada_aok_3001/main.py"],
            "Team 12": ["Lab_3/Abgaben/Team 12/Chen_Wei_wc_3002/a.py", "Lab_3/Abgaben/Team 12/Roth_Eli_er_3003/b.py"],
        },
        {"Lab_3/Feedback_files/to_Okafor_Ada_aok_3001/from_Chen_Wei_wc_3002/note.txt": "Good."},
    ),
    "nbgrader": (
        {"aok": ["submitted/aok/lab3/a.py", "submitted/aok/lab4/a.py"], "wchen": ["submitted/wchen/lab3/a.py"]},
        {"submitted/aok/lab3/timestamp.txt": "2026", "autograded/aok/lab3/a.py": "x", "feedback/aok/lab3/a.html": "x"},
    ),
    "PrairieLearn": (
        {
            "ada@example.edu": [
                "HW3/ada@example.edu_650000001_lists/sum_881_a.py",
                "HW3/ada@example.edu_1_q_1_2_882_b.py",
            ],
            "wei@example.edu": ["HW3/wei@example.edu_650000002_bookings_883_a.py"],
        },
        {},
    ),
    "PrairieLearn groups": (
        {name: [f"HW3/{name}_bookings_88{n}_{file}.py" for file in "ab"] for n, name in enumerate(["red", "blue"])},
        {},
    ),
    "Sakai": (
        {
            "Okafor, Ada": ["Essay/Okafor, Ada(aok)/Adjuntos de la entrega/comments.txt"],
            "Chen, Wei": ["Essay/Chen, Wei(wc)/Chen, Wei(wc)_submissionText.html"],
        },
        {
            "Essay/Okafor, Ada(aok)/timestamp.txt": "2026",
            "Essay/Okafor, Ada(aok)/comments.txt": essay(1),
            "Essay/Chen, Wei(wc)/Adjuntos al comentario/model.txt": essay(1),
            "Essay/grades.csv": "a,b",
        },
    ),
    "Sakai without folders": (
        {
            name: [f"Essay/{name}({name[:2]})_Submission attachment(s)_feedback form.py"]
            for name in ("Li, An", "Ng, Bo")
        },
        {"Essay/Li, An(Li)_comments.txt": essay(1), "Essay/Ng, Bo(Ng)_Feedback Attachment(s)_model.py": "x"},
    ),
    "Teams": (
        {
            "Ada Okafor": [f"Student Work/Submitted files/Ada Okafor/Lab 3/Version {n}/a.py" for n in (1, 2)],
            "Wei Chen": ["Student Work/Working files/Wei Chen/Lab 3/a.py"],
        },
        {"Student Work/Working files/Ada Okafor/Lab 3/a.py": "x"},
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
    assert platform.split()[0] in result.unit
    assert len(result.skipped) == len(records)
    assert not result.uncompared


def test_moodles_copies_for_each_member_are_one_submission_and_only_those():
    members = {
        "Team-1": ["Anne-Marie Roy", "Anne-Sophie Blanc", "Bo Ng"],
        "Team-2": ["Wei Chen"],
        "Red": ["Li An", "Jo Kim"],
    }
    works = {"Team-1": program(1), "Team-2": program(1), "Red": program(2) + "#"}
    names = [(team, name) for team in members for name in members[team]]
    write_tree(
        "export", {f"{t}-{name}_55{n}_assignsubmission_file_/a.py": works[t] for n, (t, name) in enumerate(names)}
    )
    write_tree("export", {"Team-3-Eli Roth_559_assignsubmission_file_/a.py": program(3) + "##"})
    result = compdist.scan("export")
    assert (len(result.submissions), result.groups) == (4, (("Team-1", "Team-2-Wei Chen"),))


def test_a_shared_first_name_with_a_hyphen_is_no_group():
    names = {"Anne-Marie Roy": 1, "Anne-Sophie Blanc": 1, "Bo Ng": 2}
    write_tree("export", {f"{name}_55{len(name)}_assignsubmission_file/a.py": program(names[name]) for name in names})
    assert compdist.scan("export").total_flagged == 1


@pytest.mark.parametrize(
    "labels", [("Submission Field", "Comments", "Files"), ("Inzendingsveld", "Opmerkingen", "Bestanden")]
)
def test_an_answer_typed_into_blackboard_is_compared_and_its_receipt_is_not(labels):
    def receipt(login, typed):
        parts = (typed, "There are no student comments for this assignment.", "\tNone.")
        return f"Name: A ({login})\r\nAssignment: Lab_3" + "".join(map("\r\n\r\n{}:\r\n{}".format, labels, parts))

    files = {BLACKBOARD.format("ada", 1, ".txt"): receipt("ada", f"<p>{essay(1)}</p>")}
    for login, seed in ("ben", 1), ("cy", 2):
        files[BLACKBOARD.format(login, 1, ".txt")] = receipt(login, "There is no student submission text data.")
        files[BLACKBOARD.format(login, 1, "_essay.txt")] = essay(seed)
    Path("export.zip").write_bytes(zipped(files))
    cli("scan", "export.zip", "-o", "result.json")
    result = compdist.report("result.json")
    assert result.groups == (("ada", "ben"),) and [len(entry.files) for entry in result.submissions] == [1, 1, 1]
    assert result.texts[result.submissions[0].files[0]].text == f"<p>{essay(1)}</p>"


def test_a_late_file_beside_an_export_joins_its_student():
    Path("export.zip").write_bytes(zipped({f"{n}_4821{len(n)}_99{len(n)}_a.py": program(n) for n in ("ada", "benny")}))
    write_tree(".", {"ada_LATE_48213_995_a.py": program(4), "cy_LATE_48219_996_a.py": program(5)})
    assert owners("export.zip", "ada_LATE_48213_995_a.py", "cy_LATE_48219_996_a.py") == {"ada": 2, "benny": 1, "cy": 1}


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
        [
            f"{day}_{20260001 + n}_{name}.py"
            for n, (day, name) in enumerate(zip(["mon_101", "thu_102"] * 2, ["jo", "kim", "lou", "max"], strict=True))
        ],
        [f"cs101_lab3_{name}_2026-10-05-23-41-07.py" for name in ("ada", "ben", "cy")],
        [f"lab3_{name}_final_2026-10-05-23-41-07.py" for name in ("ada", "ben", "cy")],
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


def test_a_file_that_was_put_among_the_folders_of_an_export_is_not_lost():
    students = ("Okafor_Ada_aokafor_3001", "Smith_Ben_bsmith_3002")
    files = {f"Submissions/{name}/main.py": program(name) for name in students}
    extra = {"Submissions/cy.py": program("cy"), "Submissions/.DS_Store": "x", "Feedback_files/a/b.txt": "good"}
    write_tree("mixed", {**files, **extra})
    result = compdist.scan("mixed", dry_run=True)
    assert sorted(one.id for one in result.submissions) == ["Okafor Ada", "Smith Ben", "cy.py"]
