"""How a function becomes a command: options in groups, and help in sections."""

import inspect
from collections.abc import Callable
from typing import Any, get_args, get_type_hints, is_typeddict

from typer.core import TyperCommand

from compdist.cli.options import INPUT, JUDGING, OUTPUT, RUNNING


class Command(TyperCommand):
    """Help without Rich, which is slow to load, with the options in their sections."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(str(one.metavar) for one in self.params if one.param_type_name == "argument")]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        panels: dict[str, list[tuple[str, str]]] = {name: [] for name in ("Arguments", INPUT, JUDGING, OUTPUT, RUNNING)}
        parameters: list[Any] = self.get_params(ctx)
        for one in parameters:
            if one.param_type_name == "argument":
                panels["Arguments"].append((one.metavar, one.help))
            else:
                panels.setdefault(getattr(one, "rich_help_panel", None) or RUNNING, []).append(one.get_help_record(ctx))
        for name, records in panels.items():
            if records:
                with formatter.section(name):
                    formatter.write_dl(records)


def with_groups_spread(command: Callable[..., int]) -> Callable[..., int]:
    """Typer wants one parameter an option. A parameter that is a TypedDict stands for all the options in it."""
    parameters: list[inspect.Parameter] = []
    groups: dict[str, list[str]] = {}
    for parameter in inspect.signature(command).parameters.values():
        if is_typeddict(parameter.annotation):
            members = get_type_hints(parameter.annotation, include_extras=True)
            groups[parameter.name] = list(members)
            for name, hint in members.items():
                unset = False if get_args(hint)[0] is bool else None
                parameters.append(inspect.Parameter(name, parameter.KEYWORD_ONLY, default=unset, annotation=hint))
        else:
            parameters.append(parameter.replace(kind=parameter.KEYWORD_ONLY))

    def spread(**values: Any) -> int:
        for group, names in groups.items():
            values[group] = {name: value for name in names if (value := values.pop(name)) is not None}
        return command(**values)

    spread.__doc__ = command.__doc__
    spread.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    spread.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return spread
