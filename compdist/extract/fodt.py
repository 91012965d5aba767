"""OpenDocument text as one XML file."""

from compdist.extract import odt
from compdist.extract.builder import RawDocument
from compdist.extract.package import parse


def read(text: str) -> RawDocument:
    document = parse(text.encode())
    return odt.read_content(document, document)
