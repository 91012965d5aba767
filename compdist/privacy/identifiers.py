"""What may well identify a person whom nobody listed: addresses, home folders, numbers, and names by their look."""

import re
from collections.abc import Callable, Iterable, Iterator

from compdist.privacy.edits import edited
from compdist.privacy.names import CAPITALS, MARKS, UNSPACED, folded, pieces

Range = tuple[int, int]

_EMAIL = re.compile(
    r"(?<![\w.+-])(?<!\\)(?:\w[\w.+-]{0,63}+|\{[\w., -]{1,200}+\})"
    r"(?:@|\ ?[\[(]at[\])]\ ?)(?:[\w-]{1,63}+\.){1,6}[^\W\d_]{2,24}\b"
)
_ACCOUNT_SIGN = r"/(?:home|student|[Uu]sers|u\d?/|~)|\.(?:com|org|github)|:\\"
_ACCOUNT = re.compile(
    r"(?:(?<![\w.])(?:/mnt/\w|/nfs|/export|/\w)?/(?:home\d?|Users|u\d?|users|students?)"
    r"(?:/(?:students?|ugrads?|grads?|accounts|\w|\d{1,4})(?=/\w))*+/"
    r"|\b(?:github\.com|gitlab\.com|bitbucket\.org|linkedin\.com/in|kaggle\.com|twitter\.com|instagram\.com)[/:]"
    r"|(?<![/)\]])/~|orcid\.org/)(?P<who>\w[\w.-]{0,63}+)"
    r"|\b[A-Za-z]:[\\/]{1,2}(?i:users|documents\ and\ settings)[\\/]{1,2}"
    r"(?P<windows>\w[\w .'-]{0,63}+(?=[\\/])|\w[\w.-]{0,63}+)"
    r"|(?<![\w-])(?P<site>[\w-]{1,63}+)\.github\.io"
)
_PHONE = re.compile(r"(?<![\w)+])\+\d{1,3}[ -]?\(?\d{2,4}\)?(?:[ -]?\d{2,4}){2,4}(?!\d)|\(\d{3}\) ?\d{3}-\d{4}")
_HANDLE = re.compile(r"(?<![\w@])@([A-Za-z]+[\d_-][\w-]*)")
# Anywhere in a comment: 20260031, z5123456, A0123456X. In a header also: ao441, 19BCE0123, 2026/0031, 123-456-789.
_NUMBER = re.compile(r"(?<![\w.#/-])(?!0[xb])(?:[A-Za-z]{0,4}\d{7,12}[A-Za-z]?|[a-z]{1,4}\d{6})(?!\w|\.\d)")
_HEADER_NUMBER = re.compile(
    r"(?<![\w.#/-])(?!0[xb])(?:[A-Za-z]{0,12}\d{5,}[A-Za-z]?|[a-z]{2,12}(?!(?:16|32|64|128|256|512)\b)\d{2,}"
    r"|[a-z]{2,3}\d[a-z]{2,3}|[A-Za-z]?\d{1,4}[A-Za-z]{1,5}\d{3,}|\d{2,4}[/-]\d{4,}|\d{3}[ -]\d{3}[ -]\d{3,4})"
    r"(?!\w|\.\d)"
)
_YEARS = re.compile(r"(?:19|20)\d\d[/-](?:19|20)\d\d")
_NUMBER_WORDS = r"(?:id|no|nr|num|number|\#)"
_PERSON_LABELS = (
    rf"authors?|auteurs?|autor(?:es|in|a|e)?|(?:student|full|first|last|family|your|my|partner|member)(?:'?s)?.?names?"
    rf"|(?:student|matric\w*|roll|reg\w*|enrol+ment|candidate|university|campus|andrew|net|sunet).?{_NUMBER_WORDS}s?"
    r"|surname|logins?|uniqname|unikey|utorid|cnetid|eid|sid|uid|uin|uni|zid|pid|nim|npm|nrp|matrikel\w*|matr[ií]cula"
    r"|(?:lab.)?partners?|collaborators?|(?:team|group).?members?|teammates?|programmers?|alumn[oa]s?|alun[oa]s?"
    r"|[ée]tudiante?s?|estudiantes?|apellidos?|pr[ée]nom|vorname|nachname|ime.i.prezime|(?:broj.)?indeksa?"
    r"|автор|студент(?:ка)?|выполнила?|фио|姓名|学号|學號|作者|氏名|学籍番号|이름|학번|작성자|الاسم|שם"
)
_OTHER_LABELS = (
    r"names?|nom|nombres?|nome|naam|navn|namn|nama|ime|ids?|user(?:.?name)?|students?|members?|team|by|e-?mail|phone"
    r"|tel|address|github|instructor|professor|teacher|tutor|supervisor|advisor|ta"
)
# A value runs to the end of its line or comment, and ends on a letter, digit or bracket.
_VALUE = r"[ \t]*+(?P<who>(?=[\w(\[<@])(?:(?!\*/|-->|\"\"\"|\\n)[^\r\n\0]){0,119}[\w)\]])"
_LABEL_SIGN = r"[:：]|uthor| [bB][yY]\b|\d{4}"
_LABELLED = re.compile(
    rf"(?<!\w)(?<!\w )(?=\w)(?:(?:{_PERSON_LABELS})(?:\(s\))?\.?[ \t]{{0,40}}+[:：]"
    rf"|(?:student|matric\w*|roll|reg\w*)\.?[ ]?{_NUMBER_WORDS}\.?(?=[ \t]*+\w*\d)|(?<=[@\\])author\b[ \t]*+[:{{]?"
    rf"|(?:written|created|submitted|coded|made|prepared|developed|edited|modified|done)[ ]by\b:?(?P<byline>)"
    rf"|(?:{_OTHER_LABELS})(?:\(s\))?[ \t]{{0,40}}+[:：](?P<weak>)){_VALUE}",
    re.IGNORECASE | re.MULTILINE,
)
_ASSIGNED = re.compile(
    rf"\b(?:_*authors?_*|__credits__|student_?name|(?:student|matric\w*|net|roll)_?{_NUMBER_WORDS}|login_?id|sid|nim)"
    r"[\"']?[ \t]{0,9}+[=: ][ \t]{0,9}+(?:[\"'](?P<who>\w[^\"'\r\n]{1,79})[\"']|(?P<number>\d{5,}+)(?![\w.]))",
    re.IGNORECASE,
)
# A digit may follow, as an author's affiliation does.
_WORD = re.compile(rf"(?<![\w@\\/.'’-])[^\W\d_](?:[^\W\d_]|[{MARKS}]|['’-](?=[^\W\d_]))*+(?=\d?(?![\w(\[]|\.[a-z]))")
_PARTICLES = frozenset(
    "van von der den de del della di da dos das du la le el al bin binti ben ter ten y".split()  # noqa: SIM905
)
_CUE = re.compile(
    r"(?i)(?:\b(?:thanks?(?: you)?(?: to)?|credits? to|help (?:from|of)|(?:worked|discussed|collaborated) with"
    r"|ask(?:ed)?|my name is|i am|(?:prof|dr|mr|mrs|ms)\.?|professor|(?-i:TA)|by|todo ?\()"
    r"|\(c\)[ \d,-]*|©[ \d,-]*)[ ,:]{0,3}$"
)
_THANKS = re.compile(
    r"(?:[Tt]hank|grateful|indebted)[^.\0]{1,300}(?:(?:(?<=[A-Z])|(?<=Dr|Mr|Ms|of))\.[^.\0]{1,300}){0,9}"
)
_LONGEST_CUE = 24
_MOST_LOGINS = 100


def contacts(text: str) -> Iterator[Range]:
    """E-mail addresses, telephone numbers, and the account in a path or a web address."""
    yield from emails(text)
    yield from (found.span() for found in _in_lines(_PHONE, text, r"\+\d|\(\d{3}\)"))
    yield from accounts(text)


def emails(text: str) -> Iterator[Range]:
    return (found.span() for found in _in_lines(_EMAIL, text, r"@|[\[(]at[\])]"))


def accounts(text: str) -> Iterator[Range]:
    return (found.span(found.lastgroup or 0) for found in _in_lines(_ACCOUNT, text, _ACCOUNT_SIGN))


def without_contacts(text: str) -> str:
    return edited(text, ((start, end, " ") for start, end in sorted(contacts(text))))


def assigned(text: str) -> Iterator[Range]:
    """As in `__author__ = "Ada"` and `#define STUDENT_ID 20260031`."""
    signs = "(?i)author|credits|student|matric|net_?i|roll|login|sid|nim"
    return (found.span(found.lastgroup or 0) for found in _in_lines(_ASSIGNED, text, signs))


def _in_lines(pattern: re.Pattern[str], text: str, sign: str) -> Iterator[re.Match[str]]:
    """The pattern is slow, and is tried only on the lines that have a `sign` of it."""
    end, search = 0, re.compile(sign).search
    while found := search(text, end):
        start, end = text.rfind("\n", 0, found.start()) + 1, text.find("\n", found.end()) % (len(text) + 1)
        yield from pattern.finditer(text, start, end)


def labelled(text: str, header_end: int, is_ordinary: Callable[[str], bool]) -> Iterator[Range]:
    """What follows "Author:". A docstring's "name: the key to look up" identifies nobody."""
    for found in _in_lines(_LABELLED, text, _LABEL_SIGN):
        words = pieces(found["who"])
        unusual = [word for word in words if not is_ordinary(word) and (len(word) > 2 or not word.isascii())]
        capitalised = found["who"][0].isupper() and len(words) > 1 and found["who"].istitle()
        in_header = found.start() < header_end
        if found["weak"] is None and found["byline"] is None:
            personal = in_header or capitalised or bool(unusual)
        else:
            personal = bool(capitalised or unusual) if in_header else capitalised and len(unusual) > 1
        if personal:
            yield found.span("who")


def numbers(text: str, header_end: int) -> Iterator[Range]:
    """Student numbers and logins. A round number is a constant."""
    found = [*_in_lines(_NUMBER, text, r"\d{6}"), *_HEADER_NUMBER.finditer(text, 0, header_end)]
    yield from (one.span() for one in found if "00000" not in one[0] and not _YEARS.fullmatch(one[0]))
    yield from (one.span(1) for one in _HANDLE.finditer(text, 0, header_end))


def likely_names(text: str, header_end: int, is_ordinary: Callable[[str], bool]) -> Iterator[Range]:
    """Capitalised words that the class does not use as words. One is enough in a header or after "thanks to"."""
    for run in _capitalised_runs(text, header_end):
        unusual = [word for word in run if _is_unusual(word[0], is_ordinary)]
        if not unusual:
            continue
        start, end = run[0].start(), run[-1].end()
        before, after = text[max(0, start - _LONGEST_CUE) : start], text[end : end + 2]
        opens, closes = not re.search(r"\w ?$", before), not re.match(r" ?\w", after)
        is_phrase = len(run) > 1 or (opens and closes) or text.startswith(" et al", end)
        if _CUE.search(before) or (start < header_end and is_phrase):
            yield start, end
        elif len(unusual) > 1:
            yield unusual[0].start(), unusual[-1].end()


def repeats(text: str, logins: Iterable[str]) -> Iterator[Range]:
    """A login that was found in one place is one wherever it stands."""
    if choices := "|".join(map(re.escape, sorted(set(logins))[:_MOST_LOGINS])):
        yield from (found.span() for found in re.finditer(rf"(?<![^\W_])(?:{choices})(?![^\W_])", text))


def acknowledgements(text: str) -> Iterator[Range]:
    """From a word of thanks to the end of its sentence."""
    return (found.span() for found in _THANKS.finditer(text))


def beside(text: str, number: Range, is_ordinary: Callable[[str], bool]) -> Iterator[Range]:
    """A name in lower case, or in a script that has no capitals, is known by the number or address next to it."""
    start, end = number
    word = rf"(?:[{UNSPACED}]{{2,5}}|(?:[^\W\d_]|[{MARKS}]){{2,20}}+)"
    name = rf"({word}(?: {word}){{0,3}})"
    before = re.compile(rf"(?:^|[^\w ]) *{name}[ \t,(<|-]{{0,9}}\Z", re.MULTILINE).search(
        text, max(0, start - 90), start
    )
    after = re.compile(rf"[ \t,)>|-]{{0,9}}{name} *(?:$|[^\w ])", re.MULTILINE).match(text, end)
    for found in (before, after):
        if found and not any(is_ordinary(folded(one)) for one in found[1].split()):
            yield found.span(1)


def _capitalised_runs(text: str, header_end: int) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for word in _in_lines(_WORD, text, f"[{CAPITALS}]"):
        if run and text[run[-1].end() : word.start()] not in (" ", "\xa0", ". " if len(run[-1][0]) == 1 else " "):
            yield run
            run = []
        capitalised = word[0][0].isupper() and (word.start() < header_end or len(word[0]) == 1 or not word[0].isupper())
        if capitalised or (run and word[0] in _PARTICLES):
            run.append(word)
        elif run:
            yield run
            run = []
    if run:
        yield run


def _is_unusual(word: str, is_ordinary: Callable[[str], bool]) -> bool:
    """An abbreviation such as CS or DFS is not a name, nor is a compound of ordinary words such as LinkedList."""
    if len(word) < 2 or word in _PARTICLES or (word.isupper() and len(word) < 4):
        return False
    return not all(is_ordinary(part) or len(part) < 2 for part in pieces(word))
