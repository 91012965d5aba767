"""The templates, style sheets and scripts that are packaged beside this file."""

import re
from importlib.resources import files

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"\./(\w+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


def read(path: str) -> str:
    return files(__package__).joinpath(path).read_text("utf-8")


def bundle(entry: str) -> str:
    """A module and all that it imports as one script, each in a scope of its own. Imports must form no circle."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        source = read(f"scripts/{name}.js")
        for _, imported in _IMPORT.findall(source):
            if imported not in modules:
                add(imported)
        exports = ", ".join(_EXPORT.findall(source))
        body = _IMPORT.sub(lambda found: f"const {found[1] or '{}'} = ${found[2]};", _EXPORT.sub("", source))
        modules[name] = f"const ${name} = await (async () => {{\n{body}return {{ {exports} }};\n}})();\n"

    add(entry)
    return "".join(modules.values()) + 'document.body.dataset.ready = "";\n'
