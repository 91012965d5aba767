"""The zip of XML parts that DOCX and ODT files are."""

import io
import posixpath
from functools import cache, cached_property
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from compdist.model.errors import UnreadableError
from compdist.model.inputs import Reason
from compdist.model.zips import read_member

# Word spends about 30 MB and a million tags on a much edited book of 1,000 pages.
_PART_BYTES = 100 << 20
_PART_TAGS = 4_000_000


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

    def part(self, name: str) -> Element:
        """A missing part is empty."""
        return parse(self.read(name) or b"<none/>")

    def related(self, source: str) -> dict[str, str]:
        """The parts that `source` refers to, by kind. The package itself is the empty name."""
        folder, name = posixpath.split(source)
        links = self.part(posixpath.join(folder, "_rels", f"{name}.rels"))
        paths = (posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))[1:] for link in links)
        return {link.get("Type", "").rpartition("/")[2]: path for link, path in zip(links, paths, strict=True)}

    @cached_property
    def main_path(self) -> str:
        return self.related("").get("officeDocument", "word/document.xml")

    @cached_property
    def main(self) -> Element:
        """The main part of an Office Open XML package."""
        return self.part(self.main_path)

    def is_of_type(self, name: str) -> bool:
        """`name` is as in `Format.package`."""
        return self.read("mimetype").startswith(name.encode()) or local(self.main.tag) == name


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
