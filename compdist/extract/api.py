"""The text of a file: find its format, run that format's reader, and undo tampering."""

import re
from importlib import import_module

from compdist.extract.builder import Overlay, RawDocument, without_pictures
from compdist.extract.tampering import without_disguises, without_hidden
from compdist.model.encoding import decode
from compdist.model.errors import UnreadableError
from compdist.model.formats import FORMATS, Format, format_of
from compdist.model.inputs import BY_CONTENT, TEXT_LIMIT, Document, File, Reason, Section, suffix_of

_MAGICS = tuple(row.magic for row in FORMATS if row.magic)
_PDF_HEAD = 1024  # bytes that may come before a PDF's mark
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # the container of old Office files, and of encrypted new ones
_ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")
_WEB_PAGE = r"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b"

_SAMPLE = 8_000
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f]")
# Packed data is one ninth control bytes. Text with many stray ones is at least valid UTF-8.
_MOST_CONTROLS, _MOST_CONTROLS_IF_GUESSED, _STRAY_CONTROLS = 0.3, 0.04, 4


def extract(file: File) -> Document:
    """The text of a file. Raises UnreadableError with the reason if it has none."""
    try:
        binary = _binary_format(file)
        document = _read_binary(binary, file.data) if binary else _read_text(file)
    except UnreadableError:
        raise
    except RecursionError:
        raise UnreadableError(Reason.TOO_DEEP) from None
    except MemoryError:
        raise UnreadableError(Reason.TOO_LARGE) from None
    except Exception as error:  # on damaged input zipfile, expat, json and PDFium raise nearly every type there is
        raise UnreadableError(Reason.CORRUPT_DOCUMENT) from error
    return _finish(document, BY_CONTENT if binary else None)


def is_dear(file: File) -> bool:
    """Whether the file's reader is slow or may hang, and so is worth a worker process and a place in the cache."""
    named = format_of(file.path)
    return bool(_binary_format(file) or (named and named.slow))


def _binary_format(file: File) -> Format | None:
    if file.data.startswith(_MAGICS):
        return next(row for row in FORMATS if row.magic and file.data.startswith(row.magic))
    return format_of(file.path) if suffix_of(file.path) == "pdf" and b"%PDF-" in file.data[:_PDF_HEAD] else None


def _read_binary(row: Format, data: bytes) -> RawDocument:
    if not row.package:
        return _run(row.reader, data)
    from compdist.extract.package import Package

    package = Package(data)
    return _run(next((row.reader for row in FORMATS if row.package and package.is_of_type(row.package)), None), package)


def _read_text(file: File) -> RawDocument:
    named = format_of(file.path)
    if file.data.startswith(_COMPOUND_FILE):
        raise UnreadableError(Reason.ENCRYPTED if _ENCRYPTED_PACKAGE in file.data else Reason.OLD_OFFICE)
    if named and not named.reader:
        raise UnreadableError(Reason.UNSUPPORTED_DOCUMENT)
    text, guessed = decode(file.data)
    if _is_binary(text[:_SAMPLE], guessed=bool(guessed)):
        raise UnreadableError(Reason.CORRUPT_DOCUMENT if named and named.magic else Reason.BINARY)
    if not text or text.isspace():
        raise UnreadableError(Reason.EMPTY)
    reader = _text_reader(file.path, text)
    if len(text) > TEXT_LIMIT and named and named.holds_pictures and reader != "notebook":
        text = without_pictures(text)
        if len(text) > TEXT_LIMIT:
            raise UnreadableError(Reason.TOO_LARGE)
    document = _run(reader, text) if reader else RawDocument(text, text)
    if guessed:
        document.notes.append(f"not UTF-8; its encoding was guessed to be {guessed}")
    return document


def _text_reader(name: str, text: str) -> str | None:
    """None for code and plain text."""
    if suffix_of(name) in ("", "txt"):
        return next((row.reader for row in FORMATS if row.opening and re.match(row.opening, text)), None)
    named = format_of(name)
    if not (named and named.magic):
        return named.reader if named else None
    if re.match(_WEB_PAGE, text):  # Word opens a web page or plain text that is named .doc
        return "webpage"
    if named.reader != "rtf":
        raise UnreadableError(Reason.CORRUPT_DOCUMENT)
    return None


def _run(reader: str | None, content: object) -> RawDocument:
    """Each reader is imported when its first file comes."""
    if not reader:
        raise UnreadableError(Reason.UNSUPPORTED_DOCUMENT)
    document: RawDocument = import_module(f"compdist.extract.{reader}").read(content)
    return document


def _is_binary(sample: str, guessed: bool) -> bool:
    controls = len(_CONTROLS.findall(sample))
    if controls <= _STRAY_CONTROLS:
        return False
    return controls > len(sample) * (_MOST_CONTROLS_IF_GUESSED if guessed or "\ufffd" in sample else _MOST_CONTROLS)


def _finish(document: RawDocument, language: str | None) -> Document:
    text = document.text
    if not text or text.isspace():
        raise UnreadableError(Reason.EMPTY)
    reading, hidden_notes = without_hidden(_with_quotations_marked(document), document.hidden)
    reading, disguise_notes = without_disguises(reading)
    if language == BY_CONTENT or document.places:  # half a surrogate pair could not be saved
        text, reading = (re.sub("[\ud800-\udfff]", "\ufffd", either) for either in (text, reading))
    sections = tuple(document.sections) or (Section(0, len(text), language),)
    return Document(text, reading, sections, tuple(document.places), (*document.notes, *hidden_notes, *disguise_notes))


def _with_quotations_marked(document: RawDocument) -> str:
    """The reading with each block quotation as plain text has it: on one line that starts with ">"."""
    overlay = Overlay(document.reading)
    for start, end in sorted(document.quotations, key=lambda span: (span[0], -span[1])):
        overlay.put(start, end, " ", "\n>" + re.sub("[\r\n]", " ", document.reading[start + 2 : end]))
    return overlay.reading()
