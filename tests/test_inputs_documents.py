"""Text out of every format and encoding, with its disguises undone."""

import json
import random
import re
import subprocess
import textwrap
import unicodedata
from pathlib import Path

import pytest
from samples import OPEN_DOCUMENT, WORD, docx, essay, odt, paragraphs, pdf, printed, program, run, shown, zipped
from support import needs, write_tree

import compdist
from compdist.extract.api import extract
from compdist.model.errors import UnreadableError
from compdist.model.inputs import JOINER, File

pytestmark = pytest.mark.usefixtures("here")

ESSAY = essay(1)


def document(name, content):
    return extract(File(name, content.encode() if isinstance(content, str) else content))


def words(text):
    return re.findall(r"\w+", text.replace(JOINER, ""))


def read(name, content):
    """The words that are compared, on one line, and whether tampering was noted."""
    found = document(name, content)
    assert len(found.reading) == len(found.text)
    return " ".join(words(found.reading)), any("tampering" in note for note in found.notes)


def notebook(*cells, language="python"):
    output = [{"output_type": "stream", "text": [essay(9)]}]
    listed = [{"cell_type": kind, "source": text.splitlines(True), "outputs": output} for kind, text in cells]
    return json.dumps({"nbformat": 4, "metadata": {"kernelspec": {"language": language}}, "cells": listed})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_unicode_encodings(encoding):
    text = "größe = 1  # 计算平均值\r\n" + program(1)
    assert document("a.py", text.encode(encoding)).text == text


@pytest.mark.parametrize(
    ("line", "encoding"),
    [
        ("größe = länge  # Größe für jeden Schüler prüfen", "cp1252"),
        ("# Příliš žluťoučký kůň úpěl ďábelské ódy", "cp1250"),
        ("# вычислить среднее значение для каждого студента", "cp1251"),
        ("# 计算所有学生的平均成绩，并且按照从高到低的顺序输出", "gbk"),
        ("# すべての学生の平均値を計算して、大きい順に表示する", "cp932"),
    ],
)
def test_a_code_page_is_read_and_named(line, encoding):
    text = "".join(f"{line}\ntotal = total + marks[{at}]\n" for at in range(6))
    found = document("a.py", text.encode(encoding))
    assert found.text == text
    assert "guessed" in found.notes[0]


def test_stray_bytes_do_not_change_how_text_is_read():
    text = "Zoë’s naïve café\n" + ESSAY
    assert document("a.txt", text.encode() + b"\0\1\2" * 20).text.startswith(text)


def test_damaged_utf8_is_read_and_its_encoding_named_as_a_guess():
    found = document("a.txt", ESSAY.encode() + "café".encode()[:-1])
    assert found.text.startswith(ESSAY) and "guessed" in found.notes[0]


def two_columns(body, notes):
    """Pages with a header, a number, ligatures, words broken at line ends, and a footnote each."""
    lines, line = [], ""
    for word in " ".join(body).split():
        if len(line + word) <= 44:
            line += f"{word} "
        elif len(word) > 7:
            lines.append(f"{line}{word[:4]}-")
            line = f"{word[4:]} "
        else:
            lines.append(line)
            line = f"{word} "
    lines = [text.replace("fi", r"\001").replace("fl", r"\002") for text in [*lines, line]]
    for number, note in enumerate(notes, 1):
        own = lines[len(lines) * (number - 1) // len(notes) : len(lines) * number // len(notes)]
        half = len(own) // 2 + 1
        page = shown(f"Okafor, History 101, {number}", 60, 800) + shown(number, 290, 30)
        page += "".join(shown(text, 60 + at // half * 250, 760 - at % half * 13) for at, text in enumerate(own))
        yield page + shown(number, 60, 74, 5) + shown(note, 64, 70, 8)


def test_a_pdf_reads_as_its_running_text():
    body, notes = paragraphs(1, 9), [textwrap.shorten(text, 80, placeholder=".") for text in paragraphs(2, 3)]
    write_tree(".", {"a.pdf": pdf(list(two_columns(body, notes))), "a.txt": "\n\n".join(body + notes)})
    (pair,) = compdist.compare("a.pdf", "a.txt").pairs
    assert pair.score >= 0.99 and pair.ncd < 0.05


def test_a_real_hyphen_at_a_line_end_stays():
    page = (
        shown("A well-known fact is well-", 60, 700)
        + shown("known to the informa-", 60, 688)
        + shown("tion desk", 60, 676)
    )
    assert read("a.pdf", pdf([page]))[0] == "A well known fact is well known to the information desk"


@needs("chromium")
def test_scripts_of_asia_as_a_browser_prints_them(here):
    """Its PDFs draw such words backwards, a syllable twice, or with room for a vowel sign that looks like a space."""
    lines = ["كان الحارس يصعد إلى البرج كل مساء ولا ينام قبل الفجر", "रखवाला हर शाम मीनार पर चढ़ता था और दीपक जलाता था"]
    unspaced = ["ผู้ดูแลประภาคารปีนขึ้นหอคอยทุกเย็นและจุดตะเกียง" * 4, "守塔人每天傍晚爬上灯塔，说道：“点灯吧。”" * 5]
    lines += ["نگهبان هر شب از برج بالا رفت (سال ۱۴۰۲) و چراغ را روشن کرد", *unspaced]
    write_tree(".", {"a.html": "<meta charset=utf-8>" + "".join(f"<p dir=auto>{line}" for line in lines)})
    options = ["--headless", "--no-sandbox", "--no-pdf-header-footer", f"--user-data-dir={here}/profile"]
    subprocess.run(
        ["chromium", *options, "--disable-background-networking", "--print-to-pdf=a.pdf", "a.html"],
        check=True,
        capture_output=True,
    )
    reading = document("a.pdf", Path("a.pdf").read_bytes()).reading
    expected = unicodedata.normalize("NFKC", " ".join(lines))
    assert unicodedata.normalize("NFKC", reading.replace(JOINER, "")).split() == expected.split()


def test_passages_name_the_page_and_the_cell():
    pages = [printed(essay(seed))[0] for seed in (2, 3, 1)]
    cells = [("markdown", essay(4)), ("code", ""), ("code", "%time\n" + program(1)), ("markdown", ESSAY)]
    write_tree(".", {"a.pdf": pdf(pages), "a.ipynb": notebook(*cells), "a.py": program(1), "output.txt": essay(9)})
    (passage,) = compdist.compare("a.pdf", "a.ipynb").pairs[0].passages
    assert (passage.a.place, passage.b.place) == ("page 3", "cell 4")
    (pair,) = compdist.compare("a.py", "a.ipynb").pairs
    assert pair.flagged and pair.passages[0].b.place == "cell 3"
    assert not compdist.compare("output.txt", "a.ipynb").pairs[0].passages


def test_a_program_handed_in_as_a_document_is_code():
    write_tree(".", {"a.docx": docx(map(run, program(1).splitlines())), "a.py": program(1)})
    assert compdist.compare("a.docx", "a.py").pairs[0].flagged


def test_a_report_stays_prose_whatever_the_language_of_the_programs():
    write_tree(".", {"a.docx": docx([run(ESSAY)]), "b.txt": notebook(("code", program(1)))})
    result = compdist.compare("a.docx", "b.txt", language="java")
    assert [entry.languages[0].lower() for entry in result.submissions] == ["prose", "java"]


def test_word_keeps_notes_boxes_and_insertions_and_drops_deletions():
    box = f"<w:txbxContent><w:p>{run('boxed')}</w:p></w:txbxContent>"
    body = [
        f"{run('one tw')}<w:r><w:pict>{box}</w:pict></w:r><w:ins>{run('o three')}</w:ins><w:del>{run(' no')}</w:del>",
        "<w:r><w:instrText>PAGE</w:instrText><w:t>a</w:t><w:tab/><w:t>b</w:t><w:softHyphen/><w:t>c</w:t></w:r>",
    ]
    note = f'<w:footnote w:id="1"><w:p>{run("noted")}</w:p></w:footnote>'
    assert read("a.docx", docx(body, footnotes=note)) == ("one two three boxed a bc noted", False)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<title>x</title><style>p{}</style><p>Caf&eacute; <b>ma</b>n<sup>1</sup></p><![x[ y ]><td>went"),
        ("a.md", "# Caf&eacute; ma**n**[^1]\n[went](http://example.org/a_(b))\n\n[x]: http://example.org\n"),
        ("a.tex", "\\usepackage{x}\\begin{document}Caf\\'e \\emph{ma}n\\cite[1]{k} % no\nwe\\-nt\\end{document} no"),
        ("a.rtf", r"{\rtf1{\fonttbl{\f0 Times;}}{\header no}Caf\u233\'3f {\b ma}n{\footnote went}{\*\x no}}"),
        ("a.doc", r"{\rtf1\ansicpg1252 Caf\'e9 man{\pict\bin2 }}}\par went}"),
        ("a.odt", odt("<text:p>Café<text:s/>ma<text:note><text:note-citation>1</text:note-citation><text:note-body>"
                      "<text:p>went</text:p></text:note-body></text:note><text:span>n</text:span></text:p>")),
    ],
    ids=lambda value: value if value[:2] == "a." else "",
)  # fmt: skip
def test_markup_is_not_text(name, content):
    assert read(name, content) == ("Café man went", False)


@pytest.mark.parametrize("name", ["a.html", "a.md", "a.tex"])
def test_offsets_in_markup_are_those_of_the_file(name):
    text = {"a.html": "<p>{}</p>\r\n<p>{}</p>", "a.md": "# {}\r\n{}", "a.tex": "\\emph{{{}}}\r\n{}"}[name]
    text = text.format(paragraphs(2)[0], ESSAY)
    write_tree(".", {name: text, "b.txt": ESSAY})
    span = compdist.compare(name, "b.txt").pairs[0].passages[0].a
    assert (words(text[span.start : span.end]), span.start_line) == (words(ESSAY), 2)


@pytest.mark.parametrize("name", ["a.html", "a.tex", "a.docx", "a.odt"])
def test_a_block_quotation_is_a_quotation(name):
    own, quoted = " ".join(paragraphs(2)), paragraphs(1)[0]
    style = '<w:style w:styleId="Zitat"><w:name w:val="Quote"/></w:style>'
    content = {
        "a.html": f"<p>{own}</p><blockquote>\n<p>{textwrap.fill(quoted)}</p></blockquote>",
        "a.tex": f"{own}\n\\begin{{quote}}\n{textwrap.fill(quoted)}\n\\end{{quote}}",
        "a.docx": docx([run(own), '<w:pPr><w:pStyle w:val="Zitat"/></w:pPr>' + run(quoted)], style),
        "a.odt": odt(
            f'<text:p>{own}</text:p><text:p text:style-name="Quotations">{quoted}</text:p>',
            '<style:style style:name="Quotations"/>',
        ),
    }
    write_tree(".", {name: content[name], "b.txt": ESSAY})
    (pair,) = compdist.compare(name, "b.txt").pairs
    assert not pair.flagged and [passage.kind for passage in pair.passages] == ["quotation"]


SAVED = ["docx", "odt", "rtf", "html", "md", "tex", "ipynb"]


@needs("pandoc")
def test_what_pandoc_saves():
    body, notes = paragraphs(1, 2), [text.partition(".")[0] for text in paragraphs(2, 2)]
    source = "\n\n".join([f"*{body[0]}*^[{notes[0]}]", f"{body[1]}^[{notes[1]}]"])
    write_tree(".", {"source.md": source, "plain.txt": "\n\n".join(body + notes)})
    for suffix in SAVED:
        subprocess.run(["pandoc", "-s", "source.md", "-o", f"a.{suffix}"], check=True, capture_output=True)
    result = compdist.compare_pairs([(f"a.{suffix}", "plain.txt") for suffix in SAVED])
    assert [pair.a for pair in result.pairs if pair.score < 0.95] == []
    import mammoth

    expected = words(mammoth.extract_raw_text("a.docx").value)
    assert words(document("a.docx", Path("a.docx").read_bytes()).text)[: len(expected)] == expected


@needs("soffice")
def test_what_libreoffice_saves(here):
    body = paragraphs(1, 30)
    notes = [text.partition(".")[0] for text in paragraphs(2, len(body))]
    text = "".join(
        f'<text:p>{paragraph}<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation>'
        f'<text:note-body><text:p text:style-name="Note">{note}</text:p></text:note-body></text:note>'
        '<text:span text:style-name="White"> lorem ipsum</text:span></text:p>'
        for paragraph, note in zip(body, notes, strict=True)
    )
    Path("a.fodt").write_text(
        f"""<?xml version="1.0"?><office:document {OPEN_DOCUMENT}
        office:mimetype="application/vnd.oasis.opendocument.text">
        <office:automatic-styles><style:page-layout style:name="L"><style:page-layout-properties>
        <style:columns fo:column-count="2" fo:column-gap="1cm"/></style:page-layout-properties></style:page-layout>
        <style:style style:name="Note" style:family="paragraph">
        <style:text-properties fo:font-size="9pt"/></style:style>
        <style:style style:name="White" style:family="text"><style:text-properties fo:color="#ffffff"/></style:style>
        </office:automatic-styles><office:master-styles><style:master-page style:name="Standard"
        style:page-layout-name="L"><style:header><text:p>Okafor, page <text:page-number/></text:p></style:header>
        </style:master-page></office:master-styles><office:body><office:text>{text}</office:text></office:body>
        </office:document>"""
    )
    Path("plain.txt").write_text("\n\n".join(body + notes))
    profile = f"-env:UserInstallation={(here / 'profile').as_uri()}"
    saved = ["pdf", "docx", "rtf"]
    for suffix in saved:
        subprocess.run(["soffice", profile, "--convert-to", suffix, "a.fodt"], check=True, capture_output=True)
    result = compdist.compare_pairs([(f"a.{suffix}", "plain.txt") for suffix in saved])
    assert [pair.a for pair in result.pairs if pair.score < 0.98] == []
    assert sum("left out: “lorem ipsum" in note for entry in result.submissions for note in entry.notes) == len(saved)


COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
LAUGHS = '<!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><a>&b;</a>'
LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >> /ID [<00><00>]"
PICTURE = "q 500 0 0 700 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q "
DEEP = f"<w:document {WORD}>{'<a>' * 5000}{'</a>' * 5000}</w:document>"
UNREADABLE = {
    "scan.pdf": (pdf([PICTURE + shown("ScanApp", 9, 9)]), "no text layer"),
    "locked.pdf": (pdf(printed(ESSAY), LOCK), "encrypted"),
    "cut.pdf": (pdf(printed(ESSAY))[:100], "corrupt document"),
    "old.doc": (COMPOUND, "old Office format"),
    "locked.docx": (COMPOUND + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "cut.docx": (docx([run(ESSAY)])[:500], "corrupt document"),
    "blank.docx": (docx([run(" ")]), "empty"),
    "laughs.docx": (zipped({"word/document.xml": LAUGHS}), "unpacks to too much"),
    "wide.docx": (zipped({"word/document.xml": LAUGHS.encode("utf-16")}), "unpacks to too much"),
    "deep.docx": (zipped({"word/document.xml": DEEP}), "nested too deeply"),
    "slides.pptx": (zipped({"ppt/presentation.xml": "<a/>"}), "unsupported document format"),
    "cut.ipynb": (notebook(("code", program(1)))[:90], "corrupt document"),
    "deep.ipynb": ("[" * 200_000, "nested too deeply"),
    "program": (random.Random(0).randbytes(3000), "binary file"),
}  # fmt: skip


def test_what_cannot_be_read_is_listed_with_its_cause():
    write_tree("class", {"a.txt": ESSAY, "b.txt": ESSAY} | {name: data for name, (data, _) in UNREADABLE.items()})
    result = compdist.scan("class")
    assert {Path(one.path).name: one.reason for one in result.skipped} == {k: v[1] for k, v in UNREADABLE.items()}
    assert (set(result.uncompared), result.total_flagged) == (set(UNREADABLE), 1)


@pytest.mark.parametrize("name", ["a.html", "a.md", "a.tex", "a.txt"])
def test_any_markup_keeps_its_offsets(name):
    pieces = r"< > </ <b> <p <script> <!-- --> <blockquote> </blockquote> &amp; &#x1F600; ``` [ ]( ) { } \ % \' $ а ο"
    pieces = [*pieces.split(), r"\begin{quote}", r"\end{quote}", r"\color{white}", "word", " ", "\n", "\r\n", "\u200b"]
    rng = random.Random(name)
    for _ in range(300):
        text = "x" + "".join(rng.choices(pieces, k=rng.randint(1, 25)))
        try:
            found = document(name, text)
        except UnreadableError as error:
            pytest.fail(f"{text!r}: {error}")
        assert found.text == text and len(found.reading) == len(text)
        assert "".join(text[section.start : section.end] for section in found.sections) == text
