"""`--meaning`, with a tiny model and no network."""

import json
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from material import CLASS, essay, essays
from sentence_model import translated, write_model
from support import cli, refusal, spawn, write_tree

import compdist
from compdist.detect.meaning.nearest import NEIGHBOURS, nearest

SOURCE = essay(7, 120)
BEFORE = translated(essay("before", 120)) + "\n"
SUSPECT = BEFORE + translated(SOURCE)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return write_model(tmp_path_factory.mktemp("model"), " ".join([*essays(210, 120).values(), essay("before", 120)]))


@pytest.fixture(autouse=True)
def collection(here):
    write_tree(here, {**essays(12, 120), "s.txt": SUSPECT})


def findings(result):
    return [(pair.a[-7:], pair.b[-7:], pair.reason or "flag") for pair in result.pairs if pair.lead or pair.flagged]


def check_with_stages(**options):
    stages = set()
    result = compdist.check("s.txt", against="essays", progress=lambda stage, *counts: stages.add(stage), **options)
    return result, stages


@pytest.mark.parametrize(
    "command", ["check s.txt --against essays", "compare s.txt essays/007.txt", "scan s.txt essays"]
)
def test_a_translation_is_a_lead_with_its_sentences(model, command):
    assert not any(pair["lead"] for pair in cli(*command.split(), "--json").json["pairs"])
    result = cli(*command.split(), "--model", model, "--json", "--fail-on-match").json
    (pair,) = [pair for pair in result["pairs"] if pair["lead"]]
    assert (pair["reason"], result["total_flagged"], result["settings"]["meaning"]) == ("close in meaning", 0, True)
    assert len(pair["passages"]) >= 4
    for passage in pair["passages"]:
        ours, theirs = sorted((passage["a"], passage["b"]), key=lambda span: not span["file"].endswith("s.txt"))
        assert SUSPECT[ours["start"] : ours["end"]] == translated(SOURCE[theirs["start"] : theirs["end"]])


def test_a_course_looks_for_meaning_in_each_assignment(model):
    write_tree("term/lab1", {**essays(12, 120, "."), "s.txt": SUSPECT})
    (scan,) = compdist.course("term", model=model).results
    assert findings(scan) == [("007", "s", "close in meaning")]


def test_a_translation_of_the_base_is_no_lead(model):
    write_tree(".", {"reading.txt": SOURCE})
    assert findings(compdist.check("s.txt", against="essays", base="reading.txt", model=model)) == []


def test_copies_of_the_source_do_not_hide_it(model):
    write_tree("essays", {f"copy{n}.txt": SOURCE for n in range(9)})
    assert findings(compdist.check("s.txt", against="essays", model=model)) == [
        ("s.txt", "007.txt", "close in meaning")
    ]


def test_programs_are_judged_as_without_it(model):
    assert compdist.scan(CLASS, model=model).pairs == compdist.scan(CLASS).pairs


def test_vectors_are_cached_by_content_and_model(model, here):
    cold, stages = check_with_stages(model=model)
    assert "Reading for meaning" in stages
    (here / "essays/003.txt").rename("essays/003.md")
    warm, stages = check_with_stages(model=shutil.copytree(model, here / "moved"))
    assert "Reading for meaning" not in stages and warm.pairs[0] == cold.pairs[0]
    assert "Reading for meaning" in check_with_stages(model=write_model(here / "other", SOURCE, seed=1))[1]


def test_vectors_are_part_of_the_index(model, cache_dir, monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: int((time.time() + 60) * 1e9))
    write_tree(".", {**essays(210, 120), "s.txt": BEFORE + translated(essay(177, 120))})
    cli("index", "essays", "--model", model)
    (cache_dir / "cache.sqlite3").unlink()
    embedded = []
    result = compdist.check("s.txt", against="essays", model=model, progress=lambda *step: embedded.append(step))
    assert findings(result) == [("s.txt", "177.txt", "close in meaning")]
    assert max(total for stage, _, total in embedded if stage == "Reading for meaning") == 1  # the suspect

    (stored,) = cache_dir.rglob("*-vectors")
    stored.write_bytes(stored.read_bytes()[:-1000] + bytes(1000))
    assert compdist.check("s.txt", against="essays", model=model) == result
    for step in range(10):
        write_tree("essays", {f"new{step}.txt": essay(step + 300)})
        compdist.index("essays", model=model)
    assert len(list(cache_dir.rglob("*-vectors"))) <= 9
    assert findings(compdist.check("s.txt", against="essays", model=model)) == findings(result)


def test_without_the_option_no_library_of_it_is_imported():
    program = "import compdist, sys; compdist.check('s.txt', against='essays'); print(*sys.modules)"
    imported = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"ctranslate2", "huggingface_hub", "tokenizers", "compdist.embed"} & set(imported)


def test_what_is_missing_gets_one_line(model, here, monkeypatch):
    command = ("compare", "s.txt", "essays/007.txt")
    run = spawn(*command, "--meaning", env={"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(here / "hub")})
    assert (run.returncode, run.stderr.count(b"\n")) == (2, 1) and b"give --model a folder" in run.stderr
    assert "not a folder" in refusal(*command, "--model", "./nowhere")
    assert "lacks config.json" in refusal(*command, "--model", "essays")
    shutil.copytree(model, "broken")
    write_tree("broken", {"model.safetensors": "cut short"})
    assert "cannot load the model" in refusal(*command, "--model", "broken")
    write_tree("broken", {"config.json": json.dumps({"model_type": "t5"})})
    assert "not a BERT" in refusal(*command, "--model", "broken")
    monkeypatch.setitem(sys.modules, "ctranslate2", None)
    assert '"meaning" extra' in refusal(*command, "--meaning")


@pytest.mark.parametrize("seed", range(3))
def test_the_search_in_blocks_finds_the_nearest(seed):
    rng = np.random.default_rng(seed)
    documents = [rng.integers(-127, 128, (size, 16), np.int8) for size in rng.permutation([0, 3, 400, 250, 4200])]
    asked = [at for at, vectors in enumerate(documents) if len(vectors) < 500]
    found = nearest([documents[at] for at in asked], [[at] for at in asked], documents, documents[0][:0])
    units = [vectors / np.linalg.norm(vectors.astype(float), axis=1, keepdims=True) for vectors in documents]
    for at, neighbours in zip(asked, found, strict=True):
        cosines = units[at] @ np.vstack(units[:at] + units[at + 1 :]).T
        assert np.allclose(neighbours.similarities, -np.sort(-cosines)[:, :NEIGHBOURS], atol=1e-5)
        places = np.cumsum([0, *map(len, units)])[neighbours.documents] + neighbours.sentences
        assert np.allclose(
            np.einsum("id,ikd->ik", units[at], np.vstack(units)[places]), neighbours.similarities, atol=1e-5
        )
