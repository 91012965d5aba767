"""Documents and tokens as bytes: lines of JSON, then any arrays. Nothing stored is ever run."""

import json
from typing import NamedTuple

import numpy as np

from compdist.model.inputs import Document, Gap, Section
from compdist.model.notes import Note
from compdist.model.tokens import TOKEN_ROWS, Streams, Tokens

_NO_TOKENS = Tokens()


class Tokenized(NamedTuple):
    """What follows from a file's suffix and bytes."""

    streams: Streams
    language: str
    document: Document


def encode_reason(reason: str) -> bytes:
    """Why a file cannot be read, which is stored in place of its text or tokens."""
    return json.dumps(reason).encode()


def encode_tokens(record: Tokenized | str) -> bytes:
    if isinstance(record, str):
        return encode_reason(record)
    streams = (record.streams.code, record.streams.comments, record.streams.prose)
    header = json.dumps([record.language, [len(tokens) for tokens in streams]])
    tables = b"".join(tokens.table.tobytes() for tokens in streams)
    return b"\n".join([header.encode(), encode_document(record.document), tables])


def decode_tokens(data: bytes) -> Tokenized | str:
    line, *rest = data.split(b"\n", 2)
    header = json.loads(line.decode())
    if isinstance(header, str):
        return header
    (language, lengths), document = header, decode_document(rest[0])
    assert isinstance(document, Document)
    writable, at, streams = bytearray(rest[1]), 0, []
    for length in lengths:
        streams.append(Tokens(np.ndarray((TOKEN_ROWS, length), np.int32, writable, at)) if length else _NO_TOKENS)
        at += streams[-1].table.nbytes
    return Tokenized(Streams(*streams), language, document)


def encode_document(record: Document | str) -> bytes:
    if isinstance(record, str):
        return encode_reason(record)
    reading = None if record.reading == record.text else record.reading
    sections = [(section.start, section.end, section.language) for section in record.sections]
    return json.dumps(
        [record.text, reading, sections, record.places, [Note(note).parts for note in record.notes], record.gaps]
    ).encode()


def decode_document(data: bytes) -> Document | str:
    fields = json.loads(data)
    if isinstance(fields, str):
        return fields
    text, reading, sections, places, notes, gaps = fields
    return Document(
        text,
        text if reading is None else reading,
        tuple(Section(*section) for section in sections),
        tuple((offset, name) for offset, name in places),
        tuple(Note(*parts) for parts in notes),
        tuple(Gap(*gap) for gap in gaps),
    )
