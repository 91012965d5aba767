"""What is found in prose, and what is not held against a writer."""

import random
import re

import essays
import pytest
from material import essay
from prose_accuracy import scrambled
from support import write_tree

import compdist

pytestmark = pytest.mark.usefixtures("here")

HONEST, PROMPT = essays.HONEST, essays.PROMPT
PARAGRAPH = " ".join(HONEST[0].split()[:69])


def compare(suspect, source, **options):
    write_tree(".", {"a.txt": suspect, "b.txt": source})
    return compdist.compare("a.txt", "b.txt", **options).pairs[0]


def scan(texts, **options):
    write_tree("class", {f"{number:02}.txt": text for number, text in enumerate(texts)})
    return compdist.scan("class", **options)


def check(suspect, sources, **options):
    write_tree(".", {"a.txt": suspect} | {f"sources/{number:03}.txt": text for number, text in enumerate(sources)})
    return compdist.check("a.txt", against="sources", **options)


def number(name):
    return int(re.search(r"(\d+)\.txt", name)[1])


def flagged(result):
    return {(number(pair.a), number(pair.b)) for pair in result.pairs if pair.flagged}


def flagged_sources(result):
    return {number(pair.b) for pair in result.pairs if pair.flagged}


def all_pairs(count):
    return {(a, b) for b in range(count) for a in range(b)}


def cut(text, span):
    return text[span.start : span.end].rstrip(".।。")


def shown(pair, suspect):
    return [(passage.kind, cut(suspect, passage.a)) for passage in pair.passages]


def edited(text, seed, share=0.08):
    rng = random.Random(seed)
    return " ".join(f"edit{rng.randrange(10**6)}" if rng.random() < share else word for word in text.split(" "))


def test_one_paragraph_is_found_in_300_pages():
    suspect = essay(1, 50_000) + PARAGRAPH + "\n\n" + essay(2, 50_000)
    result = check(suspect, [*(essay(seed) for seed in range(10, 70)), HONEST[0]])
    assert flagged_sources(result) == {60}
    assert shown(result.pairs[0], suspect) == [("copy", PARAGRAPH.rstrip("."))]


def test_a_patchwork_names_its_ten_sources_and_their_shares():
    sources = [essay(seed, 400) for seed in range(80)]
    result = check("\n\n".join(" ".join(text.split()[100:160]) for text in sources[:10]), sources)
    assert flagged_sources(result) == set(range(10))
    assert result.coverage[0].total > 0.95
    assert [share for _, share in result.coverage[0].sources] == pytest.approx([0.1] * 10, abs=0.02)


@pytest.mark.parametrize("disguise", ["swapped", "inserted", "dropped", "sentences", "shuffled"])
def test_a_disguised_paragraph_is_found_whole(disguise):
    words, rng = HONEST[0].split(), random.Random(0)
    paragraph = " ".join(
        {
            "swapped": [word if at % 3 else f"other{at}" for at, word in enumerate(words, 1)],
            "inserted": [word if at % 2 else f"{word} extra{at}" for at, word in enumerate(words)],
            "dropped": [word for at, word in enumerate(words, 1) if at % 4],
            "sentences": re.split(r"(?<=\.) ", HONEST[0].strip())[::-1],
            "shuffled": scrambled(words, rng),
        }[disguise]
    )
    before = essay(1, 600) + "\n"
    sources = [essay(2, 500) + HONEST[0] + essay(3, 500), *(essay(seed) for seed in range(10, 90))]
    result = check(before + paragraph + "\n\n" + essay(4, 600), sources)
    assert flagged_sources(result) == {0}
    (passage,) = result.pairs[0].passages
    assert (passage.a.start, passage.a.end) == pytest.approx((len(before), len(before + paragraph)), abs=20)
    assert passage.kind == ("copy" if disguise == "sentences" else "reworded")


def test_a_shuffled_paragraph_is_found_when_it_is_all_there_is():
    assert compare(" ".join(scrambled(PARAGRAPH.split(), random.Random(0))), PARAGRAPH).flagged


def test_a_mosaic_of_short_sentences_is_flagged_though_one_of_them_is_not():
    words = essays.SOURCE.split()
    tiles = [" ".join(words[start : start + 17]) + ". " + essay(start, 150) for start in (200, 0, 120, 50)]
    assert not compare(tiles[0], essays.SOURCE).flagged
    pair = compare("".join(tiles), essays.SOURCE)
    assert (pair.flagged, len(pair.passages)) == (True, 4)


def test_a_summary_is_one_passage_that_spans_its_source():
    suspect = HONEST[0] + "\n" + essays.SUMMARY + "\n" + HONEST[1]
    pair = compare(suspect, essays.SOURCE)
    assert pair.flagged
    assert shown(pair, suspect) == [("reworded", essays.SUMMARY.rstrip(".\n"))]
    assert len(cut(essays.SOURCE, pair.passages[0].b)) > 0.8 * len(essays.SOURCE)


def test_honest_essays_on_one_topic_are_not_flagged_in_a_class_or_alone():
    assert {pair.verdict for pair in scan(HONEST).pairs} == {"ordinary"}
    assert not any(compare(one, other).flagged for one in HONEST for other in HONEST if one != other)


def test_a_shared_title_page_is_no_evidence():
    title = "University of Northumbria, Department of History\nHIST 2041 Renaissance Europe\n"
    title += "Professor Wilhelmina Achterberg\n\n"
    assert not compare(title + HONEST[0], title + HONEST[1]).flagged


@pytest.mark.parametrize("language", essays.SCRIPTS)
def test_any_script(language):
    paragraph, one, other = essays.SCRIPTS[language]
    assert not compare(one, other + "\n" + paragraph).flagged
    suspect = one + "\n\n" + paragraph
    pair = compare(suspect, paragraph + "\n\n" + other)
    assert pair.flagged
    assert shown(pair, suspect) == [("copy", paragraph.rstrip(".।。"))]


@pytest.mark.parametrize("language", essays.SCRIPTS)
def test_any_script_is_found_through_fingerprints(language):
    paragraph, one, other = essays.SCRIPTS[language]
    assert flagged(scan([one + "\n" + paragraph, paragraph + "\n" + other, *map(essay, range(20))])) == {(0, 1)}


def test_case_punctuation_and_wrapping_make_no_difference():
    pair = compare(re.sub(r"[,:.]", "", HONEST[0]).upper().replace(" ", "\r\n"), HONEST[0])
    assert (pair.score, pair.flagged) == (1, True)


def test_identical_texts_score_1_and_short_ones_are_not_judged():
    result = scan([HONEST[0], HONEST[0], "The answer is the printing press.", "The answer is the printing press."])
    found = {(number(pair.a), number(pair.b)): (pair.score, pair.verdict) for pair in result.pairs}
    assert found[0, 1] == (1, "stands out")
    assert found[2, 3] == (1, "too short to judge")
    assert found[0, 2] == (0, "too short to judge")


@pytest.mark.parametrize("ending", ["", "Finis."])
def test_one_line_repeated_is_one_passage(ending):
    lines = "All work and no play makes Jack a dull boy.\n" * 3000
    pair = compare(lines, lines + ending)
    assert pair.flagged and pair.score > 0.99
    assert [(passage.a.start_line, passage.a.end_line) for passage in pair.passages] == [
        pytest.approx((1, 3000), abs=9)
    ]


def test_a_paragraph_pasted_many_times_does_not_hide_itself():
    assert compare((PARAGRAPH + "\n") * 30, HONEST[0]).flagged


def test_the_assignment_is_no_evidence_when_given_as_base_even_if_edited():
    write_tree(".", {"prompt.txt": PROMPT})
    one, other = PROMPT + HONEST[0], PROMPT.replace("quickly", "fast").replace("at least ", "") + HONEST[1]
    assert compare(one, other).flagged
    pair = compare(one, other, base="prompt.txt")
    assert (pair.flagged, pair.passages) == (False, ())
    assert compare(one, one, base="prompt.txt").score == 1


def test_what_most_essays_repeat_is_no_evidence_and_that_is_said():
    texts = [PROMPT + text for text in (*HONEST, essay(1) + PARAGRAPH)]
    result = scan(texts)
    assert flagged(result) == {(0, 4)}
    assert shown(result.pairs[0], texts[0]) == [("copy", PARAGRAPH.rstrip("."))]
    assert any("assignment" in notice for notice in result.notices)


def test_what_a_good_part_of_a_class_repeats_is_no_evidence():
    assert flagged(scan([PROMPT * (seed < 12) + essay(seed) for seed in range(30)])) == set()


def test_a_worksheet_longer_than_its_answers_is_no_evidence_but_copied_answers_are():
    def filled(seed):
        return "\n".join(essay(100 + question, 60) + essay(10 * seed + question, 16) for question in range(8))

    result = scan([filled(20) + " So there.", *(filled(seed) for seed in range(20, 28))])
    assert flagged(result) == {(0, 1)}


def test_handing_in_the_assignment_alone_is_noted_and_not_flagged():
    result = scan([PROMPT, PROMPT, *(PROMPT + text for text in HONEST)])
    assert flagged(result) == set()
    assert [number(entry.id) for entry in result.submissions if "assignment text only" in entry.notes] == [0, 1]


@pytest.mark.parametrize(("ring", "size"), [(6, 40), (5, 8), (4, 4), (20, 60)])
def test_a_ring_does_not_hide_as_common_text(ring, size):
    texts = [edited(essay(0, 400), seed) if seed < ring else essay(seed, 400) for seed in range(size)]
    assert flagged(scan([PROMPT + text for text in texts])) == all_pairs(ring)


def test_a_ring_that_shares_one_paragraph_is_flagged():
    assert flagged(scan([essay(seed, 400) + PARAGRAPH * (seed < 6) for seed in range(40)])) == all_pairs(6)


def test_an_identical_class_is_one_group_with_a_notice():
    result = scan([HONEST[0]] * 20)
    assert flagged(result) == all_pairs(20)
    assert any("--base" in notice for notice in result.notices)


@pytest.mark.parametrize(("copies", "others"), [(8, 2), (70, 20)])
def test_near_duplicate_sources_do_not_hide_each_other(copies, others):
    sources = [edited(essay(0) + HONEST[0], seed, 0.03) + essay(seed + 200, 20) for seed in range(copies)]
    result = check(essay(1) + PARAGRAPH, sources + [essay(seed + 2) for seed in range(others)])
    assert flagged_sources(result) == set(range(copies))
    assert result.coverage[0].total < 0.33


@pytest.mark.parametrize("size", [6, 90])
def test_a_notice_that_the_whole_collection_carries_is_no_evidence(size):
    sources = [PROMPT + essay(seed) for seed in range(size)]
    assert flagged_sources(check(PROMPT + HONEST[0] + essay(3), sources)) == {3}


@pytest.mark.parametrize(("holders", "size"), [(3, 30), (6, 30), (70, 400)])
def test_wording_that_unrelated_sources_hold_is_no_evidence_and_hides_no_copy(holders, size):
    sources = [PARAGRAPH * (seed < holders) + "\n\n" + essay(seed, 300) for seed in range(size)]
    lifted = " ".join(sources[-1].split()[100:135])
    assert flagged_sources(check(f"{PARAGRAPH}\n\n{essay(500)}{lifted}.", sources)) == {size - 1}


@pytest.mark.parametrize("marks", ['""', "“”", "„“", "«»", "»«", "‘’", "''", "「」", ("\n> ", "\n"), (":\n\n\t", "\n")])
def test_a_quotation_is_shown_and_raises_no_flag_unless_counted(marks):
    suspect = f"{HONEST[0]}As one historian puts it, {marks[0]}{essays.QUOTATION}{marks[1]} (Dunmore, 44).\n"
    source = f"{HONEST[1]}\n{essays.QUOTATION}.\n"
    pair = compare(suspect, source)
    assert (pair.flagged, shown(pair, suspect)) == (False, [("quotation", essays.QUOTATION)])
    assert compare(suspect, source, count_quotes=True).flagged


def test_a_block_that_a_colon_opens_and_a_citation_closes_is_a_quotation():
    block = f"One historian writes:\n\n{essays.QUOTATION}. (Dunmore 44)\n\n"
    assert not compare(HONEST[0] + block, HONEST[1] + block).flagged


def test_shared_footnotes_make_no_mosaic():
    notes = essays.REFERENCES.splitlines()
    one, other = ("\n".join(f"{essay(seed + page, 150)}{note}\n" for page, note in enumerate(notes)) for seed in (0, 9))
    assert not compare(one, other).flagged


def test_classmates_who_use_one_quotation_did_not_copy_each_other():
    assert flagged(scan([f"{HONEST[0]}\n{essays.QUOTATION}.", f'{HONEST[1]}\n"{essays.QUOTATION}."'])) == set()


def test_a_quotation_does_not_excuse_the_copy_beside_it():
    suspect = f'{essay(1)}\n{PARAGRAPH} "{essays.QUOTATION}"'
    pair = compare(suspect, f"{PARAGRAPH} {essays.QUOTATION}")
    assert pair.flagged
    assert shown(pair, suspect) == [("copy", PARAGRAPH.rstrip(".")), ("quotation", essays.QUOTATION)]


@pytest.mark.parametrize("heading", ["References\n", "\nLiteraturverzeichnis\n\n", "参考文献\n", ""])
@pytest.mark.parametrize("entries", [essays.REFERENCES, essays.WORKS_CITED], ids=["APA", "MLA"])
def test_a_shared_bibliography_is_shown_and_raises_no_flag_unless_counted(heading, entries):
    one, other = (text + heading + entries for text in HONEST[:2])
    pair = compare(one, other)
    assert (pair.flagged, {passage.kind for passage in pair.passages}) == (False, {"bibliography"})
    assert compare(one, other, count_quotes=True).flagged


@pytest.mark.parametrize(
    "suspect",
    [
        f'{HONEST[1]}\n"{HONEST[0]}\n{HONEST[2]}',
        f'He said "so.\n\n{HONEST[0]}\n{HONEST[1]}\n{HONEST[2]}That is all."',
        f'{HONEST[1]}\n"{HONEST[0].strip()} ("so") {HONEST[2]}',
        f"{HONEST[1]}\n«{HONEST[0].strip()} »so« {HONEST[2]}",
        f'"{HONEST[0].strip()}"',
        f"“{HONEST[1]}{HONEST[0]}{HONEST[2].strip()}”",
        " ".join(f"“{sentence}”" for sentence in re.split(r"(?<=\.) ", HONEST[0].strip())),
        f"My essay\n> {HONEST[0]}",
        f"My essay\n\nReferences\n\n{HONEST[0]}",
        f"References\n{essays.REFERENCES}{HONEST[0]}{essays.REFERENCES}",
        f"{HONEST[1]}\nReferences\n" + HONEST[0].replace(". ", " (Dunmore, 1987). "),
        f"{HONEST[1]}\nReferences\n{essays.REFERENCES}" + HONEST[0].replace(". ", ".\n\n"),
    ],
    ids=range(12),
)
def test_quotation_marks_and_headings_cannot_be_abused(suspect):
    pair = compare(suspect, HONEST[0])
    assert pair.flagged
    assert sum(len(text) for kind, text in shown(pair, suspect) if kind in ("copy", "reworded")) > 0.9 * len(HONEST[0])


def test_passages_stay_inside_their_files():
    halves = HONEST[0].split("Within")
    write_tree(".", {"a/1.txt": essay(1) + halves[0], "a/2.txt": halves[1] + essay(2), "b/1.txt": HONEST[0]})
    passages = compdist.compare("a", "b").pairs[0].passages
    assert [number(passage.a.file) for passage in passages] == [1, 2]
    assert passages[0].b.end < passages[1].b.start
