"""The tokens of LaTeX, and what can be known of a file before it is read: its groups, macros and colours."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from compdist.extract.visibility import WHITE, Colour, is_alike, parse_colour

_OPTION = r"\[[^\][{}\n]*+\]"
_VERBATIM = r"[BL]?[vV]erbatim\*?|lstlisting|minted|alltt|comment|filecontents\*?"
_TOKEN = re.compile(
    r"(?P<comment>%[^\r\n]*+(?:\r?\n[ \t]*+(?![\r\n]))?|\\iffalse\b(?:[^\\]++|\\(?!if|fi\b|else\b))*+\\(?:fi|else)\b)"
    # In these, % and \ are characters like any other.
    rf"|\\begin *+\{{(?P<listing>{_VERBATIM})\}}(?:{_OPTION})?(?P<listed>.*?)(?=\\end *+\{{(?P=listing)\}}|\Z)"
    rf"|\\(?:verb\*?|lstinline(?:{_OPTION})?|mintinline(?:{_OPTION})?\{{\w++\}}|url|path|nolinkurl)(?![a-zA-Z])"
    r"(?:\{(?P<braced_code>(?:[^{}\n]|\{[^{}\n]*+\})*+)\}|(?P<fence>[^\s{])(?P<code>[^\n]{0,500}?)(?P=fence))"
    r"|(?P<address>\\href *+\{[^{}\n]*+\})"
    r"|\\(?P<accent>[`'^\"~=.]|[uvHcdbrk](?![a-zA-Z])) ?(?:\{(?P<braced>\\?[a-zA-Z])\}|(?P<bare>[a-zA-Z]|\\[ij]\b))"
    rf"|\\(?P<edge>begin|end) *+\{{(?P<environment>[\w*]++)\}}(?:{_OPTION})?"
    r"|\\(?P<colouring>textcolor|color) *+(?:\[(?P<model>\w++)\])?\{(?P<colour>[^{}]*+)\}"
    r"|\\definecolor *+\{(?P<new_colour>[^{}]++)\} *+\{(?P<new_model>\w++)\} *+\{(?P<new_value>[^{}]*+)\}"
    r"|\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|[egx]?def)\*? *+\{? *+\\(?P<defined>[a-zA-Z@]++)"
    rf" *+\}}?(?P<parameters>(?: *+{_OPTION}|#\d)*+)\s*+(?=\{{)"
    rf"|\\(?P<command>[a-zA-Z@]++|[\u0600-\u06ff]++)\*?(?: *+{_OPTION})*+(?P<space> *+)"
    r"|\\(?P<symbol>.)|(?P<mark>[{}~&]|\$\$?|``|''|---?)",
    re.DOTALL,
)
# Eight words in a row, or a clause of Chinese or Thai. No setting or name looks like this.
_SENTENCE = re.compile(r"(?<![\w\\])(?:[^\W\d]++[,.;:'’-]?\s++){8}|[\u0e00-\u0e7f\u3000-\u9fff]{20}")
_PLAIN_WORDS = re.compile(r"\s*+(?:\\[a-z]++\s*+\{)?([^\\{}$%#]*+)\}?\s*+(\\xspace|\\ )?\s*+")


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.macros: dict[str, str] = {}  # that stand for a few plain words
        self.has_preamble = False
        self._colours: dict[str, Colour | None] = {}
        self._ends: dict[int, int] = {}
        self._sentences: list[int] = []
        opened, defined, at = [], {}, 0
        for token in self.tokens():
            if token.start() - at > 15 and _SENTENCE.search(text, at, token.start()):
                self._sentences.append(at)
            at = token.end()
            if token["mark"] == "{":
                opened.append(at)
            elif token["mark"] == "}" and opened:
                self._ends[opened.pop()] = token.start()
            elif token["defined"] and not token["parameters"]:
                defined[token["defined"]] = at + 1
            elif token["new_colour"]:
                self._colours[token["new_colour"]] = self._colour(token["new_model"], token["new_value"])
            elif token["edge"] == "begin" and token["environment"] == "document":
                self.has_preamble = True
        for name, start in defined.items():
            if self.is_setting(start) and (words := _PLAIN_WORDS.fullmatch(text, start, self._ends[start])):
                self.macros[name] = words[1] + " " * bool(words[2])

    def tokens(self) -> Iterator[re.Match[str]]:
        return _TOKEN.finditer(self.text)

    def is_setting(self, start: int) -> bool:
        """Whether the group with its content at `start` is closed, and holds no sentence."""
        end = self._ends.get(start)
        return end is not None and bisect_left(self._sentences, start) == bisect_left(self._sentences, end)

    def is_white(self, model: str | None, value: str) -> bool:
        colour = self._colour(model, value.strip())
        return bool(colour and is_alike(colour, WHITE))

    def _colour(self, model: str | None, value: str) -> Colour | None:
        if model in ("rgb", "RGB", "gray"):
            numbers = [float(number) for number in re.findall(r"[0-9]{0,3}\.?[0-9]{1,9}", value)]
            return tuple(round(number * (1 if model == "RGB" else 255)) for number in numbers) or None
        return WHITE if value.endswith("!0") else self._colours.get(value) or parse_colour(value.removesuffix("!100"))
