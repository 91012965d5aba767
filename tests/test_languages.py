"""What each language could hide a copy with, and what must not accuse anyone."""

import json
import random
import re
from itertools import pairwise

import pytest
from material import essay, notebook
from programs import MORE_SYNTAX, SYNTAX, WORDS, program, text
from samples import zipped
from support import refusal, write_tree

import compdist

pytestmark = pytest.mark.usefixtures("here")


def scan(files, **options):
    return compdist.scan(write_tree("class", files), **options)


def flagged(result):
    return {
        "+".join(sorted(re.match(r"[a-z]+\d*", name)[0] for name in (pair.a, pair.b)))
        for pair in result.pairs
        if pair.flagged
    }


def languages(files, **options):
    return [name for entry in scan(files, dry_run=True, **options).submissions for name in entry.languages]


def distance(suffix, first, second):
    """FCD is 0 if and only if the tokens are of the same kinds, in the same order."""
    write_tree(".", {f"a{suffix}": first, f"b{suffix}": second})
    return compdist.compare(f"a{suffix}", f"b{suffix}").pairs[0].fcd


def class_of(make, suffix, copy, size=6):
    """`make` gives the work of a seed."""
    return {f"s{seed}{suffix}": make(seed) for seed in range(size)} | {f"copy{suffix}": copy}


# How each assembler writes a register, a number, a load and a comment.
ASSEMBLERS = {
    "MIPS": ("$t{}", "{}", "lw {}, {}({})", "#{}"),
    "RISC-V": ("a{}", "{}", "lw {}, {}({})", "# {}"),
    "ARM": ("r{}", "#{}", "ldr {0}, [{2}, #{1}]", "@ {}"),
    "AArch64": ("x{}", "#{}", "ldr {0}, [{2}, #{1}]", "// {}"),
    "NASM": ("r1{}", "{}", "mov {0}, [{2} + {1}]", "; {}"),
    "GAS": ("%r1{}", "${}", "movq {1}({2}), {0}", "/* {} */"),
}


def assembly(seed, dialect, disguised=False):
    register, number, load, comment = ASSEMBLERS[dialect]
    rng, order = random.Random(seed), range(8)[:: -1 if disguised else 1]
    label, lines = "part{}" if disguised else "L{}", []
    for at in range(70):
        a, b, c = (register.format(rng.choice(order)) for _ in range(3))
        operation, value, target = rng.choice(["add", "sub", "xor", "mul"]), rng.randrange(40), rng.randrange(7)
        forms = [f"{operation} {a}, {b}, {c}", f"{operation} {a}, {number.format(value)}", load.format(a, value, b)]
        line = rng.choice([*forms, f"bne {a}, {b}, {label.format(target)}"])
        start = f"{label.format(at // 10)}:" * (at % 10 == 0)
        if disguised:
            lines.append(
                f"{start}\n\t{line.upper().replace(',', ' ,')} {comment.format(f'''it's {WORDS[at % 9]}, 2''')}"
            )
        else:
            lines.append(f"{start} {line}")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("dialect", ASSEMBLERS)
def test_assembly_survives_other_registers_labels_case_and_comments(dialect):
    copy = assembly(0, dialect, disguised=True)
    assert distance(".s", assembly(0, dialect), copy) == 0
    assert flagged(scan(class_of(lambda seed: assembly(seed, dialect), ".s", copy))) == {"copy+s0"}


def test_other_instructions_are_another_program():
    other = re.sub(r"\b(add|sub|xor|mul|lw|bne)\b", lambda name: name[0][::-1], assembly(0, "MIPS"))
    assert distance(".asm", assembly(0, "MIPS"), other) > 0.3


def test_assembly_needs_no_commas_and_no_colons():
    source = assembly(1, "RISC-V")
    assert distance(".s", source, source.replace(",", "")) == 0
    bare = source.replace(":", "")
    assert distance(".s", bare, bare.replace("L", "part")) == 0


def hack(seed, name="v"):
    rng = random.Random(seed)
    steps = ["D=M", "M=D", "D=D+M", "M=M-1", "D=D-A", "D;JGT", "0;JMP", "AM=M+1", "D=!D"]
    return "".join(f"@{rng.choice([name, ''])}{rng.randrange(9)}\n{rng.choice(steps)}\n" for _ in range(70))


def chip(seed, name="wire"):
    rng = random.Random(seed)
    parts = (
        f"{rng.choice(['And', 'Or', 'Mux', 'Xor'])}(a={name}{rng.randrange(at)}, b={name}{rng.randrange(at)}"
        f"{rng.choice(['', '[0]', '[1..3]'])}, out={name}{at});\n"
        for at in range(1, 40)
    )
    return f"CHIP Unit {{\nIN {name}0;\nOUT out;\nPARTS:\n{''.join(parts)}}}\n"


def scheme(seed, name="item", brackets="()"):
    rng = random.Random(seed)

    def term(depth):
        if depth == 0 or rng.random() < 0.2:
            return rng.choice([f"{name}-a", f"{name}-b?", f"*{name}*", "'()", str(rng.randrange(9))])
        head, count = rng.choice([("car", 1), ("cdr", 1), ("cons", 2), ("if", 3), ("+", 2), (f"{name}->list", 2)])
        return f"{brackets[0]}{head} {' '.join(term(depth - 1) for _ in range(count))}{brackets[1]}"

    return "".join(f"(define ({name}{at}! {name}-a {name}-b?)\n  {term(4)})\n" for at in range(6))


@pytest.mark.parametrize(
    ("suffix", "make", "copy"),
    [
        (".asm", hack, hack(0, "other.name").replace("\n", " // it's next\n")),
        (".hdl", chip, chip(0, "pin").replace("=", " = ")),
        (".scm", scheme, scheme(0, "my-thing", "[]").upper().replace("\n", ' ; a "note\n')),
    ],
    ids=["Hack", "HDL", "Scheme"],
)
def test_a_renamed_copy_is_found(suffix, make, copy):
    assert distance(suffix, make(0), copy) == 0
    assert flagged(scan(class_of(make, suffix, copy))) == {"copy+s0"}


@pytest.mark.parametrize("language", MORE_SYNTAX)
def test_a_reordered_copy_is_found(language):
    copy = text(program(0), language, rename=True, comment=True, reorder=True)
    works = class_of(lambda seed: text(program(seed), language), MORE_SYNTAX[language].suffix, copy)
    assert flagged(scan(works)) == {"copy+s0"}


@pytest.mark.parametrize(
    ("language", "suffix"),
    [("VHDL", ".vhd"), ("Pascal", ".pas"), ("Fortran", ".f90"), ("SQL", ".sql"), ("VHDL", ".adb")],
)
def test_letter_case_changes_nothing(language, suffix):
    source = text(program(0), language)
    write_tree(".", {f"a{suffix}": source, f"b{suffix}": source.upper()})
    assert compdist.compare(f"a{suffix}", f"b{suffix}").pairs[0].score == 1


def test_content_chooses_among_languages_that_share_a_suffix_and_comments_do_not():
    files = {
        "a.pl": "# fact(a).\n# rule(X) :- fact(X).\n" * 30 + text(program(0), "Perl"),
        "b.pl": "% my $x = 1;\n" * 9 + "parent(ann, bob).\nchild(X, Y) :- parent(Y, X).\n",
        "c.m": text(program(1), "MATLAB"),
        "d.m": text(program(2), "Objective-C"),
        "e.v": text(program(3), "Verilog"),
        "f.v": "Lemma same : forall n : nat, n = n.\nProof.\n  reflexivity.\nQed.\n",
        "g.asm": assembly(0, "ARM", disguised=True),
        "h.asm": hack(0).replace("\n", " \r"),
        "i": "#!/usr/bin/env bash\nls -l\n",
    }
    assert languages(files) == [
        "Perl",
        "Prolog",
        "MATLAB",
        "Objective-C",
        "Verilog",
        "Coq",
        "Assembly",
        "Hack",
        "Shell",
    ]


@pytest.mark.parametrize(
    ("language", "before", "after"),
    [
        ("C++", 'auto s = R"pic(\n /* )" \n)pic";', 'auto t = R"(*/)";'),
        ("C++", "int n = 1'000; /* it's\n a \"big one */", ""),
        ("Rust", 'let s = r"C:\\"; let t = "/*";', 'let u = "*/";'),
        ("Rust", 'let s = r##"a "# /* b"##;', 'let u = "*/";'),
        ("Rust", 'let s = "a\n /* b";', 'let u = "c\n */";'),
        ("PHP", "<?php $s = 'a\n /* b'; ?>", "$t = 'c\n */';"),
        ("PHP", "<?php $s = <<<END\n it's /* \nEND;\n?>", "$t = '*/';"),
        ("PHP", "<?php $s = <<<END\n<?xml ?>\nEND;\n$t = 'a\n?>'; // it's ?>", ""),
        ("PHP", "<p>It's /* here</p>", "?><p>and it's */ there</p>"),
        ("Pascal", "(* it's { *)", "(* } *)"),
        ("R", 's <- "a\n it\'s"', "t <- 'b'"),
        ("JavaScript", "let s = <p>It's `here</p>;", "let t = <p>and `there</p>;"),
        ("Shell", "cat <<END\nit's\nEND", "echo ' '"),
    ],
)
def test_an_odd_literal_hides_no_code(language, before, after):
    suffix = (SYNTAX | MORE_SYNTAX)[language].suffix
    first, renamed, other = (
        f"{before}\n{text(program(seed), language, rename=rename)}\n{after}\n"
        for seed, rename in ((0, False), (0, True), (1, False))
    )
    assert distance(suffix, first, renamed) == 0
    assert distance(suffix, first, other) > 0.3
    assert flagged(scan({f"a{suffix}": first, f"b{suffix}": renamed, f"c{suffix}": other})) == {"a+b"}


@pytest.mark.parametrize(
    ("suffix", "string"),
    [
        (".py", 'print(f"a {{b}} {%s:.2f} c")'),
        (".py", "print(f'''a\n{%s} c''')"),
        (".js", "say(`a ${on ? `b ${%s}` : ''} c`)"),
        (".kt", 'println("a $b ${%s} c")'),
        (".cs", 'Say($"a {%s} c");'),
        (".swift", 'print("a \\(%s) c")'),
        (".sh", 'echo "a $(( %s )) c"'),
    ],
)
def test_the_code_inside_a_string_is_compared(suffix, string):
    def work(seed, rename=False):
        values = re.findall(r"= (.*)", text(program(seed, 6), "Python", rename=rename))
        return "".join(f"{string % value}\n" for value in values)

    assert distance(suffix, work(0), work(0, rename=True)) == 0
    assert flagged(scan(class_of(work, suffix, work(0, rename=True)))) == {"copy+s0"}


def python(seed, **disguise):
    return text(program(seed), "Python", **disguise)


HIDING_PLACES = {
    "long string": lambda code: {"main.py": f'exec("""\n{code}""")\n'},
    "docstring": lambda code: {"main.py": f'"""\n{code}"""\nexec(__doc__)\n'},
    "escaped string": lambda code: {"main.py": f"source = {code!r}\nexec(source)\n"},
    "joined strings": lambda code: {"main.py": f"exec(''.join({code.splitlines(keepends=True)!r}))\n"},
    "text": lambda code: {"impl.txt": code},
    "markdown": lambda code: {"impl.md": code},
    "listing": lambda code: {"impl.txt": f"{essay(1, 2000)}\n{code}\n{essay(2)}"},
    "bare listing in markdown": lambda code: {"impl.md": f"{essay(1, 2000)}\n{code}\n{essay(2)}"},
    "text cell": lambda code: {"main.ipynb": notebook(code, "pass")},
    "unknown suffix": lambda code: {"impl.bak": code},
}


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_a_program_is_compared_as_code_wherever_it_is(place):
    works = {f"s{seed}/main.py": python(seed) for seed in range(6)}
    works |= {f"copy/{name}": content for name, content in HIDING_PLACES[place](python(0, rename=True)).items()}
    result = scan(works)
    assert flagged(result) == {"copy+s0"}
    assert result.pairs[0].detector == "code"


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("copy.R", "%s"),
        ("copy.s", "%s"),
        ("copy.rb", "%s"),
        ("copy.py", python(9).replace("%", "%%") + "\nIt's here: %s"),
        ("copy.txt", "%s\n" + python(9).replace("%", "%%")[:600]),
        ("copy.md", "Title\n\n```python\n%s```\n"),
    ],
)
def test_an_essay_is_compared_as_prose_wherever_it_is(name, form):
    works = {f"s{seed}.txt": essay(seed, 400) for seed in range(6)}
    assert flagged(scan(works | {name: form % essay(0, 400)})) == {"copy+s0"}


def test_long_comments_and_messages_are_no_prose():
    source = f'/*\n{essay(0, 400)}*/\nchar *help = "{essay(1).replace(chr(10), " ")}";\n{text(program(0, 1))}'
    assert languages({"a.c": source, "b.c": source.partition("char *")[0]}) == ["C", "C"]


def test_the_files_of_an_unknown_suffix_are_read_alike_and_so_is_the_base():
    def unit(seed, **disguise):
        return text(program(seed), "C", **disguise).replace("int ", "wide ")

    given = f"/* {essay(0, 400)} */\n{text(program('given'), 'JavaScript')}"
    works = {f"s{seed}.unit": given * (seed < 2) + unit(seed) for seed in range(7)}
    works |= {"s7.unit": f"/* {essay(1, 400)} */\nUNIT seven\n", "s8.unit": unit(5, rename=True)}
    write_tree(".", {"base.unit": given})
    assert set(languages(works)) == {"code"}
    assert flagged(scan(works, base="base.unit")) == {"s5+s8"}


def test_essays_under_an_unknown_suffix_are_prose():
    assert set(languages({f"s{seed}.draft": essay(seed) for seed in range(4)})) == {"prose"}


@pytest.mark.parametrize("language", ["HTML", "Scheme", "prose"])
def test_the_language_option_wins(language):
    files = {
        "a.py": python(0),
        "b.txt": essay(0),
        "c.html": f"<p>{essay(1)}</p>",
        "d.md": f"```c\n{text(program(0))}```\n",
        "e.ipynb": notebook("", python(1)),
        "f.unit": chip(0),
    }
    assert set(languages(files, language=language.lower())) == {language}


def test_an_unknown_language_is_refused():
    assert "unknown language" in refusal("scan", write_tree("class", {"a.py": "1", "b.py": "2"}), "-l", "klingon")


COLAB_ADVICE = """If you work in Colab, first save a copy of this notebook in your own Drive. Then run the next cell to
mount it, and follow the link to give permission.

The machine is recycled after ninety idle minutes, so whatever is not in your Drive by then will be lost for good. To
use a GPU, open the menu called Runtime and pick the hardware accelerator before you run anything else.

"""
COLAB_CELL = """from google.colab import drive
drive.mount("/content/drive", force_remount=True)
folder = os.path.join("/content/drive/MyDrive", course, "week%d" % week)
assert os.path.isdir(folder), "Enter the name of your folder."
sys.path.insert(0, folder)
for name in sorted(os.listdir(folder)):
    if name.endswith((".csv", ".npz")) and not os.path.exists(name):
        shutil.copy(os.path.join(folder, name), os.path.join(os.getcwd(), "data", name.lower()))
sizes = {name: os.path.getsize(name) // 1024 for name in glob.glob("data/*") if name[0] != "."}
"""


def test_the_colab_edition_accuses_nobody_and_hides_no_copy():
    def edition(seed, advice="", cell=""):
        cells = [("markdown", advice + essay(seed)), ("code", cell), ("markdown", "Task"), ("code", python(seed))]
        return json.dumps({"cells": [{"cell_type": kind, "source": source} for kind, source in cells]})

    works = {f"s{seed}.ipynb": edition(seed, *(COLAB_ADVICE, COLAB_CELL) * (seed < 2)) for seed in range(12)}
    works["text.ipynb"] = notebook(f"Colab {essay(5)}", python(20))
    works["code.ipynb"] = notebook("", COLAB_CELL + python(6))
    assert flagged(scan(works)) == {"s5+text", "code+s6"}


def scratch(seed, name="score", folder=""):
    """Blocks have other ids, and stand in another order, for each name."""
    rng, blocks = random.Random(seed), {}

    def block(opcode, inputs, fields=None):
        key = f"{name}{len(blocks)}"
        blocks[key] = {"opcode": opcode, "inputs": inputs, "fields": fields or {}, "next": None}
        return key

    def value():
        variable = [3, [12, f"{name} {rng.randrange(4)}", "id"], [4, ""]]
        if rng.random() < 0.3:
            return [3, block(rng.choice(["operator_add", "operator_gt"]), {"A": variable, "B": value()}), [4, ""]]
        return rng.choice([variable, [1, [4, str(rng.randrange(90))]]])

    def stack(depth):
        keys = [
            block("control_if", {"CONDITION": value(), "SUBSTACK": [2, stack(depth + 1)]})
            if depth < 2 and rng.random() < 0.3
            else block(rng.choice(["looks_say", "motion_setx", "control_wait", "motion_turnleft"]), {"X": value()})
            for _ in range(4)
        ]
        for key, following in pairwise(keys):
            blocks[key]["next"] = following
        return keys[0]

    for _ in range(5):
        blocks[stack(0)]["topLevel"] = True
    shuffled = dict(random.Random(name).sample(sorted(blocks.items()), len(blocks)))
    return zipped(
        {f"{folder}project.json": json.dumps({"targets": [{"name": name, "blocks": shuffled}]}), "cat.svg": "<svg/>"}
    )


def test_a_renamed_scratch_project_is_found_and_its_sprite_is_named():
    result = scan(class_of(scratch, ".sb3", scratch(0, "my points", "game/")))
    assert flagged(result) == {"copy+s0"}
    assert {result.pairs[0].passages[0].a.place, result.pairs[0].passages[0].b.place} == {
        "sprite score",
        "sprite my points",
    }


def test_a_circle_of_scratch_blocks_ends():
    blocks = {"a": {"opcode": "looks_say", "inputs": {"X": [3, "a"]}, "next": "a", "topLevel": True}}
    circle = zipped({"project.json": json.dumps({"targets": [{"blocks": blocks}]})})
    assert languages({"a.sb3": circle, "b.sb3": scratch(0)}) == ["Scratch", "Scratch"]
