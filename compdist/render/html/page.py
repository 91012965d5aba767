"""A result as one page. Jinja draws the overview; the scripts draw texts from data, and never parse it as markup."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from compdist.model.inputs import ROUTINE_REASONS
from compdist.model.version import VERSION
from compdist.render import sections, summary, words
from compdist.render.blocks import for_documents
from compdist.render.html import charts, evidence, heat_map
from compdist.render.safe import visible
from compdist.render.views import command_of, recurrence, view_of
from compdist.results.intrinsic import CAVEAT, IntrinsicResult
from compdist.results.matrix import MatrixResult
from compdist.results.pairs import Result
from compdist.results.report import Recurrence


def to_html(result: object) -> bytes:
    if isinstance(result, Result):
        shown = evidence.of_pairs(result)
        template = "dossier" if result.settings.dossier else "pairs"
        return _page(template, result, ("text", "pair", "table", "views"), shown.data, shown=shown)
    if isinstance(result, IntrinsicResult):
        return _page("intrinsic", result, ("text", "intrinsic"), evidence.of_profiles(result), caveat=CAVEAT)
    if isinstance(result, MatrixResult):
        heat = heat_map.of(result)
        return _page("matrix", result, ("matrix",), heat.data, heat=heat)
    if isinstance(result, Recurrence):
        return _page("recurrence", result, ("table",), {}, recurrence=recurrence)
    blocks = [(type(block).__name__, block) for block in for_documents(view_of(result).blocks(result))]
    return _page("blocks", result, (), {}, blocks=blocks, command=command_of(result))


def _page(template: str, result: object, scripts: tuple[str, ...], data: Mapping[str, Any], **more: object) -> bytes:
    script = "\n".join(['"use strict";', *(_asset(f"{name}.js") for name in scripts)])
    # Without "<", no text can end the script element that holds it.
    payload = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    page = _environment().get_template(f"{template}.html")
    return page.render(
        result=result,
        version=VERSION,
        data=data,
        style=Markup(_asset("page.css") + _asset("text.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        payload=Markup(payload),
        **more,
    ).encode("utf-8", "backslashreplace")


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _shown(value: object) -> object:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(lambda name: re.sub(r"(?m)^ +", "", _asset(name))),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.globals.update(charts=charts, sections=sections, summary=summary, words=words, routine=ROUTINE_REASONS)
    environment.filters.update(two="{:.2f}".format, whole="{:,.0f}".format, percent=words.percent)
    return environment
