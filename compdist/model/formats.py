"""The table of document formats. A new format is one row here and one reader in `compdist.extract`."""

from typing import NamedTuple

from compdist.model.inputs import suffix_of

ZIP_MAGIC = b"PK\3\4"


class Format(NamedTuple):
    reader: str | None  # the module of `compdist.extract` that reads it; None if it is not supported
    suffixes: str
    magic: bytes = b""  # the first bytes of a binary format; they count for more than the name
    package: str = ""  # tells zipped formats apart: how its `mimetype` starts, its main part's root tag, or a member
    opening: str = ""  # a pattern for the start of a text format, which finds it in a `.txt` or a file with no suffix
    holds_pictures: bool = True  # so the file may be far larger than its text
    slow: bool = False  # like every binary format, it is read in a worker process and cached


FORMATS = (
    Format("pdf", "pdf", b"%PDF-"),
    Format("docx", "docx docm dotx", ZIP_MAGIC, package="document"),
    Format("pptx", "pptx pptm ppsx", ZIP_MAGIC, package="presentation"),
    Format("odt", "odt ott", ZIP_MAGIC, package="application/vnd.oasis.opendocument.text"),
    Format("odt", "odp", ZIP_MAGIC, package="application/vnd.oasis.opendocument.presentation"),
    Format("epub", "epub", ZIP_MAGIC, package="application/epub+zip"),
    Format("scratch", "sb3", ZIP_MAGIC, package="project.json"),
    Format("rtf", "rtf doc", b"{\\rtf"),
    Format("fodt", "fodt", slow=True),
    Format("webpage", "html htm xhtml", slow=True),
    Format("mhtml", "mht mhtml", slow=True),
    Format("notebook", "ipynb", opening=r'\{\s*+"(?:cells|nbformat)": '),
    Format("markdown", "md markdown rmd qmd", holds_pictures=False),
    Format("latex", "tex latex ltx", opening=r"\\documentclass", holds_pictures=False),
    Format(None, "pages ppt key wpd wps xps oxps one"),
)
_BY_SUFFIX = {suffix: row for row in FORMATS for suffix in row.suffixes.split()}
# Of the formats whose files may be large.
DOCUMENT_SUFFIXES = tuple(suffix for suffix, row in _BY_SUFFIX.items() if row.holds_pictures)


def format_of(name: str) -> Format | None:
    """The format that a file's name claims; None for code and plain text."""
    return _BY_SUFFIX.get(suffix_of(name))
