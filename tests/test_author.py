"""What an author is sent."""

import json

import pypdfium2
from material import essay, essays
from pypdfium2 import raw
from samples import pdf, printed, shown
from support import cli, cli_json, refusal, write_tree

CHECK = ("check", "Núñez.pdf", "--against", "private", "--for-authors", "out")


def highlighted_words(path):
    """By page."""
    pages = []
    for page in pypdfium2.PdfDocument(path):
        boxes, quad = [], raw.FS_QUADPOINTSF()
        for annotation in (raw.FPDFPage_GetAnnot(page, at) for at in range(raw.FPDFPage_GetAnnotCount(page))):
            for at in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                raw.FPDFAnnot_GetAttachmentPoints(annotation, at, quad)
                boxes.append((quad.x1, quad.y3 + 3, quad.x2, quad.y1 - 3))
            raw.FPDFPage_CloseAnnot(annotation)
        pages.append(" ".join(page.get_textpage().get_text_bounded(*box) for box in boxes).replace(".", " ").split())
    return pages


def test_an_author_gets_titles_pages_and_highlights_less_what_was_dismissed(here):
    first, second = essay(101, 120), essay(102, 120)
    manuscript = pdf([*printed(essay(100)), *printed(f"{essay(103, 60)}\n\n{first}"), *printed(second)])
    source = pdf([shown("Tides of the Northern Coast", 72, 700, 20) + shown(essay(7, 12), 72, 600), *printed(first)])
    files = {"private/tides.pdf": source, "private/b.txt": f"Keeping Bees in Winter\n\n{second}\n\n{essay(104)}"}
    write_tree(here, {**essays(8, folder="private"), **files, "Núñez.pdf": manuscript})
    pairs = cli_json(*CHECK)["pairs"]
    report = (here / "out/Núñez-report.html").read_text("utf-8")
    assert "Tides of the Northern Coast" in report and "Keeping Bees in Winter" in report
    assert "<bdi>page 2</bdi><td><bdi>page 2</bdi>" in report
    assert "private" not in report and essay(104)[:40] not in report
    words = [text.replace(".", " ").split() for text in ("", first, second)]
    assert highlighted_words(here / "out/Núñez-highlighted.pdf") == words
    assert (here / "Núñez.pdf").read_bytes() == manuscript

    [bees] = (pair for pair in pairs if pair["b"].endswith("b.txt"))
    spans = [
        {f"{side}_{key}": one[side][key] for side in "ab" for key in ("file", "start", "end")}
        for one in bees["passages"]
    ]
    for more in ({"status": "dismissed"}, {"status": "undecided", "dismissed_passages": spans}):
        marks = [{"a": bees["a"], "b": bees["b"], **more}]
        write_tree(here, {"r.json": json.dumps({"format": "compdist review", "version": 1, "marks": marks})})
        cli(*CHECK, "--allow", "r.json")
        assert "Bees" not in (here / "out/Núñez-report.html").read_text("utf-8")
        assert highlighted_words(here / "out/Núñez-highlighted.pdf") == [*words[:2], []]
    assert "--top" in refusal(*CHECK, "--top", 1)
