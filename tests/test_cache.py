"""The cache never changes a result."""

import os
import random
import sqlite3
import sys
from contextlib import closing

import pytest
from material import CLASS, docx, essay, flagged
from support import cli, write_tree

import compdist
from compdist.runtime.cache import Cache


def scan(*options):
    return cli("scan", CLASS, "--json", "--top", 3, *options).out


def stages(function, *arguments, **options):
    seen = set()
    function(*arguments, progress=lambda stage, done, total: seen.add(stage), **options)
    return seen


def test_cold_warm_and_no_cache_give_the_same_bytes(cache_dir):
    uncached = scan("--no-cache")
    assert not list(cache_dir.iterdir())
    assert scan() == uncached == scan()


def test_a_warm_run_reads_and_measures_no_file_again(here):
    write_tree(here, {f"class/{number}.docx": docx(essay(number)) for number in range(2)})
    work = {"Extracting text", "Reading", "Compressing", "Building dictionaries"}
    assert work <= stages(compdist.scan, "class")
    assert not work & stages(compdist.scan, "class")


def test_an_edit_that_keeps_size_and_time_is_seen(here):
    write_tree(here, {"a.txt": essay(1)[:900], "b.txt": essay(1)[:900]})
    assert flagged(compdist.compare("a.txt", "b.txt"))
    before = os.stat("b.txt")
    write_tree(here, {"b.txt": essay(2)[:900]})
    os.utime("b.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert not flagged(compdist.compare("a.txt", "b.txt"))


def test_equal_bytes_are_read_as_each_suffix_says(here):
    write_tree(here, dict.fromkeys(("class/a.c", "class/b.C", "class/c.java", "class/d.md"), "int total = 1;\n"))
    for _ in ("cold", "warm"):
        entries = compdist.scan("class", dry_run=True).submissions
        assert [entry.languages for entry in entries] == [("C",), ("C",), ("Java",), ("prose",)]


@pytest.mark.parametrize("options", [("--language", "prose"), ("--compressor", "lzma"), ("--raw",)])
def test_entries_of_other_options_are_not_used(options):
    usual = scan()
    assert scan(*options) == scan(*options, "--no-cache") != usual


def scribble(file):
    data, rng = bytearray(file.read_bytes()), random.Random(1)
    for _ in range(200):
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
    file.write_bytes(data)


def replace_with_foreign(file):
    file.unlink()
    with closing(sqlite3.connect(file)) as db:
        db.execute("CREATE TABLE entries (name, address)")


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: os.truncate(file, file.stat().st_size // 2),
        lambda file: file.write_text("not a database" * 100),
        lambda file: file.chmod(0o400),
        lambda file: (file.unlink(), file.mkdir()),
        scribble,
        replace_with_foreign,
    ],
    ids=["truncated", "text", "read-only", "folder", "scribbled", "foreign"],
)
def test_a_damaged_cache_gives_the_clean_result(cache_dir, damage):
    clean = scan()
    damage(cache_dir / "cache.sqlite3")
    assert scan() == clean == scan()


def test_a_cache_that_cannot_be_made_gives_the_clean_result(tmp_path, monkeypatch):
    clean = scan()
    monkeypatch.setenv("COMPDIST_CACHE_DIR", str(write_tree(tmp_path, {"file": ""}) / "file/cache"))
    assert scan() == clean
    assert compdist.cache_info().entries == compdist.cache_clear().entries == 0


@pytest.mark.skipif(sys.platform == "win32", reason="the profile's own rights make it private")
def test_the_cache_is_private(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPDIST_CACHE_DIR", str(tmp_path / "new"))
    scan()
    compdist.index(CLASS)
    assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}


def test_a_full_cache_drops_its_oldest_entries(tmp_path):
    cache, keys = Cache(tmp_path, limit=1 << 20), [b"%d" % number for number in range(100)]
    for key in keys:
        cache.put({key: bytes(50_000)})
    kept = {key for key, _ in cache.get(keys)}
    assert keys[-1] in kept and keys[0] not in kept
    assert cache.size() < 1.2 * (1 << 20)


def test_clear_removes_the_cache_and_nothing_else(cache_dir):
    write_tree(cache_dir, {"thesis.txt": "mine"})
    scan()
    compdist.index(CLASS)
    held = compdist.cache_clear()
    assert held.entries and held.indexes == 1
    assert [path.name for path in cache_dir.rglob("*") if path.is_file()] == ["thesis.txt"]
    assert compdist.cache_info().entries == 0
