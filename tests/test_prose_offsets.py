"""Properties of the prose tokeniser and the aligner, on seeded random input."""

import random
import unicodedata
from itertools import combinations, pairwise

import essays
import numpy as np
import pytest
from material import essay
from support import write_tree

import compdist
from compdist.detect.align import AlignerParameters, IndexedSequence, align
from compdist.detect.prose.detector import ProseDetector
from compdist.detect.protocol import serial_map
from compdist.model.plan import AllPairs, OneAgainstMany
from compdist.model.settings import Settings
from compdist.model.submissions import TokenizedSubmission
from compdist.model.tokens import Streams, Tokens
from compdist.normalize.prose.tokenizer import tokenize_prose

ODDITIES = "aZéßİﬁＡ２٣😀𝐀中文ก้कि्한اَـ™.…,\"'“”>19   \n\r\t\0\u00ad\u200b\u0301\u2028\ufeff"


@pytest.mark.parametrize("seed", range(200))
def test_each_token_cuts_text_that_reads_as_that_token(seed):
    rng = random.Random(seed)
    text = "".join(rng.choices(ODDITIES, k=rng.randrange(80)))
    tokens = tokenize_prose(text)
    assert (tokens.starts < tokens.ends).all() and (tokens.ends <= len(text)).all()
    assert (tokens.ends[:-1] <= tokens.starts[1:]).all()
    for word, start, end in zip(tokens.ids, tokens.starts, tokens.ends, strict=True):
        assert tokenize_prose(text[start:end]).ids.tolist() == [word]


@pytest.mark.parametrize("language", essays.SCRIPTS)
@pytest.mark.parametrize("form", ["NFC", "NFD", "NFKC"])
def test_normal_forms_read_the_same(language, form):
    text = essays.SCRIPTS[language][0]
    assert np.array_equal(tokenize_prose(unicodedata.normalize(form, text)).ids, tokenize_prose(text).ids)


@pytest.mark.parametrize("seed", range(24))
def test_a_passage_cuts_the_original_whatever_its_line_ends_encoding_and_form(here, seed):
    rng = random.Random(seed)
    paragraph, one, other = rng.choice(list(essays.SCRIPTS.values()))
    texts, wanted = {}, []
    for name, own in (("a.txt", one), ("b.txt", other)):
        line_end, form = rng.choice(["\n", "\r\n", "\r"]), rng.choice(["NFC", "NFD"])
        wrapped = "".join(line_end if letter == " " and rng.random() < 0.2 else letter for letter in paragraph)
        wanted.append(unicodedata.normalize(form, rng.choice([wrapped, wrapped.upper()])).rstrip(".।。"))
        texts[name] = line_end.join(
            [f"😀 ﬁ {name[0] * 9}", own, "", wanted[-1] + ".", "", essay(seed + ord(name[0]), 30)]
        )
        write_tree(here, {name: texts[name].encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))})
    (passage,) = compdist.compare("a.txt", "b.txt").pairs[0].passages
    for span, text, expected in zip((passage.a, passage.b), texts.values(), wanted, strict=True):
        assert text[span.start : span.end].removesuffix(".") == expected
        assert (span.start_line, span.end_line) == (4, 3 + len(expected.splitlines()))


@pytest.mark.parametrize("seed", range(60))
def test_pieces_are_in_order_inside_their_files_and_link_equal_symbols(seed):
    rng = np.random.default_rng(seed)
    kinds = int(rng.choice([1, 2, 30, 5000]))
    source = rng.integers(kinds, size=rng.integers(400), dtype=np.int32)
    starts = rng.integers(len(source) + 1, size=4)
    suspect = np.concatenate([source[start : start + rng.integers(90)] for start in starts])
    suspect[rng.random(len(suspect)) < 0.1] = kinds
    cuts = [[0, *sorted(rng.integers(len(side) + 1, size=2).tolist())] for side in (suspect, source)]
    costs = np.full(len(suspect), np.log2(kinds + 1) + 1)
    found = align(
        IndexedSequence(suspect, cuts[0]), IndexedSequence(source, cuts[1]), costs, AlignerParameters((1, 2, 3), 14, 8)
    )
    linked = found.links >= 0
    assert (source[found.links[linked]] == suspect[linked]).all()
    assert all(before.a_end <= after.a_start for before, after in pairwise(found.pieces))
    for piece in found.pieces:
        assert piece.bits >= 8 - 1e-6
        assert not any(piece.a_start < cut < piece.a_end for cut in cuts[0])
        assert not any(piece.b_start < cut < piece.b_end for cut in cuts[1])
    assert kinds < 5000 or len(suspect) < 60 or linked.mean() > 0.5


@pytest.mark.parametrize("seed", range(40))
def test_any_field_of_scraps_gives_sound_scores_and_passages(seed):
    rng = random.Random(seed)
    scraps = [*essays.HONEST, essays.PROMPT, essays.REFERENCES, f'"{essays.QUOTATION}"', *essays.SCRIPTS["Thai"], "a "]

    def text():
        parts = (
            rng.choice(scraps)[rng.choice([0, 40]) : rng.choice([2, 90, None, None])] for _ in range(rng.randrange(4))
        )
        return tokenize_prose(" ".join(part * rng.choice([1, 1, 9]) for part in parts))

    works = [
        Streams(prose=Tokens.join([text() for _ in range(rng.randint(1, 3))])) for _ in range(rng.choice([1, 4, 17]))
    ]
    works = [Streams(prose=tokenize_prose(rng.choice(scraps))), *works, Streams(prose=tokenize_prose("One word."))]
    submissions, base = [TokenizedSubmission(str(at), (), one) for at, one in enumerate(works)], Streams(prose=text())
    plan = AllPairs(submissions, base, len(works)) if rng.random() < 0.5 else OneAgainstMany(submissions, base)
    count_quotes = rng.random() < 0.3
    detector = ProseDetector(plan, Settings(count_quotes=count_quotes), serial_map)
    scores = detector.score(np.arange(plan.subjects, dtype=np.int32))
    for pair in combinations(np.flatnonzero(plan.holds("prose")), 2):
        if pair[0] >= plan.subjects:
            break
        matches, (a, b) = detector.locate(*pair), (works[side].prose for side in pair)
        assert 0 <= scores.score[pair] <= 1
        counted = [match for match in matches if count_quotes or match.kind in ("copy", "reworded")]
        assert counted or scores.bits[pair] <= scores.chance_bits[pair]
        assert all(before.a_end <= after.a_start for before, after in pairwise(matches))
        for match in matches:
            for tokens, start, end in ((a, match.a_start, match.a_end), (b, match.b_start, match.b_end)):
                assert 0 <= start < end <= len(tokens)
                assert not any(start < cut < end for cut in tokens.cuts)
