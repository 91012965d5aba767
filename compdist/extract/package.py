"""The zip of XML parts that office documents and e-books are."""

import io
import posixpath
import re
from collections.abc import Iterable
from functools import cache, cached_property, partial
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from compdist.extract.pictures import Picture, picture_in
from compdist.model.errors import UnreadableError
from compdist.model.formats import format_of
from compdist.model.inputs import File, Reason, suffix_of
from compdist.model.zips import read_member

# Word spends about 30 MB and a million tags on a much edited book of 1,000 pages.
_PART_BYTES = 100 << 20
_PART_TAGS = 4_000_000
_PICTURE = re.compile(r"\.(?:png|jpe?g|gif|bmp|tiff?|webp)$")


class Link(NamedTuple):
    id: str
    kind: str
    path: str


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = ZipFile(io.BytesIO(data))
        # Part names ignore case.
        self._entries = {entry.filename.replace("\\", "/").lower(): entry for entry in self._archive.infolist()}

    def read(self, name: str) -> bytes:
        entry = self._entries.get(name.lower())
        if entry and entry.file_size > _PART_BYTES:
            raise UnreadableError(Reason.BOMB)
        return read_member(self._archive, entry) if entry else b""

    def find(self, name: str) -> str:
        """The path of a part that may be in any folder; empty if there is none."""
        return min((path for path in self._entries if posixpath.basename(path) == name), key=len, default="")

    def part(self, name: str) -> Element:
        """A missing part is empty."""
        return parse(self.read(name) or b"<none/>")

    def links(self, source: str) -> list[Link]:
        """To the parts that `source` refers to. The package itself has the empty name."""
        folder, name = posixpath.split(source)
        return [
            Link(link.get("Id", ""), link.get("Type", "").rpartition("/")[2], resolve(source, link.get("Target", "")))
            for link in self.part(posixpath.join(folder, "_rels", f"{name}.rels"))
            if link.get("TargetMode") != "External"
        ]

    def related(self, source: str, *kinds: str) -> list[str]:
        return list(dict.fromkeys(link.path for link in self.links(source) if link.kind in kinds))

    def pictures(self) -> list[Picture]:
        names = (name for name in self._entries if _PICTURE.search(name) and "thumbnail" not in name)
        return [picture_in(partial(self.read, name)) for name in sorted(names, key=lambda name: (len(name), name))]

    def documents(self, paths: Iterable[str]) -> list[tuple[str, File]]:
        """Those of these parts that are documents of their own."""
        names = (path for path in paths if format_of(path) or suffix_of(path) in ("txt", "dat"))
        return [(f"inserted document {at}", File(name, self.read(name))) for at, name in enumerate(names, 1)]

    @cached_property
    def main_path(self) -> str:
        return next(iter(self.related("", "officeDocument")), "word/document.xml")

    @cached_property
    def main(self) -> Element:
        """The main part of an Office Open XML package."""
        return self.part(self.main_path)

    def is_of_type(self, name: str) -> bool:
        """`name` is as in `Format.package`."""
        return bool(self.find(name)) or self.read("mimetype").startswith(name.encode()) or local(self.main.tag) == name


def resolve(source: str, target: str) -> str:
    """The part that a link in `source` leads to."""
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(source), unquote(target)))[1:]


def parse(xml: bytes) -> Element:
    # No office program declares entities, and a few lines of them expand to gigabytes. NULs pad them in UTF-16.
    if b"<!ENTITY" in xml.replace(b"\0", b"") or xml.count(b"<") > _PART_TAGS:
        raise UnreadableError(Reason.BOMB)
    return fromstring(xml)


@cache
def local(name: str) -> str:
    """Without its namespace, of which each format has several."""
    return name.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {local(name): value for name, value in element.items()}
