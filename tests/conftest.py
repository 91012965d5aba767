"""Every test gets a cache of its own and a plain screen of 80 columns."""

import pytest
from browsers import browser_tab, show, tab  # noqa: F401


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
