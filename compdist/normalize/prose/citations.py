"""Citations in running text, recognised by their form."""

import re

_YEAR = r"(?<!\d)(?:1[3-9]|20)\d\d(?!\d)"
# What a text points to in itself has the same form as an author and a page.
_CROSS_REFERENCE = re.compile(
    r"(?i)\W*(?:(?:see|cf|siehe|voir|ver|см)\W+)?(?:fig|tab|eq|alg|app|annex|anhang|abb|sec|chap|kap|step|scheme|suppl"
    r"|listing|exhibit|chart|graph|gráfico|cuadro|rys|obr|ábra|şekil|gambar|рис|табл|شكل|جدول|[图圖図表]|그림|표)"
    r"(?:ure|ura|uras|le|la|ela|elle|el|leau|uation|orithm|endix|ildung|tion|ter|itel|ementary|унок|ица)?s?(?![^\W\d])"
)
_BRACKETED = re.compile(r"[(\[（][^()\[\]（）]{1,400}+[)\]）]")
_FORMS = re.compile(
    rf"""
    \[ \^? \d+ (?:[-–,;\s]+ (?:pp?\.\s*)? \d+)* \]          # [12], [3, 7-9], [^2]
    | . (?=.*?[^\W\d]{{2}}) .*? (?:{_YEAR} | n\.\s?d\.) .*  # (Dunmore, 1987, p. 44)
    | . {_YEAR} [a-z]? (?:[,:;].*|.)                        # Dunmore (1987)
    | . \D*? \b(?:pp?|[SsСс]|ibid|Ibid)\. \s* [-–\d]* .     # (p. 44), (ibid.)
    | . [^\W\d_a-z] \D+? [\s,] \d{{1,4}} (?:[-–]\d+)? .     # (Dunmore 44)
    """,
    re.VERBOSE | re.DOTALL,
)
_IMPRINT = re.compile(rf"(?s)(?>.*?:\s*[^\W\d]).*{_YEAR}.")  # (Leiden: Harbour, 1998), as in a footnote


def citation_spans(text: str) -> list[tuple[int, int]]:
    return [
        found.span()
        for found in _BRACKETED.finditer(text)
        if _FORMS.fullmatch(found[0]) and not _CROSS_REFERENCE.match(found[0]) and not _IMPRINT.fullmatch(found[0])
    ]
