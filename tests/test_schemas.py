"""Every output fits its schema, and the recipes in the docs work on it."""

import json
import re
import shlex
import subprocess
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator
from material import essay, essays
from support import EXAMPLES, ROOT, cli, cli_json, needs, write_tree

from compdist.schemas.__main__ import RECORDS, schema_text


def closed(schema):
    """The schemas let later releases add keys. This one must not have any that they do not describe."""
    if isinstance(schema, dict):
        schema = {key: closed(value) for key, value in schema.items()}
        return {**schema, "additionalProperties": False} if "required" in schema else schema
    return schema


def validate(output, name):
    schema = json.loads(files("compdist.schemas").joinpath(f"{name}.json").read_text())
    Draft202012Validator.check_schema(schema)
    Draft202012Validator(closed(schema)).validate(output)


@pytest.mark.parametrize("name", RECORDS)
def test_the_schema_files_are_current(name):
    written = files("compdist.schemas").joinpath(f"{name}.json").read_text()
    assert written == schema_text(RECORDS[name]), "run: python -m compdist.schemas"


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("scan class -b starter", "pairs"),
        ("scan class --dry-run -x ada", "pairs"),
        ("scan class --measure ncd --anonymize", "pairs"),
        ("check suspect.txt --against essays", "pairs"),
        ("compare class/ada class/ben", "pairs"),
        ("report ../tests/fixtures/schema-1.json --group ada", "pairs"),
        ("report ../tests/fixtures/0.1.0/notes.json", "pairs"),
        ("intrinsic .", "intrinsic"),
        ("matrix strains", "matrix"),
        ("matrix strains --tree", "matrix"),
        ("classify letters --classes languages", "classify"),
        ("index essays", "index"),
        ("cache info", "cache"),
    ],
)
def test_an_output_fits_its_schema(monkeypatch, words, name):
    monkeypatch.chdir(EXAMPLES)
    validate(cli_json(*words.split()), name)


def test_recurring_pairs_fit_their_schema(here):
    for lab in (1, 2):
        write_tree(here, {f"{lab}/{name}.txt": essay(lab) for name in "ab"})
        cli("scan", lab, "-o", f"{lab}.json")
    output = cli_json("report", "1.json", "2.json")
    assert output["pairs"]
    validate(output, "recurrence")


@needs("jq")
def test_the_jq_recipes_give_what_they_promise(here):
    write_tree(here, {**essays(3, folder="in"), "in/copy.txt": essay(0), "in/blank.txt": ""})
    cli("scan", "in", "-o", "result.json")
    recipes = re.findall(r"(?m)^jq .*", (ROOT / "docs/api.md").read_text("utf-8"))
    outputs = [subprocess.run(shlex.split(one), capture_output=True, text=True, check=True).stdout for one in recipes]
    flagged, everyone, best, passages, skipped, allow_list = (text.replace("\\\\", "/") for text in outputs)
    assert flagged.split()[:2] == everyone.split() == ["000.txt", "copy.txt"]
    assert json.loads(best)["copy.txt"] == 1 > json.loads(best)["001.txt"]
    assert passages.replace("\\", "/") == "in/000.txt:1 in/copy.txt:1\n"
    assert json.loads(skipped) == {"empty": ["in/blank.txt"]}
    write_tree(here, {"allow.csv": allow_list})
    cli("scan", "in", "--fail-on-match", "--allow", "allow.csv")
