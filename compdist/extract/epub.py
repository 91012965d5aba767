"""EPUB 2 and 3: the chapters in their reading order, each of which is a web page."""

from compdist.extract.builder import RawDocument
from compdist.extract.package import Package, resolve
from compdist.model.errors import UnreadableError
from compdist.model.inputs import File, Reason


def read(package: Package) -> RawDocument:
    path = next(package.part("META-INF/container.xml").iterfind(".//{*}rootfile")).attrib["full-path"]
    book = package.part(path)
    items = {item.get("id"): item for item in book.iterfind("{*}manifest/{*}item")}
    spine = (items.get(entry.get("idref")) for entry in book.iterfind("{*}spine/{*}itemref"))
    names = dict.fromkeys(
        resolve(path, item.get("href", ""))
        for item in spine
        if item is not None and "nav" not in item.get("properties", "").split()
    )
    locked = package.part("META-INF/encryption.xml").iterfind(".//{*}CipherReference")  # fonts are listed there too
    if any(resolve("", reference.get("URI", "")) in names for reference in locked):
        raise UnreadableError(Reason.ENCRYPTED)
    chapters = [(f"chapter {at}", File("chapter.xhtml", package.read(name))) for at, name in enumerate(names, 1)]
    return RawDocument("", "", parts=chapters, pictures=package.pictures())
