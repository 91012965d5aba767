"""Random programs in every language of the table, and the ways in which people disguise a copy."""

import random
from dataclasses import dataclass, replace

WORDS = """
total count index limit price width depth score level speed height weight offset amount factor margin length
cursor bucket window budget sample signal radius volume period target result matrix record ledger tally quota
""".split()  # noqa: SIM905


@dataclass(frozen=True)
class Syntax:
    suffix: str
    function: str = "int {name}({parameters}) {{"
    parameter: str = "int {}"
    declare: str = "int {} = {};"
    assign: str = "{} = {};"
    branch: str = "if ({}) {{"
    otherwise: str = "} else {"
    close: str = "}"
    count: str | None = "for (int {i} = 0; {i} < {n}; {i}++) {{"
    loop: str = "while ({}) {{"
    step: str = "{} += 1;"
    give: str = "return {};"
    constant: str = "const int {} = {};"
    comment: str = "// {}"
    sigil: str = ""
    head: str = ""
    tail: str = ""


_C = Syntax(".c", constant="#define {} {}")
_JAVA = Syntax(
    ".java", "static int {name}({parameters}) {{", constant="static final int {} = {};", head="class Main {", tail="}"
)
_JS = Syntax(
    ".js",
    "function {name}({parameters}) {{",
    "{}",
    "let {} = {};",
    count="for (let {i} = 0; {i} < {n}; {i}++) {{",
    constant="const {} = {};",
)
_BARE = {"assign": "{} = {}", "step": "{} += 1", "give": "return {}"}
_NO_BRACKETS = {"branch": "if {} {{", "loop": "while {} {{"}
SYNTAX = {
    "C": _C,
    "C++": Syntax(".cpp"),
    "Java": _JAVA,
    "C#": replace(_JAVA, suffix=".cs", constant="const int {} = {};"),
    "JavaScript": _JS,
    "TypeScript": replace(
        _JS, suffix=".ts", function="function {name}({parameters}): number {{", parameter="{}: number"
    ),
    "Python": Syntax(
        ".py",
        "def {name}({parameters}):",
        "{}",
        "{} = {}",
        branch="if {}:",
        otherwise="else:",
        close="",
        count="for {i} in range({n}):",
        loop="while {}:",
        constant="{} = {}",
        comment="# {}",
        **_BARE,
    ),
    "Go": Syntax(
        ".go",
        "func {name}({parameters}) int {{",
        "{} int",
        "{} := {}",
        branch="if {} {{",
        count="for {i} := 0; {i} < {n}; {i}++ {{",
        loop="for {} {{",
        constant="const {} = {}",
        head="package main",
        **_BARE,
    ),
    "Rust": Syntax(
        ".rs",
        "fn {name}({parameters}) -> i64 {{",
        "{}: i64",
        "let mut {} = {};",
        count="for {i} in 0..{n} {{",
        constant="const {}: i64 = {};",
        **_NO_BRACKETS,
    ),
    "Kotlin": Syntax(
        ".kt",
        "fun {name}({parameters}): Int {{",
        "{}: Int",
        "var {} = {}",
        count="for ({i} in 0 until {n}) {{",
        constant="const val {} = {}",
        **_BARE,
    ),
    "Swift": Syntax(
        ".swift",
        "func {name}({parameters}) -> Int {{",
        "_ {}: Int",
        "var {} = {}",
        count="for {i} in 0..<{n} {{",
        constant="let {} = {}",
        **_BARE,
        **_NO_BRACKETS,
    ),
    "PHP": Syntax(
        ".php",
        "function {name}({parameters}) {{",
        "{}",
        "{} = {};",
        count="for ({i} = 0; {i} < {n}; {i}++) {{",
        constant="const {} = {};",
        sigil="$",
        head="<?php",
    ),
    "R": Syntax(
        ".r",
        "{name} <- function({parameters}) {{",
        "{}",
        "{} <- {}",
        "{} <- {}",
        count="for ({i} in 1:{n}) {{",
        step="{0} <- {0} + 1",
        give="return({})",
        constant="{} <- {}",
        comment="# {}",
    ),
    "MATLAB": Syntax(
        ".m",
        "function out = {name}({parameters})",
        "{}",
        "{} = {};",
        branch="if {}",
        otherwise="else",
        close="end",
        count="for {i} = 1:{n}",
        loop="while {}",
        step="{0} = {0} + 1;",
        give="out = {};",
        constant="{} = {};",
        comment="% {}",
    ),
    "SQL": Syntax(
        ".sql",
        "CREATE FUNCTION {name}({parameters}) RETURNS INT AS BEGIN",
        "{} INT",
        "DECLARE {} INT = {};",
        "SET {} = {};",
        "IF {} BEGIN",
        "END ELSE BEGIN",
        "END;",
        None,
        "WHILE {} BEGIN",
        "SET {} += 1;",
        "RETURN {};",
        "DECLARE {} INT = {};",
        "-- {}",
        "@",
    ),
    "Haskell": Syntax(
        ".hs",
        "{name} ({parameters}) = do",
        "{}",
        "let {} = {}",
        "{} <- pure ({})",
        "if {} then do",
        "else do",
        "",
        "forM_ [1 .. {n}] $ \\{i} -> do",
        "whileM_ ({}) $ do",
        "modify {} succ",
        "return ({})",
        "{} = {}",
        "-- {}",
    ),
}
_BEGIN_END = {"close": "end;", "count": None, "assign": "{} := {};", "step": "{0} := {0} + 1;", "sigil": "n_"}
# These are held to the tokeniser's contract and to light disguises. Their programs are only alike in form.
MORE_SYNTAX = {
    "Perl": Syntax(".pl", "sub {name} {{ my ({parameters}) = @_;", "{}", "my {} = {};", comment="# {}", sigil="$"),
    "Objective-C": Syntax(".m", head="#import <Foundation/Foundation.h>"),
    "Jack": Syntax(".jack", "function int {name}({parameters}) {{", declare="let {} = {};", count=None),
    "Verilog": Syntax(
        ".v",
        "function {name}({parameters}); begin",
        "input {}",
        "integer {} = {};",
        branch="if ({}) begin",
        otherwise="end else begin",
        close="end",
        count=None,
        loop="while ({}) begin",
    ),
    "VHDL": Syntax(
        ".vhd",
        "function {name}({parameters}) return integer is begin",
        "{} : integer",
        "variable {} : integer := {};",
        branch="if {} then",
        otherwise="else",
        loop="while {} loop",
        comment="-- {}",
        **_BEGIN_END,
    ),
    "Pascal": Syntax(
        ".pas",
        "function {name}({parameters}): integer; begin",
        "{}: integer",
        "{} := {};",
        branch="if {} then begin",
        otherwise="end else begin",
        loop="while {} do begin",
        comment="{{ {} }}",
        **_BEGIN_END,
    ),
    "Fortran": Syntax(
        ".f90",
        "integer function {name}({parameters})",
        "{}",
        "{} = {}",
        branch="if ({}) then",
        otherwise="else",
        close="end",
        count="do {i} = 1, {n}",
        loop="do while ({})",
        comment="! {}",
        **_BARE,
    ),
    "Shell": Syntax(
        ".sh",
        "{name}() {{ local {parameters}",
        "{}",
        "(( {} = {} ))",
        "(( {} = {} ))",
        "if (( {} )); then",
        "else",
        "fi",
        "for {i} in $(seq ${n}); do",
        give="echo $(( {} ))",
        comment="# {}",
    ),
}


@dataclass(frozen=True)
class Disguise:
    rename: bool = False
    reformat: bool = False
    comment: bool = False
    reorder: bool = False
    dead_code: bool = False
    other_loops: bool = False
    invert: bool = False
    constants: bool = False
    split: bool = False
    pad: bool = False


def program(seed, functions=4):
    """A list of (name, parameters, body). Expressions are lists of words; a variable is a 1-tuple."""
    rng = random.Random(f"program {seed}")
    made = []
    for _ in range(functions):
        names = [(word,) for word in rng.sample(WORDS, 8)]
        parameters, spare = names[: rng.randint(2, 3)], names[3:]
        known = list(parameters)
        body = []
        for _ in range(2):
            body.append(("declare", spare[0], _expression(rng, parameters)))
            known.append(spare.pop(0))
        body += [_statement(rng, known, spare, 0) for _ in range(3)]
        body.append(("give", [known[-1], "+", known[-2], rng.choice("*-"), *_expression(rng, known)]))
        made.append((f"{rng.choice(WORDS)}_of_{rng.choice(WORDS)}", parameters, body))
    return made


def _expression(rng, known):
    def operand():
        if rng.random() < 0.15:
            return [rng.choice(["min", "max"]), "(", rng.choice(known), ",", rng.choice(known), ")"]
        return [rng.choice(known) if rng.random() < 0.7 else rng.randint(2, 60)]

    words = [rng.choice(known)]
    for _ in range(rng.randint(1, 3)):
        words += [rng.choice("+-*/"), *operand()]
        if rng.random() < 0.2:
            words = ["(", *words, ")"]
    return words


def _statement(rng, known, spare, depth):
    kind = rng.choice(["assign", "branch", "count"]) if depth < 2 and spare else "assign"
    if kind == "assign":
        return "assign", rng.choice(known), _expression(rng, known)
    if kind == "count":
        counter = spare.pop()
        return "count", counter, rng.choice(known), _block(rng, [*known, counter], spare, depth)
    test = _expression(rng, known), rng.choice("<>"), rng.choice(known)
    return "branch", test, _block(rng, known, spare, depth), _block(rng, known, spare, depth + 1)


def _block(rng, known, spare, depth):
    return [_statement(rng, known, spare, depth + 1) for _ in range(rng.randint(1, 2))]


def files(functions, language="C", seed=0, **disguise):
    """{file name: text} of a program, with the named fields of `Disguise` applied."""
    return _Writer((SYNTAX | MORE_SYNTAX)[language], Disguise(**disguise), seed).files(functions)


def text(functions, language="C", seed=0, **disguise):
    return "".join(files(functions, language, seed, **disguise).values())


class _Writer:
    def __init__(self, syntax, disguise, seed):
        self.syntax, self.disguise, self.seed = syntax, disguise, seed
        self.rng = random.Random(f"disguise {seed}")
        self.new_names, self.constants = {}, {}

    def files(self, functions):
        disguise, syntax = self.disguise, self.syntax
        functions = [*functions, *(program(f"padding {self.seed}", 2 * len(functions)) if disguise.pad else ())]
        if disguise.reorder:
            functions = functions[1::2] + functions[::2][::-1]
        parts = [self.function(*function) for function in functions]
        parts = parts if disguise.split else [[line for part in parts for line in part]]
        parts[0][:0] = [syntax.constant.format(name, value) for value, name in self.constants.items()]
        return {
            f"part{index}{syntax.suffix}": "".join(f"{line}\n" for line in (syntax.head, *part, syntax.tail))
            for index, part in enumerate(parts)
        }

    def function(self, name, parameters, body):
        if self.disguise.reorder:
            body = [body[1], body[0], *body[2:]]
        listed = ", ".join(self.syntax.parameter.format(self.word(parameter)) for parameter in parameters)
        return [
            self.syntax.function.format(name=self.name(name), parameters=listed),
            *self.block(body),
            self.syntax.close,
        ]

    def name(self, name):
        return self.new_names.setdefault(name, f"v{self.seed}x{len(self.new_names)}") if self.disguise.rename else name

    def word(self, word):
        if isinstance(word, tuple):
            return self.syntax.sigil + self.name(word[0])
        if isinstance(word, int) and self.disguise.constants:
            return self.constants.setdefault(word, f"K{len(self.constants)}")
        return str(word)

    def words(self, words):
        return ("" if self.disguise.reformat else " ").join(map(self.word, words))

    def block(self, statements):
        lines = []
        for statement in statements:
            if self.disguise.comment and self.rng.random() < 0.5:
                lines.append(self.syntax.comment.format(" ".join(self.rng.sample(WORDS, 5))))
            if self.disguise.dead_code and self.rng.random() < 0.6:
                unused = self.word((f"unused{self.rng.randrange(10**6)}",))
                lines.append(self.syntax.declare.format(unused, self.rng.choice(["0", "1", "7 * 3", "2 + 2"])))
            lines += getattr(self, statement[0])(*statement[1:])
        return [("\t" if self.disguise.reformat else "    ") + line for line in lines]

    def declare(self, name, value):
        return [self.syntax.declare.format(self.word(name), self.words(value))]

    def assign(self, name, value):
        return [self.syntax.assign.format(self.word(name), self.words(value))]

    def give(self, value):
        return [self.syntax.give.format(self.words(value))]

    def branch(self, test, then, otherwise):
        left, order, right = test
        if self.disguise.invert:
            order, then, otherwise = {"<": ">=", ">": "<="}[order], otherwise, then
        opening = self.syntax.branch.format(self.words([*left, order, right]))
        return [opening, *self.block(then), self.syntax.otherwise, *self.block(otherwise), self.syntax.close]

    def count(self, counter, limit, body):
        syntax, i, n = self.syntax, self.word(counter), self.word(limit)
        if syntax.count and not self.disguise.other_loops:
            return [syntax.count.format(i=i, n=n), *self.block(body), syntax.close]
        opening = [syntax.declare.format(i, 0), syntax.loop.format(f"{i} < {n}")]
        indent = "\t" if self.disguise.reformat else "    "
        return [*opening, *self.block(body), indent + syntax.step.format(i), syntax.close]
