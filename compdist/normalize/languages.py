"""The languages that the scanner reads: one row each."""

import re
from dataclasses import dataclass


def _block(opener: str, closer: str, depth: int = 1) -> str:
    """A block comment. It cannot run past another opener that it does not close, so a stray opener hides no code."""
    nested = f"|{_block(opener, closer, depth - 1)}" if depth > 1 else ""
    start, end, firsts = re.escape(opener), re.escape(closer), re.escape(opener[0] + closer[0])
    # In "/*/" after the start, the closer wins.
    return f"{start}(?:[^{firsts}]++|(?!{start}|{end}).|{re.escape(opener[0])}(?={end}){nested})*+{end}"


def _line_string(quote: str) -> str:
    """A string that, left open, ends with its line."""
    return rf"{quote}(?:[^{quote}\\\r\n]++|\\(?:\r\n|.))*+{quote}?"


def _long_string(quotes: str) -> str:
    return rf"{quotes}(?:[^{quotes[0]}\\]++|\\.|(?!{quotes}).)*+{quotes}"


def _python_string(quotes: str) -> str:
    """A long string. It cannot end where a function's docstring starts, so a stray one does not turn code into text."""
    signature_end = rf"\)(?: ?->[^\r\n:]{{1,80}})?:[ \t]*+[\r\n]\s{{0,80}}+{quotes}"
    return rf"{quotes}(?:[^{quotes[0]}\\)]++|\\.|(?!{quotes}|{signature_end}).)*+{quotes}"


_REST = r"[^\r\n]*+"
_NESTING = 3  # deeper than people nest comments
_SLASHES = rf"//{_REST}|" + _block("/*", "*/")
_NESTED_SLASHES = rf"//{_REST}|" + _block("/*", "*/", _NESTING)
_DOUBLE, _SINGLE = _line_string('"'), _line_string("'")
_TRIPLE = _long_string('"""')
_PYTHON_LONG = _python_string('"""') + "|" + _python_string("'''")
_CHARACTER = r"'(?:[^'\\\r\n]|\\[^\r\n][^'\r\n]{0,8})'"
_QUOTED = f"{_DOUBLE}|{_SINGLE}"
_INCLUDE = r"\#[ \t]*+include[ \t]*+[<\"][^>\"\s]{0,200}[>\"]"
_DOTTED = r"[ \t]++\w[\w.*]*+"

_C_TYPES = "char const double extern float int long short signed static unsigned void volatile bool auto register "
_C_WORDS = "break case continue default do else for goto if return sizeof struct switch typedef union while enum "
_EXCEPTIONS = "try catch finally throw "
_JS_WORDS = (
    _EXCEPTIONS + "async await break case class continue default delete do else export extends false for function if "
    "import in instanceof new null of return super switch this true typeof undefined void while yield "
)
_JS_STRINGS = (
    rf"{_QUOTED}|{_long_string('`')}"
    r"|(?:(?<=[(,=:])|(?<=[(,=:] ))/(?![/*])(?:[^/\\\r\n]|\\.){1,200}+/[a-z]*+"
)


@dataclass(frozen=True, slots=True)
class Language:
    name: str
    suffixes: str
    keywords: str
    types: str  # built-in types, and words that only qualify a declaration
    signature: str  # a pattern that is typical of the language, for files whose suffix does not name one
    comments: str = _SLASHES
    strings: str = _QUOTED
    imports: str = ""
    docstrings: str = ""
    name_extras: str = ""  # characters of names, besides letters and digits
    aliases: str = ""
    semicolons: bool = False  # only a semicolon ends a statement
    arrow_assigns: bool = False  # "<-" is one token
    ignore_case: bool = False


LANGUAGES = (
    Language(
        "C",
        ".c",
        _C_WORDS + "NULL true false",
        _C_TYPES + "inline size_t",
        r"#\s*include\s*<\w+\.h>|\b(?:printf|scanf|malloc)\s*\(",
        imports=_INCLUDE,
        semicolons=True,
    ),
    Language(
        "C++",
        ".cpp .cc .cxx .c++ .h .hpp .hh .hxx .ino",
        _C_WORDS + "try catch throw class delete false friend namespace new nullptr NULL operator private protected "
        "public template this true typename using decltype noexcept static_cast dynamic_cast",
        _C_TYPES + "inline size_t constexpr virtual explicit mutable",
        r"#\s*include\s*<\w+>|\bstd::|\bcout\s*<<|\bcin\s*>>|using namespace",
        strings=r'R"\((?:(?!\)"|R"\().)*+\)"|' + _QUOTED,
        imports=_INCLUDE,
        aliases="cpp",
        semicolons=True,
    ),
    Language(
        "Java",
        ".java .pde",
        _EXCEPTIONS + "assert break case class continue default do else enum extends false for if implements "
        "instanceof interface new null return super switch this throws true while",
        "abstract boolean byte char double final float int long private protected public short static synchronized "
        "var void volatile",
        r"\bimport java|System\.(?:out|in)\b|public static void main|@Override",
        strings=f"{_TRIPLE}|{_QUOTED}",
        imports=rf"(?:import(?:[ \t]++static)?|package){_DOTTED}",
        name_extras="$",
        semicolons=True,
    ),
    Language(
        "C#",
        ".cs",
        _EXCEPTIONS + "as async await base break case class continue default do else enum false for foreach if in "
        "interface is lock namespace new null out ref return struct switch this true typeof using while",
        "abstract bool byte char const decimal double float int internal long object override private protected "
        "public readonly sealed short static string uint ulong var virtual void",
        r"\busing System|Console\.(?:Write|Read)|static void Main|\{ get;",
        strings=rf'@"(?:[^"]++|"")*+"|\$?(?:{_TRIPLE}|{_DOUBLE})|{_SINGLE}',
        imports=rf"using(?![ \t]++var\b){_DOTTED}",
        aliases="csharp",
        semicolons=True,
    ),
    Language(
        "JavaScript",
        ".js .mjs .cjs .jsx",
        _JS_WORDS,
        "const let static var",
        r"console\.log|\bfunction\b[ \w]{0,40}\(|===|\b(?:const|let) \w+ = |\brequire\(",
        strings=_JS_STRINGS,
        name_extras="$",
    ),
    Language(
        "TypeScript",
        ".ts .tsx .mts .cts",
        _JS_WORDS + "as enum implements interface keyof namespace",
        "abstract any boolean const let number private protected public readonly static string var",
        r"console\.log|\bfunction\b[ \w]{0,40}\(|===|\b(?:const|let) \w+ = |: (?:number|string|boolean)\b",
        strings=_JS_STRINGS,
        name_extras="$",
    ),
    Language(
        "Python",
        ".py .pyw .pyi",
        "False None True and as assert async await break class continue def del elif else except finally for from "
        "global if import in is lambda nonlocal not or pass raise return try while with yield",
        "",
        r"^[ \t]*def \w+\(|^(?:from \S+ )?import [\w, ]+\r?$|\belif\b|\bself\.|\bin range\(|^[ \t]*print\(",
        comments=rf"\#{_REST}",
        docstrings=f"[rRuU]?(?:{_PYTHON_LONG})",
        strings=f"[rRbBfFuUtT]{{0,2}}(?:{_PYTHON_LONG}|{_QUOTED})",
        imports=rf"(?:from[ \t]++[\w.]{{1,200}}+[ \t]++)?import{_DOTTED}",
        aliases="python3 ipython ipython3",
    ),
    Language(
        "Go",
        ".go",
        "break case chan continue default defer else fallthrough false for func go goto if import interface map nil "
        "package range return select struct switch true type",
        "bool byte const float32 float64 int int32 int64 rune string uint uint32 uint64 var",
        r"^package \w+\r?$|^func |:=|\bfmt\.",
        strings=rf"`[^`]*+`|{_QUOTED}",
        aliases="golang",
    ),
    Language(
        "Rust",
        ".rs",
        "as async await break continue crate dyn else enum false fn for if impl in loop match mod move ref return "
        "self Self struct super trait true type unsafe use where while",
        "bool char const f32 f64 i8 i16 i32 i64 isize let mut pub static str u8 u16 u32 u64 usize",
        r"\bfn \w+|\blet mut\b|println!|^use \w+::|^impl\b",
        comments=_NESTED_SLASHES,
        strings=rf'r\#"(?:(?!"\#|r\#").)*+"\#|b?(?:{_DOUBLE}|{_CHARACTER})',
        semicolons=True,
    ),
    Language(
        "Kotlin",
        ".kt .kts",
        _EXCEPTIONS + "as break class continue do else false for fun if in interface is null object return super "
        "this true typealias when while",
        "abstract const internal lateinit override private protected public val var",
        r"\bfun \w+\(|\bval \w+",
        comments=_NESTED_SLASHES,
        strings=f"{_TRIPLE}|{_QUOTED}",
        imports=rf"(?:import|package){_DOTTED}",
    ),
    Language(
        "Swift",
        ".swift",
        "as break case catch class continue default defer do else enum extension false for func guard if in init is "
        "nil protocol repeat return self struct super switch throw throws true try where while",
        "fileprivate inout internal let mutating override private public static var",
        r"^import (?:Foundation|UIKit|SwiftUI)|\b(?:guard|if) let\b|\bfunc \w+\((?:_ )?\w+:",
        comments=_NESTED_SLASHES,
        strings=f"{_TRIPLE}|{_DOUBLE}",
        imports=f"import{_DOTTED}",
    ),
    Language(
        "PHP",
        ".php .phtml",
        _EXCEPTIONS + "and array as break case class continue default do echo else elseif extends false fn for "
        "foreach function if implements instanceof interface match namespace new null or return switch true use while",
        "abstract const final global private protected public static var",
        r"<\?php|\$\w+ ?= |\$this->|\becho ",
        comments=rf"{_SLASHES}|\#(?!\[){_REST}",
        name_extras="$",
        semicolons=True,
        ignore_case=True,
    ),
    Language(
        "R",
        ".r",
        "FALSE NA NULL TRUE break else for function if in next repeat return while",
        "",
        r"[\w.] ?<- ?[\w\"]|\blibrary\(|%>%",
        comments=rf"\#{_REST}",
        name_extras=".",
        arrow_assigns=True,
    ),
    Language(
        "MATLAB",
        ".m",
        "break case catch classdef continue else elseif end false for function global if otherwise parfor return "
        "switch true try while",
        "",
        r"^[ \t]*function [\[\w, \]]{1,80}=|^[ \t]*end;?\r?$|\b(?:disp|zeros|numel)\(",
        comments=_block("%{", "%}") + rf"|%{_REST}|\.\.\.{_REST}",
        # After a name or a bracket, an apostrophe transposes.
        strings=r"""(?<![\w)\]}.'])'(?:[^'\r\n]++|'')*+'?|"(?:[^"\r\n]++|"")*+"?""",
        aliases="octave",
    ),
    Language(
        "SQL",
        ".sql",
        "all alter and as asc avg begin between by case check constraint count create cross default delete desc "
        "distinct drop else end exists false foreign from full group having if in inner insert into is join key left "
        "like limit loop max min not null on or order outer over partition primary references return right select set "
        "sum table then true union unique update values view when where while with",
        "bigint boolean char decimal declare float int integer numeric real varchar",
        r"^[ \t]*(?i:select\b|insert into|create table|group by|order by)|^[ \t]*(?:FROM|WHERE|JOIN)\b",
        comments=rf"--{_REST}|" + _block("/*", "*/"),
        strings=r"'(?:[^'\r\n]++|'')*+'?",
        name_extras="@",
        semicolons=True,
        ignore_case=True,
    ),
    Language(
        "Haskell",
        ".hs",
        "False True case class data deriving do else if in instance module newtype of otherwise then type where",
        "let",
        r"^\w+ :: |^module [A-Z]|^import (?:qualified )?[A-Z]\w*\.|\bderiving\b|\botherwise =",
        comments=rf"--(?![>|<]\S){_REST}|" + _block("{-", "-}", _NESTING),
        strings=f"{_DOUBLE}|{_CHARACTER}",
        imports=rf"import(?:[ \t]++qualified)?{_DOTTED}",
        name_extras="'",
        arrow_assigns=True,
    ),
)
