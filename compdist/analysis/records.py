"""Documents and tokens as bytes: a line of JSON, then any arrays. Nothing stored is ever run."""

import json

import numpy as np

from compdist.model.inputs import Document, Section
from compdist.model.notes import Note
from compdist.model.submissions import Tokenized
from compdist.model.tokens import TOKEN_ROWS, Streams, Tokens

_NO_TOKENS = Tokens()


def encode_reason(reason: str) -> bytes:
    """Why a file cannot be read, which is stored in place of its text or tokens."""
    return json.dumps(reason).encode()


def encode_tokens(record: Tokenized | str) -> bytes:
    if isinstance(record, str):
        return encode_reason(record)
    streams = (record.streams.code, record.streams.comments, record.streams.prose)
    header = json.dumps(
        [record.language, [Note(note).parts for note in record.notes], [len(tokens) for tokens in streams]]
    )
    return b"".join([header.encode(), b"\n", *(tokens.table.tobytes() for tokens in streams)])


def decode_tokens(data: bytes) -> Tokenized | str:
    line, _, tables = data.partition(b"\n")
    header = json.loads(line.decode())
    if isinstance(header, str):
        return header
    language, notes, lengths = header
    writable, at, streams = bytearray(tables), 0, []
    for length in lengths:
        streams.append(Tokens(np.ndarray((TOKEN_ROWS, length), np.int32, writable, at)) if length else _NO_TOKENS)
        at += streams[-1].table.nbytes
    return Tokenized(Streams(*streams), language, tuple(Note(*parts) for parts in notes))


def encode_document(record: Document | str) -> bytes:
    if isinstance(record, str):
        return encode_reason(record)
    reading = None if record.reading == record.text else record.reading
    sections = [(section.start, section.end, section.language) for section in record.sections]
    return json.dumps(
        [record.text, reading, sections, record.places, [Note(note).parts for note in record.notes]]
    ).encode()


def decode_document(data: bytes) -> Document | str:
    fields = json.loads(data)
    if isinstance(fields, str):
        return fields
    text, reading, sections, places, notes = fields
    return Document(
        text,
        text if reading is None else reading,
        tuple(Section(*section) for section in sections),
        tuple((offset, name) for offset, name in places),
        tuple(Note(*parts) for parts in notes),
    )
