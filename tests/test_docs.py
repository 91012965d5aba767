"""The commands and programs that the docs show run as written, and their links lead somewhere."""

import re
import shlex
import shutil

import pytest
from support import EXAMPLES, ROOT, cli

from compdist import LeadReason, PassageKind, Verdict
from compdist.model.inputs import Reason

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def checkout(here):
    shutil.copytree(EXAMPLES, here / "examples")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_commands_run_and_print_what_is_shown(page, checkout):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"(?m)^\$ compdist (.*)\n((?:[^$].*\n)*)", block):
            printed = cli(*shlex.split(command.partition(" | ")[0])).words
            for part in re.split(r"(?m)^\.\.\.$", shown):
                assert " ".join(part.split()) in printed, command


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_commands_with_made_up_paths_use_real_options(page):
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("compdist "):
            words = shlex.split(line.partition(" | ")[0], comments=True)[1:]
            described = cli(*(word for word in words[:1] if word.isalpha()), "--help").out
            assert all(word in described for word in words if word.startswith("--")), line


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_programs_run(page, checkout):
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), f"{target}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("terms", [Verdict, LeadReason, PassageKind, Reason])
def test_every_verdict_and_reason_is_explained(terms):
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [term for term in terms if f"`{term}`" not in manual] == []
