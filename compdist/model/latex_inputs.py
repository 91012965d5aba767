"""The files that a LaTeX file draws its text from."""

import re

_COMMENT = re.compile(rb"(?<!\\)%[^\r\n]*+")
_INPUT = re.compile(
    rb"\\(?:input|include|subfile|(?:sub)?import *+\{([^{}\n]*+)\})(?![a-zA-Z]) *+(?:\{([^{}\n]++)\}|([^\s{}\\]++))"
)


def included_names(data: bytes) -> list[str]:
    """Paths from the main file's folder, each as TeX would try it: with `.tex` added, then as it is written."""
    names = []
    for folder, braced, bare in _INPUT.findall(_COMMENT.sub(b"", data)):
        name = (folder.rstrip(b"/") + b"/" * bool(folder) + (braced or bare).strip(b' "')).decode(errors="replace")
        names += [name] if name.endswith(".tex") else [f"{name}.tex", name]
    return list(dict.fromkeys(names))
