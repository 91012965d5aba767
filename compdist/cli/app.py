"""The Typer application. Each command is the function of its name in the module of its name."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

import compdist
from compdist.cli.command import Command, with_groups_spread
from compdist.cli.status import CANNOT_RUN, MATCH_FOUND
from compdist.model.errors import CompdistError

COMMANDS = ("scan", "course", "check", "compare", "intrinsic", "matrix", "classify", "report", "index", "cache")


def build(names: Sequence[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(callback=_root, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})
    for name in names:
        command = getattr(import_module(f"compdist.cli.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name, cls=Command)(with_groups_spread(command))
    return app


def invoke(arguments: Sequence[str] | None) -> int:
    words = sys.argv[1:] if arguments is None else arguments
    named = [word for word in words[:1] if word in COMMANDS]
    # Building a command takes milliseconds, so only the named one is built. A config file is checked against all.
    configured = any(word.startswith("--config") for word in words)
    app = typer.main.get_command(build(named if named and not configured else COMMANDS))
    try:
        status = app.main(words, prog_name="compdist", standalone_mode=False)
    except typer.TyperException as error:
        cause = " ".join(error.format_message().split()).replace("Value error, ", "").removesuffix(".")
        raise CompdistError(
            f"{cause}{'' if cause[-1] in '?)' else '.'} See '{' '.join(['compdist', *named])} --help'."
        ) from None
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):
            raise stop.__context__ from None
        return CANNOT_RUN if stop.code else 0
    # Typer's own failures have status 1, which here means a match.
    return CANNOT_RUN if status == MATCH_FOUND and not named else int(status or 0)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"compdist {compdist.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Find copied code and prose by compression, and show the evidence.

    Start with: compdist scan submissions.zip --html report.html
    """
