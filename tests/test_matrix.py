"""`compdist matrix`."""

import gzip
import io
import random
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from Bio import Phylo
from material import essay
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform
from support import EXAMPLES, cli, cli_json, refusal, spawn, write_tree

import compdist
from compdist.results.tree import cluster, newick


def mutated(genome, share, chance):
    return bytes(chance.choice(b"acgt") if chance.random() < share else base for base in genome)


@pytest.fixture
def genomes(here):
    """Two families of two, and a stranger."""
    chance = random.Random(1)
    root, stranger = (bytes(chance.choices(b"acgt", k=4000)) for _ in range(2))
    parents = {name: mutated(root, 0.04, chance) for name in "ab"}
    files = {f"{name}{n}": mutated(parent, 0.005, chance) for name, parent in parents.items() for n in (1, 2)}
    return write_tree(here / "genomes", files | {"stranger": stranger}).name


def clades(text):
    tree = Phylo.read(io.StringIO(text), "newick")
    return [{leaf.name for leaf in clade.get_terminals()} for clade in tree.get_nonterminals()]


@pytest.mark.parametrize("measure", ["ncd", "cdm", "fcd", "prdc"])
def test_the_tree_finds_the_families(genomes, measure):
    found = clades(cli_json("matrix", genomes, "--tree", "--measure", measure)["newick"])
    assert {"a1", "a2"} in found and {"b1", "b2"} in found and {"a1", "a2", "b1", "b2"} in found


@pytest.mark.parametrize("measure", ["ncd", "cdm", "fcd", "prdc"])
def test_scipy_takes_the_json_as_it_is_and_builds_the_same_tree(genomes, measure):
    result = cli_json("matrix", genomes, "--tree", "--measure", measure)
    assert hierarchy.linkage(squareform(result["distances"]), "average").tolist() == result["linkage"]


def test_pandas_takes_the_csv_as_it_is(genomes):
    frame = pd.read_csv(io.StringIO(cli("matrix", genomes, "--format", "csv").out), index_col=0)
    result = compdist.matrix(genomes)
    assert tuple(frame.index) == tuple(frame.columns) == result.ids == ("a1", "a2", "b1", "b2", "stranger")
    assert frame.to_numpy() == pytest.approx(result.distances)
    assert "newick" not in cli_json("matrix", genomes)


def test_branch_lengths_add_up_to_the_distance(genomes):
    result = compdist.matrix(genomes, tree=True)
    tree = Phylo.read(io.StringIO(result.newick), "newick")
    assert tree.distance("a1", "a2") == pytest.approx(result.distances[0, 1], abs=1e-5)


def test_biopython_reads_odd_names_back():
    names = ["a b.txt", "it's", "x_y", "(a,b):1;", "[note]", "ünï 中", "12", 'say "so"', "a\\b"]
    merges, _ = cluster(squareform(np.random.default_rng(0).random(36)))
    assert clades(newick(names, merges))[0] == set(names)


def test_what_newick_cannot_hold_is_percent_encoded():
    merges, _ = cluster(squareform([0.1, 0.2, 0.3]))
    assert clades(newick(["two\nlines", "'quoted'", "end\\"], merges))[0] == {"two%0Alines", "%27quoted'", "end%5C"}


def test_the_terminal_draws_the_tree(genomes):
    lines = cli("matrix", genomes, "--tree").out.splitlines()[3:8]
    assert [line.split()[-1] for line in lines] == [
        *map(compdist.matrix(genomes).ids.__getitem__, compdist.matrix(genomes, tree=True).order)
    ]
    assert [line.split()[-2].replace("─", "") for line in lines] == ["┌", "└┬┬", "└", "└┬", "└"]
    assert max(map(len, lines)) <= 80


def test_the_heat_map_shows_numbers_while_they_fit(genomes):
    shown = cli("matrix", genomes)
    assert f"█{compdist.matrix(genomes).distances[np.triu_indices(5, 1)].min():.2f}" in shown.out
    assert "Nearest pairs" in shown.out


@pytest.mark.parametrize("files", [2, 30, 150])
def test_the_heat_map_fits_the_screen_and_says_when_it_cuts(here, files):
    write_tree(here, {f"d/{'long ' * 9}{n}": f"text number {n} " * (n + 1) for n in range(files)})
    shown = cli("matrix", "d", "--measure", "fcd").out
    assert max(map(len, shown.splitlines())) <= 80
    assert ("--format csv gives all" in shown) == (files == 150)


@pytest.mark.parametrize("options", [(), ("--tree",)])
def test_a_console_without_block_characters_gets_ascii(genomes, options):
    shown = spawn("matrix", genomes, *options, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert b"stranger" in shown and b"\\u" not in shown


def test_markdown_holds_the_table_and_the_tree(genomes):
    shown = cli("matrix", genomes, "--tree", "--format", "markdown").out
    assert "| `a1` | 0.000 |" in shown and compdist.matrix(genomes, tree=True).newick in shown


def test_compressed_files_are_named_and_other_binaries_are_not(here):
    text = (EXAMPLES / "suspect.txt").read_bytes()
    noise = random.Random(0).randbytes(5000)
    samples = (1000 * np.sin(np.arange(5000) / 7)).astype("<i2").tobytes()
    write_tree(here / "d", {"a.gz": gzip.compress(text), "b.jpg": b"\xff\xd8\xff\xe0" + noise[:500], "c.bin": noise})
    write_tree(here / "d", {"tone.wav": samples, "flat.bmp": b"BM" + bytes(3000), "tiny.txt": "hi", "t.csv": text})
    with zipfile.ZipFile("d/z.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("t.txt", text)
    outcome = cli("matrix", "d", "--json")
    assert len(outcome.json["ids"]) == 8
    assert outcome.json["incompressible"] == ["a.gz", "b.jpg", "c.bin", "z.zip"]
    assert "a.gz, b.jpg, c.bin, z.zip" in outcome.err and "mean nothing" in cli("matrix", "d").words


def test_an_archive_on_its_own_is_the_collection(genomes):
    with zipfile.ZipFile("all.zip", "w") as archive:
        for path in Path(genomes).iterdir():
            archive.write(path)
    assert cli_json("matrix", "all.zip")["distances"] == cli_json("matrix", genomes)["distances"]


def test_tokens_see_through_renaming_and_bytes_do_not(here):
    program = "def area(width, height):\n    total = width * height\n    return total + 1\n"
    write_tree(here, {"a.py": program, "b.py": program.replace("width", "across").replace("total", "size")})
    assert cli_json("matrix", "a.py", "b.py", "--tokens")["distances"][0][1] == 0
    assert cli_json("matrix", "a.py", "b.py", "--raw")["distances"][0][1] > 0.1


def test_an_empty_file_is_listed_as_skipped(genomes):
    Path(genomes, "blank").touch()
    assert [(Path(one["path"]).name, one["reason"]) for one in cli_json("matrix", genomes)["skipped"]] == [
        ("blank", "empty")
    ]


def test_workers_and_the_cache_change_nothing(here, monkeypatch):
    write_tree(here, {f"texts/{n}.txt": essay(n, 1500) for n in range(16)})
    write_tree(here, {"hook/sitecustomize.py": "open('worker', 'w').close()"})
    monkeypatch.syspath_prepend(here / "hook")
    command = ("matrix", "texts", "--compressor", "lzma", "--json", "-j")
    assert cli(*command, 2).out == cli(*command, 1).out == cli(*command, 1, "--no-cache").out
    assert (here / "worker").exists()


def test_what_cannot_be_done_is_refused(genomes, monkeypatch):
    Path("empty").mkdir()
    assert "needs two" in refusal("matrix", f"{genomes}/a1")
    assert "nothing to compare" in refusal("matrix", "empty")
    assert "missing" in refusal("matrix", "missing")
    assert "not a distance" in refusal("matrix", genomes, "--measure", "shared")
    monkeypatch.setattr("compdist.commands.matrix.MOST_FILES", 4)
    assert "4 files at most" in refusal("matrix", genomes)
