"""The patterns of --include and --exclude."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from compdist.collect.kinds import Kind, kind_of
from compdist.collect.nodes import Node
from compdist.model.errors import CompdistError


class _Glob(NamedTuple):
    regex: re.Pattern[str]
    negated: bool
    only_folders: bool
    as_typed: bool  # it is held against the path as the user typed it


class Globs:
    """As in .gitignore, but a pattern with a slash matches at any depth, and also the path as it was typed."""

    def __init__(self, patterns: Sequence[str], option: str) -> None:
        try:
            self._globs = [glob for pattern in patterns for glob in _compiled(pattern)]
        except ValueError as error:
            raise CompdistError(f"{option}: {error}") from None

    def matches(self, node: Node) -> bool | None:
        """The last pattern that fits decides: False for one with "!", None if there is none."""
        is_folder = node.children is not None or kind_of(node.name) is Kind.ARCHIVE
        signs = [
            not glob.negated
            for glob in self._globs
            if (is_folder or not glob.only_folders)
            and any(glob.regex.fullmatch(path) for path in _paths(node, glob.as_typed) if path)
        ]
        if is_folder and any(signs) and not signs[-1]:  # "!*/" after "*" undoes that, and does not ask for node_modules
            return None
        return signs[-1] if signs else None


def _paths(node: Node, as_typed: bool) -> tuple[str, ...]:
    return (node.path.replace(os.sep, "/").removeprefix("./").lstrip("/"),) if as_typed else (node.below, node.name)


def _compiled(pattern: str) -> list[_Glob]:
    negated = pattern.startswith("!")
    glob = pattern.removeprefix("!").replace(os.sep, "/").removeprefix("./")
    only_folders, glob = glob.endswith("/"), glob.rstrip("/")
    if not glob or pattern.startswith("#"):
        return []
    anywhere = glob if glob.startswith(("/", "**/")) else f"**/{glob}"
    typed = [_Glob(_regex(glob), negated, only_folders, True)] if "/" in glob and not glob.startswith("**/") else []
    return [_Glob(_regex(anywhere), negated, only_folders, False), *typed]


def _regex(glob: str) -> re.Pattern[str]:
    """It fits the path itself and nothing below it: the walk never enters a folder that is left out."""
    regex = GitIgnoreSpecPattern(glob).regex
    if regex is None:
        raise ValueError(f"invalid pattern {glob!r}")
    # pathspec leaves the end open for the patterns that fit everything, or everything below a folder.
    return re.compile(regex.pattern + ".*" * (not regex.pattern.endswith("$)")), re.DOTALL)
