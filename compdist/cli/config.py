"""--config: defaults for options, from a TOML file that the user names."""

import os
from typing import Any, cast

import typer
from typer.core import TyperGroup

from compdist.model.errors import CompdistError

_PATH_METAVARS = ("PATH", "FILE", "DIR")


def read_config(context: typer.Context, path: str | None) -> str | None:
    """Top-level keys serve every command that has the option, and a table such as [scan] serves that command."""
    if path is None or context.resilient_parsing:
        return path
    commands = cast(TyperGroup, context.find_root().command).commands
    known = {name for command in commands.values() for name in _options_of(command)}
    document = _parse(path)
    tables = {name: document.pop(name) for name in commands if isinstance(document.get(name), dict)}
    own = tables.get(context.command.name or "", {})
    options = _options_of(context.command)
    for key in (*own, *document):
        if _name(key) not in options and (key in own or _name(key) not in known):
            raise CompdistError(f"{path}: {key!r} is not an option of {context.command.name}")
    context.default_map = {
        _name(key): _value(options[_name(key)], value, path)
        for key, value in (*document.items(), *own.items())
        if _name(key) in options
    }
    if context.default_map.pop("json", False):  # as a flag, it would beat a --format that is typed
        context.default_map["format"] = "json"
    return path


def _parse(path: str) -> dict[str, Any]:
    import tomllib

    from compdist.model.encoding import decode

    with open(path, "rb") as stream:
        try:
            return tomllib.loads(decode(stream.read())[0])
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise CompdistError(f"{path} is not valid TOML: {error}") from None


def _name(key: str) -> str:
    return key.replace("-", "_")


def _options_of(command: Any) -> dict[str, Any]:
    return {one.name: one for one in command.params if one.param_type_name == "option" and one.name != "config"}


def _value(option: Any, value: object, path: str) -> object:
    """As it would have been typed, so that it is checked like any other."""
    items = value if isinstance(value, list) and option.multiple else [value]
    if any(isinstance(item, list | dict) or isinstance(item, bool) != bool(option.is_flag) for item in items):
        expected = "true or false" if option.is_flag else "a list of texts" if option.multiple else "one value"
        raise CompdistError(f"{path}: {option.name.replace('_', '-')} must be {expected}")
    if option.is_flag:
        return value
    words = [str(item) for item in items]
    if option.metavar in _PATH_METAVARS:
        words = [os.path.join(os.path.dirname(path), os.path.expanduser(word)) for word in words]
    return words if option.multiple else words[0]
