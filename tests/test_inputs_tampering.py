"""Hidden text, invisible characters and look-alike letters are undone and noted; honest text is left alone."""

import re

import pytest
from samples import docx, odt, pdf, program, run, shown
from support import write_tree
from test_inputs_documents import document, read, words

import compdist

pytestmark = pytest.mark.usefixtures("here")


def hiding(form, hidden):
    """A file whose parts are in turn shown and hidden."""
    name, whole, plain, unseen = HIDDEN[form]
    return name, whole("".join((unseen if at % 2 else plain)(part) for at, part in enumerate(hidden)))


def in_word(properties, styles=""):
    return "a.docx", lambda text: docx([text], styles), run, lambda text: run(text, properties)


def in_pdf(operator, undo):
    whole = lambda text: pdf([f"BT /F 4 Tf 9 700 Td {text} ET"])  # noqa: E731
    return "a.pdf", whole, "({}) Tj ".format, f"{operator} ({{}}) Tj {undo} ".format


HIDDEN = {
    "white in Word": in_word('<w:color w:val="FEFEFE"/>'),
    "hidden in Word": in_word("<w:vanish/>"),
    "tiny in Word": in_word('<w:sz w:val="2"/>'),
    "by style in Word": in_word(
        '<w:rStyle w:val="B"/>',
        '<w:style w:styleId="A"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>',
    ),
    "ODT": (
        "a.odt",
        lambda text: odt(
            f"<text:p>{text}</text:p>",
            '<style:style style:name="T"><style:text-properties text:display="none"/></style:style>',
        ),
        str,
        '<text:span text:style-name="T">{}</text:span>'.format,
    ),
    "RTF": ("a.rtf", r"{{\rtf1{{\colortbl;\red255\green255\blue255;}}{}}}".format, str, r"{{\cf1 {}}}".format),
    "HTML": ("a.html", "<style>.x {{color:#fff}}</style><p>{}".format, str, "<span class=x>{}</span>".format),
    "Markdown": ("a.md", str, str, '<span style="display: none">{}</span>'.format),
    "LaTeX": ("a.tex", str, str, r"\textcolor{{white}}{{{}}}".format),
    "white in PDF": in_pdf("1 g", "0 g"),
    "tiny in PDF": in_pdf("/F 1 Tf", "/F 4 Tf"),
    "undrawn in PDF": in_pdf("3 Tr", "0 Tr"),
}
SENTENCE = "the keeper climbed the tower every evening and trimmed the wick before lighting the lamp"


@pytest.mark.parametrize("form", HIDDEN)
@pytest.mark.parametrize(
    "parts",
    [
        re.split("(x)", SENTENCE.replace(" ", "x")),
        re.split("(x)", SENTENCE.replace("ee", "exe").replace("m", "mx", 3)),
        re.split("(lorem ipsum )", SENTENCE.replace("the ", "the lorem ipsum ")),
    ],
    ids=["for spaces", "inside words", "between words"],
)
def test_hidden_text_is_undone_and_noted(form, parts):
    assert read(*hiding(form, parts)) == (SENTENCE, True)


@pytest.mark.parametrize("form", HIDDEN)
def test_hiding_everything_hides_nothing(form):
    assert read(*hiding(form, ["", SENTENCE])) == (SENTENCE, True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", docx([run("white", '<w:color w:val="FFFFFF"/><w:shd w:fill="003366"/>') + run(" on blue")])),
        ("a.html", '<p style="background: navy"><font color=white>white</font></p> on blue'),
        (
            "a.pdf",
            pdf(["0 0 1 rg 50 690 99 30 re f 1 g " + shown("white", 60, 700) + "0 g " + shown("on blue", 60, 600)]),
        ),
    ],
    ids=["docx", "html", "pdf"],
)
def test_white_on_a_colour_is_no_tampering(name, content):
    assert read(name, content) == ("white on blue", False)


RUSSIAN = "Смотритель каждый вечер поднимался на башню, а с ним и его сын. Он пишет на Python."


@pytest.mark.parametrize(
    ("honest", "disguise"),
    [
        (f"a copy of {SENTENCE}", str.maketrans("aeopcy", "аеорсу")),
        (SENTENCE, str.maketrans("o", "ο")),
        (SENTENCE, str.maketrans({"e": "e\u200b", "t": "\u2060t"})),
        (RUSSIAN, str.maketrans("аеорс", "aeopc")),
    ],
)
def test_look_alikes_and_invisible_characters_are_undone_and_noted(honest, disguise):
    assert read("a.txt", honest.translate(disguise)) == (" ".join(words(honest)), True)


@pytest.mark.parametrize(
    "honest",
    [
        RUSSIAN,
        f"x = 1  # cумма, {RUSSIAN} вcе",
        "Ο φύλακας ανέβαινε στον πύργο με το GPS",
        "TNFα at 5 μm, hν and ρgh",
        'printf("\\nа\\tс")',
    ],
)
def test_other_alphabets_are_left_alone(honest):
    found = document("a.txt", honest)
    assert (found.reading, found.notes) == (honest, ())


def test_disguised_code_scores_as_if_untouched():
    disguised = "\u200b".join(program(1).translate(str.maketrans("ae ", "ае\u00a0")))
    write_tree(".", {"a.py": program(1), "b.py": disguised})
    result = compdist.compare("a.py", "b.py")
    assert result.pairs[0].score == 1
    assert len(result.submissions[1].notes) == 2
