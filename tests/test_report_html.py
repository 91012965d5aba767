"""The report in a browser. No test may see a console error or a request for anything but the file itself."""

import json
import os
import re
import shutil
import sys

import pytest
from material import essay, essays
from support import EXAMPLES, cli, cli_json, write_tree

from compdist.render.html import evidence

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@pytest.fixture(scope="module")
def tab():
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.set_default_timeout(15_000)
        page.faults = []
        page.on("console", lambda message: page.faults.append(message.text))
        page.on("pageerror", lambda error: page.faults.append(str(error)))
        page.on("dialog", lambda dialog: (page.faults.append("a dialog"), dialog.dismiss()))
        page.on("request", lambda request: request.url.endswith("report.html") or page.faults.append(request.url))
        yield page
        browser.close()


@pytest.fixture
def show(tab, here):
    """Runs a command and opens its report. Returns the JSON."""

    def show(*arguments):
        result = cli_json(*arguments, "--html", "report.html")
        tab.emulate_media(media="screen", color_scheme="light")
        tab.goto((here / "report.html").as_uri())
        return result

    tab.faults.clear()
    yield show
    assert tab.faults == []


def column(tab, number):
    return tab.locator(f"#rows tbody tr:visible td:nth-child({number})").all_inner_texts()


def solid(texts):
    return "".join("".join(texts).split())


def test_the_overview_sorts_searches_and_leads_to_a_pair_by_keyboard(tab, show):
    result = show("scan", EXAMPLES / "class", "--base", EXAMPLES / "starter")
    assert tab.inner_text("#overview h1") == "1 pair stands out."
    assert tab.locator("#histogram .bar.flagged").count() == 1
    tab.get_by_role("button", name="NCD").click()
    assert column(tab, 5) == [f"{ncd:.2f}" for ncd in sorted((pair["ncd"] for pair in result["pairs"]), reverse=True)]
    tab.keyboard.press("/")
    tab.keyboard.type("BEN ada")
    assert column(tab, 1) == ["ada"]
    tab.locator("#rows a:visible").press("Enter")
    tab.wait_for_selector("#pair h1:has-text('ada and ben')")
    tab.keyboard.press("]")
    tab.wait_for_selector(f"#pair h1:has-text('{result['pairs'][1]['a']} and {result['pairs'][1]['b']}')")
    tab.keyboard.press("Escape")
    tab.wait_for_selector("#rows a:focus")


def test_keys_step_through_the_passages_and_each_marks_its_own_text(tab, show):
    [pair] = show("compare", EXAMPLES / "class/ada", EXAMPLES / "class/ben", "--base", EXAMPLES / "starter")["pairs"]
    assert len(pair["passages"]) > 1
    for number, passage in enumerate(pair["passages"], 1):
        tab.wait_for_selector(f"#passage:has-text('Passage {number} of')")
        assert f"({passage['bits']:,.0f} bits)" in tab.inner_text("#passage")
        for pane, span in zip(tab.locator(".pane").all(), (passage["a"], passage["b"]), strict=True):
            with open(span["file"], encoding="utf-8", newline="") as stream:
                assert solid(pane.locator("mark.current").all_text_contents()) == solid(
                    stream.read()[span["start"] : span["end"]]
                )
            box, first = pane.bounding_box(), pane.locator("mark.current").first.bounding_box()
            assert box["y"] <= first["y"] <= box["y"] + box["height"]
        assert tab.locator(".panes path.current").count() == 1
        tab.keyboard.press("n")
    assert "for" in tab.locator(".pane .k").all_text_contents()
    assert "read_bookings" in solid(tab.locator(".pane .grey").all_text_contents())
    assert "timeline" in tab.locator(".pane .changed").all_text_contents()
    tab.click("#mode")
    assert tab.locator(".card:visible").count() == len(pair["passages"])


def test_a_pair_prints_passage_by_passage_and_follows_dark_mode(tab, show):
    show("compare", EXAMPLES / "suspect.txt", EXAMPLES / "essays/lighthouses.txt")
    tab.wait_for_selector("#pair mark")
    light = tab.evaluate("getComputedStyle(document.body).backgroundColor")
    tab.emulate_media(color_scheme="dark")
    assert tab.evaluate("getComputedStyle(document.body).backgroundColor") != light
    tab.emulate_media(media="print")
    assert tab.evaluate("getComputedStyle(document.body).backgroundColor") == light
    import pypdfium2

    printed = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tab.pdf()))
    assert solid(printed).count("concentric") == 2 and "Overview" not in printed


def test_right_to_left_text_and_emoji_keep_their_marks(tab, show, here):
    arabic = str.maketrans("abcdefghijklmnopqrstuvwxyz", "ابتثجحخدذرزسشصضطظعغفقكلمنه")
    own, shared = (essay(seed).lower().translate(arabic) for seed in (1, 2))
    text = f"😀😀 {own}\r\n\r\n{shared}"
    write_tree(here, {"a.txt": text, "b.txt": shared})
    [passage] = show("compare", "a.txt", "b.txt")["pairs"][0]["passages"]
    tab.wait_for_selector("#pair mark")
    marks = tab.locator(".pane").first.locator("mark")
    assert solid(marks.all_text_contents()) == solid(text[passage["a"]["start"] : passage["a"]["end"]])
    assert marks.first.evaluate("mark => getComputedStyle(mark).direction") == "rtl"


def test_long_stretches_are_folded_until_they_are_asked_for(tab, show, here):
    own = " ".join(essay(seed) for seed in range(2, 60)).replace("\n", " ")
    write_tree(here, {"a.txt": f"{own}\n{essay(1)}", "b.txt": essay(1)})
    show("compare", "a.txt", "b.txt")
    pane = tab.locator(".pane").first
    pane.locator(".fold").wait_for()
    assert solid(own) not in solid(pane.locator(".body").all_text_contents())
    pane.locator(".fold").click()
    assert solid(pane.locator(".body").all_text_contents()) == solid(own + essay(1))


def test_a_suspect_is_numbered_by_source_and_leads_to_the_passage(tab, show):
    show("check", EXAMPLES / "suspect.txt", "--against", EXAMPLES / "essays")
    assert "lighthouses" in tab.locator(".sources li").first.inner_text()
    assert {badge.get_attribute("data-label") for badge in tab.locator(".sheet .badge").all()} == {"1", "2"}
    tab.locator(".sheet mark.hue-1").first.click(position={"x": 400, "y": 30}, force=True)
    tab.wait_for_selector("#pair h1:has-text('bees.txt')")


def test_a_group_is_a_graph_and_its_dossier_holds_passages_and_files(tab, show, here):
    write_tree(here, essays(8) | {f"essays/ring{number}.txt": essay(99) for number in range(4)})
    result = show("scan", "essays")
    assert (tab.locator(".graph circle").count(), tab.locator(".graph .edge").count()) == (4, 6)
    tab.get_by_text("Read the closest pair").click()
    tab.wait_for_selector("#pair h1:has-text('ring0.txt and ring1.txt')")
    write_tree(here, {"saved.json": json.dumps(result)})
    os.remove("essays/ring3.txt")
    tab.goto("about:blank")
    show("report", "saved.json", "--group", "1")
    assert (tab.locator("#evidence article").count(), tab.locator("#appendix .sheet").count()) == (3, 3)
    assert "ring3.txt" in tab.locator(".notice").first.inner_text()


def test_intrinsic_has_the_chart_above_the_text(tab, show):
    [profile] = show("intrinsic", EXAMPLES / "memoir.txt")["documents"]
    assert tab.locator(".band").count() == tab.locator(".sheet .badge").count() == len(profile["passages"]) > 0
    assert tab.locator("polyline").bounding_box()["y"] < tab.locator(".sheet").bounding_box()["y"]
    tab.locator(".leads a").first.click()
    tab.wait_for_selector(".badge:target")


@pytest.mark.parametrize("files", [5, 45])
def test_a_matrix_has_a_heat_map_that_can_be_read_and_a_tree(tab, show, here, files):
    write_tree(here, essays(files, 50))
    result = show("matrix", "essays")
    first, second = result["order"][:2]
    distance = result["distances"][first][second]
    assert tab.locator("#tree .leaf").all_text_contents() == [result["ids"][at] for at in result["order"]]
    if files == 5:
        assert float(tab.locator(".heat tbody td").nth(1).inner_text()) == pytest.approx(distance, abs=0.006)
    else:
        tab.locator("canvas").press("ArrowRight")
        assert float(tab.inner_text("#readout").split()[0]) == pytest.approx(distance, abs=0.006)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not allow such file names")
@pytest.mark.parametrize("command", ["scan", "matrix", "intrinsic"])
def test_hostile_names_and_texts_stay_text(tab, show, here, command):
    attack = "</script><script>alert(1)</script><img src=x onerror=alert(2)><!--<script>"
    names = ['"><img src=x onerror=alert(3)>', "{{7*7}}{a}\udcff", "<svg onload=alert(4)>"]
    write_tree(here, {f"in/{name}.txt": f"{essay(1)} {attack} {essay(2)}" for name in names})
    show(command, "in")
    assert all(name.replace("\udcff", "\\xff") in tab.text_content("#overview") for name in names)
    if command == "scan":
        tab.locator("#rows a").first.click()
        assert attack in tab.locator(".pane").first.text_content()
    assert (tab.locator("img").count(), tab.locator("script").count()) == (0, 2)


def test_a_report_that_must_be_cut_keeps_every_group_and_says_so(here, monkeypatch):
    ring = {f"essays/ring{number}.txt": essay(99) for number in range(6)}
    write_tree(here, {**essays(20), **ring, "essays/late.txt": essay(0) + essay(50)})
    monkeypatch.setattr(evidence, "_MOST_ROWS", 6)
    cli("scan", "essays", "--html", "r.html")
    page = (here / "r.html").read_text("utf-8")
    assert "this table holds 6 of the 20 listed pairs" in page and "Read 000.txt and late.txt" in page
    monkeypatch.setattr(evidence, "_MOST_BYTES", 5000)
    cli("scan", "essays", "--html", "r.html")
    assert re.search(r"holds the texts of [1-5] of the table", (here / "r.html").read_text("utf-8"))
