"""The options that commands share, alone and in groups. One that is not given is left out of its group."""

import os
from enum import StrEnum
from typing import Annotated, Any, TypedDict

import typer

from compdist.cli.config import read_config
from compdist.model.settings import By, CompressorName, Measure
from compdist.render.formats import FORMATS

# HTML has an option of its own.
Format = StrEnum("Format", {name: name for name in FORMATS if name != "html"})  # type: ignore[misc]


def option(*names: str, help: str, metavar: str | None = None, panel: str | None = None, **more: Any) -> Any:
    """The metavars PATH, FILE and DIR mark a path: in a --config file it is relative to that file."""
    return typer.Option(
        *names, help=help, metavar=metavar, rich_help_panel=panel, show_default=False, case_sensitive=False, **more
    )


def argument(metavar: str, help: str) -> Any:
    return typer.Argument(
        metavar=metavar, help=help, show_default=False, callback=_expanded if metavar.endswith("...") else None
    )


def _expanded(words: list[str] | None) -> list[str]:
    """Windows shells expand no patterns. Typer's own expansion would also turn `--exclude *.md` into submissions."""
    from glob import glob

    return [
        path
        for word in words or ()
        for path in ([word] if os.path.exists(word) else sorted(glob(os.path.expanduser(word))) or [word])
    ]


INPUT, JUDGING, OUTPUT, RUNNING = "What is read", "Ranking and verdict", "Output", "Running"

Exclude = Annotated[
    list[str] | None,
    option("-x", "--exclude", metavar="GLOB", panel=INPUT, help="Leave out files that match. Repeatable."),
]
Include = Annotated[
    list[str] | None,
    option("--include", metavar="GLOB", panel=INPUT, help="Compare only files that match. Repeatable."),
]
Roster = Annotated[
    str | None, option("--roster", metavar="FILE", panel=INPUT, help="CSV of the students' names and teams.")
]
Language = Annotated[
    str | None,
    option("-l", "--language", metavar="NAME", panel=INPUT, help="Read files as this language, or as 'prose'."),
]
Compressor = Annotated[
    CompressorName | None,
    option("--compressor", metavar="NAME", panel=JUDGING, help="For NCD and CDM: zstd (default), zlib, bz2 or lzma."),
]
Meaning = Annotated[
    bool, option("--meaning", panel=JUDGING, help="Also look for translated and reworded text, with a language model.")
]
Model = Annotated[
    str | None, option("--model", metavar="NAME_OR_FOLDER", panel=JUDGING, help="Another model for --meaning.")
]
ByWhat = Annotated[
    By | None,
    option(
        "--by",
        metavar="UNIT",
        panel=INPUT,
        help="A submission is each 'file' or 'folder', or folders are each a 'section'.",
    ),
]


class Comparing(TypedDict, total=False):
    """Keywords of `scan`, `check` and `compare`."""

    base: Annotated[
        list[str] | None,
        option("-b", "--base", metavar="PATH", panel=INPUT, help="Starter code or assignment text. Repeatable."),
    ]
    include: Include
    exclude: Exclude
    language: Language
    strict: Annotated[bool, option("--strict", panel=INPUT, help="Exit 2 if someone is left with nothing to compare.")]
    dry_run: Annotated[
        bool, option("--dry-run", panel=INPUT, help="Show who is who and which files count; compare nothing.")
    ]
    measure: Annotated[
        Measure | None,
        option("--measure", metavar="NAME", panel=JUDGING, help="Rank by shared (default), ncd, cdm, fcd or prdc."),
    ]
    compressor: Compressor
    raw: Annotated[bool, option("--raw", panel=JUDGING, help="Measure the files' bytes, not their tokens.")]
    top: Annotated[
        int | None,
        option("-n", "--top", metavar="N", panel=JUDGING, help="List the N best pairs, flagged or not; 0 lists all."),
    ]
    threshold: Annotated[
        float | None,
        option("--threshold", metavar="X", panel=JUDGING, help="Flag scores of at least X, in place of the verdict."),
    ]
    count_quotes: Annotated[
        bool, option("--count-quotes", panel=JUDGING, help="Count marked quotations and the bibliography.")
    ]
    min_match: Annotated[
        int | None,
        option("--min-match", metavar="WORDS", panel=JUDGING, help="In prose, the shortest match that counts."),
    ]
    skip_section: Annotated[
        list[str],
        option(
            "--skip-section", metavar="HEADING", panel=JUDGING, help="In prose, leave out this section. Repeatable."
        ),
    ]
    meaning: Meaning
    model: Model
    allow: Annotated[
        str | None,
        option(
            "--allow", metavar="FILE", panel=JUDGING, help="Pairs that do not fail the run: a CSV or a saved review."
        ),
    ]


class Running(TypedDict, total=False):
    ocr: Annotated[bool, option("--ocr", panel=INPUT, help="Read scanned pages with Tesseract.")]
    jobs: Annotated[
        int | None, option("-j", "--jobs", metavar="N", panel=RUNNING, help="Use N processes. Default: all cores.")
    ]
    no_cache: Annotated[bool, option("--no-cache", panel=RUNNING, help="Neither read nor write the cache.")]
    scheduler: Annotated[
        str | None, option("--scheduler", metavar="ADDRESS", panel=RUNNING, help="Work on this Dask cluster.")
    ]


class Output(TypedDict, total=False):
    """For every command."""

    format: Annotated[
        Format | None,
        option("--format", metavar="NAME", panel=OUTPUT, help=f"One of {', '.join(Format)}. Default: table."),
    ]
    json: Annotated[bool, option("--json", panel=OUTPUT, help="Short for --format json.")]
    output: Annotated[
        str | None,
        option(
            "-o",
            "--output",
            metavar="FILE",
            panel=OUTPUT,
            help="Write the result to FILE. The endings .json, .csv and .md choose the format.",
        ),
    ]
    quiet: Annotated[bool, option("-q", "--quiet", panel=RUNNING, help="Show no progress and no warnings.")]
    config: Annotated[
        str | None,
        option(
            "--config",
            metavar="FILE",
            panel=RUNNING,
            help="Take options from this TOML file.",
            is_eager=True,
            callback=read_config,
        ),
    ]


class PageOutput(Output, total=False):
    """For commands that have an HTML report."""

    html: Annotated[str | None, option("--html", metavar="FILE", panel=OUTPUT, help="Also write a report to FILE.")]
    title: Annotated[str | None, option("--title", metavar="TEXT", panel=OUTPUT, help="The title of the report.")]
    anonymize: Annotated[bool, option("--anonymize", panel=OUTPUT, help="Replace names in ids, paths and text.")]
    key: Annotated[
        str | None, option("--key", metavar="FILE", panel=OUTPUT, help="Write who is who under --anonymize to FILE.")
    ]


class VerdictOutput(PageOutput, total=False):
    """For commands that flag."""

    fail_on_match: Annotated[
        bool,
        option(
            "--fail-on-match", panel=JUDGING, help="Exit 1 if anything is flagged, or else 2 if work could not be read."
        ),
    ]
