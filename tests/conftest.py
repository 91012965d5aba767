"""Every test gets a cache of its own and a plain screen of 80 columns."""

import pytest
from browsers import browser_tab, show, tab  # noqa: F401
from material import essay, essays
from support import cli, write_tree


@pytest.fixture(autouse=True)
def cache_dir(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("COMPDIST_CACHE_DIR", str(folder))
    monkeypatch.setenv("COMPDIST_DEBUG", "1")
    for name in ("COLUMNS", "FORCE_COLOR", "TTY_COMPATIBLE", "GITHUB_ACTIONS"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder, so that paths and ids are short."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "tab" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture
def saved(here):
    """A ring of three, a pair, two honest students and one with nothing."""
    seeds = {"ada": 11, "ben": 11, "cyril": 11, "dorota": 12, "emeka": 12, "farid": 13, "gudrun": 14}
    files = {f"class/{name}.txt": f"{essay(seed)}\n{essay(name, 40)}" for name, seed in seeds.items()}
    write_tree(here, {**files, **essays(6, folder="class"), "class/hollis.txt": ""})
    cli("scan", "class", "-o", "saved.json", "--html", "first.html")
    return here
