"""A web page saved as one file (RFC 2557). Web applications also put one inside the Word documents that they export."""

import email
from functools import partial

from compdist.extract.builder import RawDocument
from compdist.extract.pictures import picture_in
from compdist.model.inputs import File


def read(text: str) -> RawDocument:
    document = RawDocument("", "")
    for part in email.message_from_bytes(text.lstrip().encode(errors="replace")).walk():
        if isinstance(data := part.get_payload(decode=True), bytes):
            if part.get_content_maintype() == "image":
                document.pictures.append(picture_in(partial(bytes, data)))
            elif part.get_content_type() in ("text/html", "text/plain"):
                document.parts.append((f"part {len(document.parts) + 1}", File("page.html", data)))
    return document
