"""From the keywords of `scan`, `check` and `compare` to their settings, their run and their starter code."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from compdist.analysis.lists import read_teams
from compdist.analysis.load import load
from compdist.collect import api as collect
from compdist.model.errors import CompdistError
from compdist.model.inputs import Collection, Skipped
from compdist.model.settings import CompressorName, Measure, Options, RunOptions, Settings, choose, path_names
from compdist.model.submissions import Loaded
from compdist.model.tokens import Streams
from compdist.normalize.api import check_language
from compdist.runtime.runtime import Runtime


def prepare(options: Options) -> tuple[Settings, Runtime]:
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    runtime = Runtime(**{name: given.pop(name) for name in RunOptions.__annotations__ if name in given})
    if unknown := given.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    teams = read_teams(given.pop("allow")) if "allow" in given else ()
    settings = Settings(**given, teams=teams)
    if settings.language:
        check_language(settings.language)
    checked = replace(
        settings,
        measure=choose(Measure, settings.measure, "--measure"),
        compressor=choose(CompressorName, settings.compressor, "--compressor"),
        base=path_names(settings.base),
        exclude=path_names(settings.exclude),
    )
    return checked, runtime


def load_each(runtime: Runtime, paths: Sequence[str], settings: Settings) -> Loaded:
    """Each path as one submission."""
    parts = [collect.submission(path, exclude=settings.exclude, binaries=settings.raw) for path in paths]
    collection = Collection(
        tuple(submission for part in parts for submission in part.submissions),
        tuple(skipped for part in parts for skipped in part.skipped),
    )
    return load(runtime, collection, settings.language, settings.raw)


def load_base(runtime: Runtime, settings: Settings) -> tuple[Streams, Loaded]:
    """The starter code. Going on without some that was named would flag everyone who used it."""
    base = load_each(runtime, settings.base, replace(settings, raw=False))
    if base.emptied:
        raise CompdistError(f"--base {base.uncompared[0]} holds nothing to read{because(base.skipped)}")
    return Streams.join([work.streams for work in base.works]), base


def because(skipped: Iterable[Skipped]) -> str:
    """Why files were skipped, to end a message with."""
    reasons = dict.fromkeys(one.reason for one in skipped)
    return f" (skipped: {', '.join(reasons)})" if reasons else ""
