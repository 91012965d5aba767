"""Whether a text is code or prose, and in which language, from the text alone."""

import re
from collections import Counter
from collections.abc import Sequence

from compdist.normalize.languages import LANGUAGES
from compdist.normalize.languages.language import Language
from compdist.normalize.languages.patterns import REST, block

SAMPLE = 8_000  # characters; enough to get past a licence header
LINE_SAMPLE = 200
# Seven words in a row, or a dozen characters of a script that has no spaces.
SENTENCE = r"(?<!\S)(?:[^\s!-&(-+/-@\[-`{-~]++ ){7}|[\u0e00-\u0eff\u3040-\u30ff\u4e00-\u9fff]{12}"

_COMMENT = rf"{block('/*', '*/')}|{block('(*', '*)')}|(?<![^\r\n])[ \t]*+(?://|--|[#;%] ){REST}"
_CODE_LINE = r"[;{}]\s*$|[\w\]] ?(?:[-+*:]?=|<-) ?\S|\w\([^ ]*\)|\):\s*$|^\s*(?:#|end\b|else\b|return\b|\(\S.*\)\s*$)"
_SIGNS = "=(;*{$"
FEW_SIGNS = 0.01  # of the characters; programs have about ten times as many
_SHORT_LINE = 30  # characters on average, as in assembly, which may have no signs at all
_LEAST_CODE_LINES = 0.4  # of the lines; essays with formulas stay well below it
_MOST_SENTENCES = 0.6  # of the characters, since one line may be a whole paragraph


def guess_language(text: str, default: Language | None = None) -> Language | None:
    """None if it is not code. Code with no language's signature is in the `default` language."""
    sample = text[:SAMPLE]
    lines = _lines(sample)
    signs = sum(map(sample.count, _SIGNS))
    # Searching for signatures takes longer than tokenising an essay, so plain prose is ruled out first.
    is_wordy = not default and len(sample) > len(lines) * _SHORT_LINE and signs < len(sample) * FEW_SIGNS
    if is_wordy and (signs < len(lines) * _LEAST_CODE_LINES / 2 or _share(_CODE_LINE, lines) < _LEAST_CODE_LINES / 2):
        return None
    marks = Counter(comment.lstrip()[:2] for comment in re.findall(_COMMENT, sample, re.DOTALL))
    sample = re.sub(_COMMENT, "", sample, flags=re.DOTALL)
    lines = _lines(sample)
    terse = [line for line in lines if not re.search(SENTENCE, line)]
    in_sentences = sum(len(line) for line in sample.splitlines() if re.search(SENTENCE, line[:LINE_SAMPLE]))
    if not terse or len(terse) < len(lines) * _LEAST_CODE_LINES or in_sentences > len(sample) * _MOST_SENTENCES:
        return None
    best, hits = best_signature(LANGUAGES, sample)
    if _share(f"{_CODE_LINE}|{best.signature}", terse) * len(terse) < len(lines) * _LEAST_CODE_LINES:
        return None
    if default and marks and not re.match(best.comments or "(?!)", f"{marks.most_common(1)[0][0]} */ *)"):
        return default  # it only resembles that language, whose comments are different
    ends_statements = _share(r"[;{}]\s*$", terse) * len(terse) >= len(lines) * _LEAST_CODE_LINES
    return best if hits else default or (best if ends_statements else None)


def best_signature(languages: Sequence[Language], sample: str) -> tuple[Language, int]:
    """The first of the languages whose signature is found most often, and how often."""
    sample = "\n".join(map(str.rstrip, sample.splitlines()))
    hits = {language: len(re.findall(language.signature, sample, re.MULTILINE)) for language in languages}
    best = max(hits, key=hits.__getitem__)
    return best, hits[best]


def _lines(sample: str) -> list[str]:
    return [line[:LINE_SAMPLE].rstrip() for line in sample.splitlines() if line.strip()]


def _share(pattern: str, lines: Sequence[str]) -> float:
    return sum(map(bool, map(re.compile(pattern).search, lines))) / max(len(lines), 1)
