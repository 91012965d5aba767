"""NCD, CDM, FCD and PRDC: values worked out by hand, and the properties that the docs promise."""

import bz2
import lzma
import math
import random
import subprocess
import sys
import zlib
from itertools import combinations

import numpy as np
import pytest
from support import ROOT, cli_json, refusal, write_tree

from compdist.analysis import distances as measuring
from compdist.measure import compressors, distances, lzw, prdc
from compdist.model.settings import CompressorName, Measure
from compdist.runtime.runtime import Runtime


def words(seed, length):
    """Text that compresses about as well as prose, and shares only its vocabulary with that of another seed."""
    chance = np.random.default_rng(0)
    vocabulary = np.array([bytes(chance.integers(97, 123, 2 + at % 7, np.uint8)) for at in range(3000)], object)
    return b" ".join(vocabulary[np.random.default_rng(seed).zipf(1.1, length // 3) % 3000])[:length]


def textbook_phrases(data):
    phrases, phrase = set(), data[:1]
    for at in range(1, len(data)):
        longer = phrase + data[at : at + 1]
        phrase = longer if longer in phrases else data[at : at + 1]
        phrases.add(longer)
    return phrases


def three(x, y, compressor=CompressorName.ZSTD, directional=False):
    with Runtime(jobs=1, no_cache=True) as run:
        return measuring.pair_distances(run, [x, y], np.array([[0, 1]]), compressor, directional)[0].tolist()


def random_texts(count, seed=0):
    chance = random.Random(seed)
    return [
        bytes(chance.choices(b"abcd\0\xff"[: chance.randint(1, 6)], k=chance.randint(0, 300))) for _ in range(count)
    ]


def test_the_formulas():
    assert distances.ncd(100, 60, 130) == pytest.approx((130 - 60) / 100)
    assert distances.cdm(100, 60, 130) == pytest.approx(130 / 160)
    assert distances.fcd(8, 6) == 0.25
    assert distances.similarity(Measure.CDM, np.array([0.5, 0.75, 1.01])).tolist() == [1, 0.5, 0]
    assert distances.similarity(Measure.NCD, np.array([0, 0.25, 1.01])).tolist() == [1, 0.75, 0]


def test_lzw_learns_the_textbook_example():
    # TO OB BE EO OR RN NO OT TT TOB BEO ORT TOBE EOR RNO
    assert len(lzw.dictionary(b"TOBEORNOTTOBEORTOBEORNOT")) == 15


@pytest.mark.parametrize(("suspect", "source", "expected"), [("long", "short", 1 / 3), ("short", "long", 0)])
def test_fcd_is_the_share_of_the_suspects_phrases_that_the_source_lacks(here, suspect, source, expected):
    write_tree(here, {"long": "ABABABA", "short": "ABAB"})  # AB BA ABA, and AB BA
    assert cli_json("compare", suspect, source, "--raw")["pairs"][0]["fcd"] == pytest.approx(expected, abs=1e-3)


def test_fcd_without_a_suspect_is_the_larger_direction():
    assert three(b"ABAB", b"ABABABA")[2] == three(b"ABABABA", b"ABAB")[2] == pytest.approx(1 / 3)


def test_prdc_ratio_by_hand():
    # Under AB BA ABA, the text falls into ABA BA B C. A code picks one of 256 + 3 phrases.
    ratio = prdc.ratios([b"ABABABC"], [lzw.dictionary(b"ABABABA")])[0, 0]
    assert ratio == pytest.approx(4 * math.log2(259) / 8 / 7)


def test_prdc_distance_by_hand():
    assert prdc.distances(np.array([[3.0, 4.0]]), np.array([[3.0, 0.0]]))[0, 0] == 4 / (5 + 3)


@pytest.mark.parametrize(
    ("compressor", "size"),
    [
        (CompressorName.ZLIB, lambda data: len(zlib.compress(data, 9)) - 6),
        (CompressorName.BZ2, lambda data: len(bz2.compress(data)) - 24),
        (CompressorName.LZMA, lambda data: len(lzma.compress(data, lzma.FORMAT_ALONE)) - 13),
    ],
)
def test_ncd_and_cdm_agree_with_the_standard_library_less_its_headers(compressor, size):
    x, y = words(1, 3000), words(1, 1000) + words(2, 1000)
    ncd, cdm, _ = three(x, y, compressor)
    assert ncd == pytest.approx((size(x + y) - size(y)) / size(x))
    assert cdm == pytest.approx(size(x + y) / (size(x) + size(y)))


def test_fcd_agrees_with_sets_of_phrases():
    texts = [text for text in random_texts(40) if len(text) > 1]
    sets = [textbook_phrases(text) for text in texts]
    pairs = np.array(list(combinations(range(len(texts)), 2)))
    with Runtime(jobs=1, no_cache=True) as run:
        found = measuring.pair_distances(run, texts, pairs, CompressorName.ZSTD, directional=True)[:, 2]
    assert found == pytest.approx([len(sets[x] - sets[y]) / len(sets[x]) for x, y in pairs])


@pytest.mark.parametrize("mutual", [True, False])
@pytest.mark.parametrize(("column", "measure"), [(0, Measure.NCD), (1, Measure.CDM), (2, Measure.FCD)])
def test_all_pairs_at_once_equal_each_pair_alone(column, measure, mutual):
    texts, subjects = [*random_texts(60), b"", b"a", b"same", b"same"], 25
    pairs = np.array([(x, y) for x in range(subjects) for y in range(x + 1 if mutual else subjects, len(texts))])
    with Runtime(jobs=1, no_cache=True) as run:
        blocks = measuring.distance_rows(run, texts, subjects, mutual, measure, CompressorName.ZSTD)
        together = np.vstack([block for _, block in blocks])
        alone = measuring.pair_distances(run, texts, pairs, CompressorName.ZSTD, not mutual)
    assert together[*pairs.T].tolist() == alone[:, column].tolist()


def test_rows_are_right_beyond_the_first_block():
    texts = random_texts(300)
    pairs = np.array([(x, y) for x in range(0, 300, 17) for y in range(x + 1, 300, 13)])
    with Runtime(jobs=1, no_cache=True) as run:
        blocks = [
            block for _, block in measuring.distance_rows(run, texts, 300, True, Measure.FCD, CompressorName.ZSTD)
        ]
        alone = measuring.pair_distances(run, texts, pairs, CompressorName.ZSTD, False)
    assert len(blocks) > 1 and np.vstack(blocks)[*pairs.T].tolist() == alone[:, 2].tolist()


@pytest.mark.parametrize("compressor", CompressorName)
def test_distances_are_symmetric_and_grow_as_less_is_shared(compressor):
    x = words(1, 8000)
    others = [x[:kept] + words(2, 8000 - kept) for kept in (8000, 6000, 3000, 0)]
    found = np.array([three(x, y, compressor) for y in others])
    assert found.tolist() == [three(y, x, compressor) for y in others]
    assert found[0].tolist() == [0, 0.5, 0]
    assert (np.diff(found, axis=0) > 0).all()
    assert (found[-1] < 1.1).all()


@pytest.mark.parametrize("length", [1000, 30_000, 2**17 - 2, 2**17, 1_000_000, 50_000_000])
def test_zstd_sees_a_whole_file_while_it_codes_its_copy(length):
    text = words(1, length) if length <= 1_000_000 else np.random.default_rng(0).bytes(length)
    size = compressors.compressed_size(text)
    [joint] = compressors.sizes_after(text, size, [text], CompressorName.ZSTD)
    assert distances.ncd(size, size, joint) < 0.1


def test_lzma_sees_a_copy_beyond_its_smallest_window():
    text = words(1, 200_000)
    assert three(text, text[1:], CompressorName.LZMA)[0] < 0.1


@pytest.mark.parametrize(("compressor", "length", "limit"), [("zlib", 17_000, "32,506"), ("bz2", 460_000, "899,981")])
def test_a_pair_that_the_compressor_cannot_see_whole_is_refused(here, compressor, length, limit):
    write_tree(here, {"a": words(1, length), "b": words(2, length)})
    message = refusal("matrix", "a", "b", "--compressor", compressor)
    assert limit in message and "--compressor zstd" in message


def test_zlib_sees_a_copy_right_up_to_its_limit():
    text = words(1, compressors.PAIR_LIMITS[CompressorName.ZLIB] // 2)
    assert three(text, text[1:], CompressorName.ZLIB)[0] < 0.1


def test_the_distances_of_listed_pairs_need_no_scipy():
    script = (
        "import sys, compdist; compdist.compare('examples/class/ada', 'examples/class/ben');"
        "sys.exit('scipy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize("measure", ["ncd", "cdm", "fcd", "prdc"])
def test_each_measure_ranks_a_copy_first_in_scan_and_check(here, measure):
    files = {f"class/{seed}.txt": words(seed, 1500) for seed in range(40)}
    write_tree(here, files | {"class/copy.txt": files["class/7.txt"][:1450]})
    options = ("--measure", measure, "--top", 2, "--raw")
    scan = cli_json("scan", "class", *options)
    assert (scan["pairs"][0]["a"], scan["pairs"][0]["b"]) == ("7.txt", "copy.txt")
    assert scan == cli_json("scan", "class", *options, "--no-cache")
    assert cli_json("check", "class/copy.txt", "--against", "class", *options)["pairs"][0]["b"].endswith("7.txt")
