"""`--meaning` with the default model, which is downloaded. `make test-model` runs these."""

import os

import pytest
from essays import HONEST, SCRIPTS
from material import ESSAYS
from support import EXAMPLES, cli, write_tree

import compdist

pytestmark = pytest.mark.skipif(not os.environ.get("COMPDIST_TEST_MODEL"), reason="needs the model of --meaning")

SWARM = (
    "In spring the old queen leaves the hive with half of her colony and settles in a cluster on a nearby branch. "
    "From there scouts fly out, inspect hollow trees and dance to advertise what they have found, until all have "
    "agreed on one cavity."
)


def leads(result):
    return {(os.path.basename(pair.a), os.path.basename(pair.b)) for pair in result.pairs if pair.lead or pair.flagged}


def test_the_example_of_the_guide():
    (pair, *others) = cli("check", EXAMPLES / "translated.txt", "--against", ESSAYS, "--meaning", "--json").json[
        "pairs"
    ]
    assert pair["b"].endswith("ice.txt") and pair["reason"] == "close in meaning"
    assert not any(other["lead"] for other in others)
    lines = [(passage["a"]["start_line"], passage["b"]["start_line"]) for passage in pair["passages"]]
    assert lines == [(6, 8), (6, 8), (8, 10), (9, 11)]


def test_translations_are_leads_and_texts_on_the_same_topic_are_not(here):
    languages = ("German", "Czech", "Arabic")
    texts = {f"{language}{at}.txt": text for language in languages for at, text in enumerate(SCRIPTS[language])}
    write_tree(here, texts | {"sources/swarm.txt": SWARM} | {f"sources/{n}.txt": text for n, text in enumerate(HONEST)})
    result = compdist.check(list(texts), against="sources", meaning=True)
    # Two sentences are about the least that can be found.
    assert leads(result) <= {(f"{language}0.txt", "swarm.txt") for language in languages} and len(leads(result)) >= 2


def test_honest_essays_on_one_prompt_are_no_leads(here):
    write_tree(here, {f"class/{n}.txt": text for n, text in enumerate(HONEST)})
    assert leads(compdist.scan("class", meaning=True)) == set()
