"""Readers lose nothing of ordinary files, and survive damaged ones."""

import base64
import contextlib
import random
import textwrap

import pytest
from samples import RELATION, docx, essay, odt, paragraphs, pdf, program, run, shown, zipped
from support import write_tree
from test_inputs_documents import document, notebook, read, words

import compdist
from compdist.model.errors import UnreadableError

pytestmark = pytest.mark.usefixtures("here")

TEXT = " ".join(words(paragraphs(1)[0]))


def links(**targets):
    listed = (f'<Relationship Id="{kind}" Type="{RELATION}/{kind}" Target="{path}"/>' for kind, path in targets.items())
    return f"<Relationships>{''.join(listed)}</Relationships>"


def with_chunk(name, content):
    return docx([run("Own")], parts={"word/_rels/document.xml.rels": links(aFChunk=name), f"word/{name}": content})


def slides(*texts, notes="noted"):
    """The files are numbered against the order of the slides."""

    def part(text, kind="body"):
        shape = '<sp><nvSpPr><nvPr><ph type="{}"/></nvPr></nvSpPr><txBody><p><r><t>{}</t></r></p></txBody></sp>'
        return f"<sld>{shape.format(kind, text)}{shape.format('sldNum', 7)}</sld>"

    numbers = range(len(texts), 0, -1)
    ids = "".join(f'<sldId id="25{at}" r:id="s{at}"/>' for at in numbers)
    listed = "".join(f'<Relationship Id="s{at}" Type="{RELATION}/slide" Target="slides/{at}.xml"/>' for at in numbers)
    return zipped(
        {
            "_rels/.rels": links(officeDocument="ppt/presentation.xml"),
            "ppt/presentation.xml": f'<presentation xmlns:r="{RELATION}"><sldIdLst>{ids}</sldIdLst></presentation>',
            "ppt/_rels/presentation.xml.rels": f"<Relationships>{listed}</Relationships>",
            **{f"ppt/slides/{at}.xml": part(text) for at, text in zip(numbers, texts, strict=True)},
            "ppt/slides/_rels/1.xml.rels": links(notesSlide="../notes.xml"),
            "ppt/notes.xml": part(notes),
        }
    )


def book(*chapters, more=None):
    items = "".join(f'<item id="c{at}" href="text/c%20{at}.xhtml"/>' for at in reversed(range(len(chapters))))
    spine = "".join(f'<itemref idref="c{at}"/>' for at in range(len(chapters)))
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfiles><rootfile full-path="a/b.opf"/></rootfiles></container>',
            "a/b.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{f"a/text/c {at}.xhtml": f"<html><title>no</title><p>{text}</p>" for at, text in enumerate(chapters)},
            **(more or {}),
        }
    )


def annotated(*annotations):
    return pdf([shown("Own", 60, 800)], annotations=" ".join(f"<< {one} /Rect [9 9 500 700] >>" for one in annotations))


def latex(body, preamble=""):
    return f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


MHT = (
    "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n"
    f"Content-Transfer-Encoding: base64\n\n{base64.encodebytes(f'<p>{TEXT}</p>'.encode()).decode()}\n--b--\n"
)
HOLDING_THE_TEXT = {
    "form field.pdf": annotated(f"/Subtype /Widget /FT /Tx /T (q1) /V ({TEXT})"),
    "text box.pdf": annotated(f"/Subtype /FreeText /Contents ({TEXT})", "/Subtype /Text /Contents (well done)"),
    "html chunk.docx": with_chunk("chunk.html", f"<p>{TEXT}</p><script>no()</script>"),
    "mht chunk.docx": with_chunk("chunk.mht", MHT),
    "rtf chunk.docx": with_chunk("chunk.rtf", f"{{\\rtf1 {TEXT}}}"),
    "docx chunk.docx": with_chunk("chunk.docx", docx([run(TEXT)])),
    "fallback.docx": docx([f"<w:r><w:Choice>{run('Own')}</w:Choice><w:Fallback>{run(TEXT)}</w:Fallback></w:r>"]),
    "slides.pptx": slides("Own", notes=TEXT),
    "book.epub": book("Own", TEXT),
    "percent in a link.tex": latex(f"\\href{{https://example.org/a%20b}}{{Own}} {TEXT}"),
    "percent in a url.tex": latex(f"\\url{{%}}Own {TEXT}"),
    "percent in verb.tex": latex(f"\\verb|%{{|Own \\lstinline!%! {TEXT}"),
    "listing.tex": latex(f"\\begin{{Verbatim}}\n% Own\n\\end{{Verbatim}} {TEXT}"),
    "no preamble.tex": f"% \\begin{{document}}\nOwn {TEXT}",
    "macro.tex": latex("\\body", f"\\newcommand{{\\body}}{{Own {TEXT}}}\\usepackage{{x}}"),
    "short macro.tex": latex(f"\\who{{}} {TEXT}", "\\def\\who{Own}"),
    "abstract in the preamble.tex": latex("", f"\\abstract{{Own {TEXT}}}"),
    "unclosed setting.tex": latex(f"\\label{{Own {TEXT}"),
    "switched off.tex": latex(f"Own \\iffalse no \\fi {TEXT}"),
    "colour in an environment.tex": latex(f"Own \\begin{{center}}\\color{{white}}.\\end{{center}} {TEXT}"),
    "hidden in print.html": f"<style>@media print {{ div {{ display: none }} }}</style><p>Own</p><div>{TEXT}</div>",
    "active tab.html": f"<style>.t{{display:none}} .t.on{{display:block}}</style>Own<p class='t on'>{TEXT}",
    "shown by a script.html": f"Own<p hidden id=a>{TEXT}</p><script>a.hidden = false</script>",
    "shown on hover.html": f"<style>p{{opacity:0}} div:hover > p{{opacity:1}}</style><div>Own<p>{TEXT}",
}


@pytest.mark.parametrize("name", HOLDING_THE_TEXT)
def test_text_is_read_wherever_it_is(name):
    assert read(name, HOLDING_THE_TEXT[name]) == (f"Own {TEXT}", False)
    assert not document(name, HOLDING_THE_TEXT[name]).gaps


def test_slides_chapters_and_headings_are_places():
    heading = '<w:style w:styleId="K"><w:name w:val="heading 1"/></w:style>'
    files = {
        "a.pptx": slides("one", "two"),
        "a.epub": book("one", "two"),
        "a.docx": docx([run("one"), '<w:pPr><w:pStyle w:val="K"/></w:pPr>' + run("two")], heading),
        "a.odt": odt("<text:p>one</text:p><text:h>two</text:h>"),
    }
    found = [document(name, content) for name, content in files.items()]
    assert [(one.places[-1][1], words(one.text[one.places[-1][0] :])[0]) for one in found] == [
        ("slide 2", "two"),
        ("chapter 2", "two"),
        ("two", "two"),
        ("two", "two"),
    ]


def test_a_part_that_cannot_be_read_is_a_gap_and_a_locked_book_is_refused():
    parts = {"word/_rels/document.xml.rels": links(aFChunk="a.docx"), "word/a.docx": b"PK\3\4 cut"}
    assert document("a.docx", docx([run(TEXT)], parts=parts)).gaps == (("corrupt document", "inserted document 1"),)
    lock = '<encryption><CipherReference URI="a/text/c%200.xhtml"/></encryption>'
    with pytest.raises(UnreadableError, match="encrypted"):
        document("a.epub", book(TEXT, more={"META-INF/encryption.xml": lock}))


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("```a``` is inline\nprose\n```c\nx\n```\n", [("c", "x")]),
        ("1. Answer\n\n    ```python\n    x\n    ```\n", [("python", "x")]),
        ("> ~~~{r setup}\r\n> x\r\n> ~~~\r\nprose", [("r", "x")]),
        ("````md\n```\nx\n```\n````\n```js\ny", [("", "``` x ```"), ("js", "y")]),
    ],
)
def test_fences_are_those_of_commonmark(text, blocks):
    found = document("a.md", text)
    code = [one for one in found.sections if one.language != "prose"]
    assert [(one.language, " ".join(found.reading[one.start : one.end].split())) for one in code] == blocks


@pytest.mark.parametrize(
    ("damage", "is_whole"),
    [
        (lambda text: text.replace('"]', '",]'), True),
        (lambda text: text.replace('"outputs"', '\n=======\n"outputs"'), True),
        (lambda text: text[: text.rindex('"outputs"') - 3], False),
    ],
    ids=["stray comma", "merge conflict", "cut short"],
)
def test_a_notebook_that_is_no_json_keeps_its_cells(damage, is_whole):
    whole = notebook(("markdown", TEXT), ("code", program(1)), language="julia")
    found, expected = document("a.ipynb", damage(whole)), document("a.ipynb", whole)
    assert (found.text, found.sections, not found.gaps) == (expected.text, expected.sections, is_whole)


def test_a_word_broken_at_a_line_end_is_shown_whole():
    page = shown("The cause was deter-", 60, 700) + shown("mined at once.", 60, 688)
    assert document("a.pdf", pdf([page])).text == "The cause was determined at once.\n"


def indented(name, own, lead, block):
    if name == "a.docx":
        return docx([run(own), run(lead), '<w:pPr><w:ind w:left="720"/></w:pPr>' + run(block), run("So.")])
    if name == "a.rtf":
        return f"{{\\rtf1 {own}\\par {lead}\\par\\pard\\li720 {block}\\par\\pard So.}}"
    if name == "a.odt":
        style = '<style:style style:name="P"><style:paragraph-properties fo:margin-left="1.27cm"/></style:style>'
        return odt(f'<text:p>{own}</text:p><text:p>{lead}</text:p><text:p text:style-name="P">{block}</text:p>', style)
    margins = [(own, 60), (lead, 60), (block, 96), ("So.", 60)]
    lines = [(line, left) for text, left in margins for line in textwrap.wrap(text, 80)]
    return pdf(["".join(shown(line, left, 800 - 13 * at) for at, (line, left) in enumerate(lines))])


@pytest.mark.parametrize("name", ["a.docx", "a.rtf", "a.odt", "a.pdf"])
def test_an_indented_block_is_a_quotation_only_if_it_is_cited(name):
    own, block = " ".join(paragraphs(2, 4)), paragraphs(1)[0]
    cited = indented(name, own, "Alder (2004, p. 12) says the same.", block)
    write_tree(".", {name: cited, f"copy/{name}": indented(name, own, "See the table.", block), "b.txt": essay(1)})
    assert [compdist.compare(path, "b.txt").pairs[0].flagged for path in (name, f"copy/{name}")] == [False, True]


def mutated(data, rng):
    at = rng.randrange(len(data))
    piece = data[(start := rng.randrange(len(data))) : start + rng.randrange(30)]
    return data[:at] + rng.choice([b"", piece, rng.randbytes(2)]) + data[at + rng.randrange(12) :]


@pytest.mark.parametrize("name", [name for name in HOLDING_THE_TEXT if name.endswith((".tex", ".html", ".pdf"))])
def test_a_damaged_file_keeps_its_offsets_or_is_refused(name):
    rng, content = random.Random(name), HOLDING_THE_TEXT[name]
    for _ in range(25):
        data = mutated(mutated(content if isinstance(content, bytes) else content.encode(), rng), rng)
        with contextlib.suppress(UnreadableError) if name.endswith(".pdf") else contextlib.nullcontext():
            found = document(name, data)
            assert len(found.reading) == len(found.text) == found.sections[-1].end
