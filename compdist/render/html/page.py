"""A result as one page. Jinja draws what never changes; the scripts draw the rest from data, never from markup."""

import base64
import datetime
import gzip
import hashlib
import json
import os
import re
from collections.abc import Callable, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from compdist.model import words
from compdist.model.inputs import ROUTINE_REASONS
from compdist.model.version import VERSION
from compdist.render import summary, unread
from compdist.render.html import assets, wording
from compdist.render.safe import visible

# By the name of the result's class: a function of the result and its title. Any other is drawn from its blocks.
PAGES = {
    "Result": "compdist.render.html.pages:pairs",
    "Recurrence": "compdist.render.html.course:recurrence",
    "CourseResult": "compdist.render.html.course:course",
    "AuthorReport": "compdist.render.html.pages:author",
    "IntrinsicResult": "compdist.render.html.pages:intrinsic",
    "MatrixResult": "compdist.render.html.pages:matrix",
}
_BLOCKS_PAGE = "compdist.render.html.pages:blocks"
_LONGEST_PLAIN_DATA = 2_000_000  # characters; up to here the file can be searched as text
_MONTHS = "January February March April May June July August September October November December"


def to_html(result: object, title: str | None = None) -> bytes:
    draw: Callable[[object, str | None], bytes] = resolve_name(PAGES.get(type(result).__name__, _BLOCKS_PAGE))
    return draw(result, title)


def page(template: str, result: object, data: Mapping[str, Any], title: str, **context: object) -> bytes:
    """A template names its script and style sheets, by setting `script` and `styles`."""
    facts = {"title": visible(title), "date": _today(), "version": getattr(result, "version", VERSION)}
    drawn = _environment().get_template(f"{template}.html")
    return drawn.render(result=result, payload=_payload({**facts, **data}), **facts, **context).encode(
        "utf-8", "backslashreplace"
    )


def _today() -> str:
    """SOURCE_DATE_EPOCH fixes it, for reproducible output."""
    fixed = os.environ.get("SOURCE_DATE_EPOCH", "")
    day = datetime.datetime.fromtimestamp(int(fixed), datetime.UTC) if fixed.isdigit() else datetime.date.today()
    return f"{day.day} {_MONTHS.split()[day.month - 1]} {day.year}"


def _payload(data: Mapping[str, Any]) -> Markup:
    written = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    if len(written) > _LONGEST_PLAIN_DATA:
        packed = gzip.compress(written.encode("utf-8", "backslashreplace"), compresslevel=4, mtime=0)
        return Markup(base64.b64encode(packed).decode())
    return Markup(written.replace("<", "\\u003c"))  # without "<", no text can end the element that holds it


def _link(view: str, scope: str | None = None, **fields: str) -> str:
    """An address within the page, as scripts/links.js reads it."""
    given = fields | ({"in": scope} if scope else {})
    return f"#{view}?{urlencode({name: visible(value) for name, value in given.items()})}"


def _script(entry: str) -> tuple[Markup, str]:
    """The script, and the hash by which the page's security policy allows only it."""
    source = assets.bundle(entry)
    return Markup(source), base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _shown(value: object) -> object:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(lambda name: re.sub(r"(?m)^ +", "", assets.read(f"templates/{name}"))),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.globals.update(summary=summary, unread=unread, wording=wording, words=words, routine=ROUTINE_REASONS)
    environment.globals.update(
        link=_link, bundled=_script, sheet=lambda name: Markup(assets.read(f"styles/{name}.css"))
    )
    environment.filters.update(two="{:.2f}".format, whole="{:,.0f}".format, percent=words.percent)
    return environment
