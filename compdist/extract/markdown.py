"""Markdown, read in place. Its other marks are punctuation, which the tokeniser passes over anyway."""

import re

from compdist.extract.builder import DocumentBuilder, Overlay, RawDocument, with_prose_between
from compdist.model.inputs import JOINER, Section

_FENCE = re.compile(r"^ {0,3}(`{3,}+|~{3,}+)[ \t]*+\{?\.?([\w+#]*+)[^\r\n]*+", re.MULTILINE)
_NOT_CODE = ("", "text", "txt", "plain", "plaintext", "output", "console", "markdown", "md")
_MARKUP = re.compile(
    r"(?P<gap>(?<=\])\((?:[^()\s]|\([^()\s]*+\))*+(?: \"[^\"\n]*+\")?\)"  # where a link leads
    r"|\[\^[^\][\s]++\]:?|^ {0,3}\[[^\][\n]++\]: *+\S++[ \t]*+\r?$"  # a footnote's mark; a link's definition
    r"|\{[#.][^{}\n]*+\})"  # attributes
    r"|(?<=\w)(?:\*{1,3}+|~~|`)(?=\w)",  # emphasis inside a word
    re.MULTILINE,
)
# Text about HTML often names a tag that, unclosed, would hide all that follows.
_TAG = re.compile(
    r"""<(?!script|style|title|template|textarea)/?[a-zA-Z][a-zA-Z0-9]*+"""
    r"""(?:\s++[\w-]++=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s"'<>]++))*+\s*+/?>|<!--[^<]*?-->|&#?\w++;"""
)


def read(text: str) -> RawDocument:
    builder = DocumentBuilder()
    start, opener = 0, None
    for fence in _FENCE.finditer(text):
        if opener is None:
            opener = fence
        elif fence[1].startswith(opener[1]) and not fence[2]:
            builder.include(_prose(text[start : opener.start()]))
            builder.add(opener[0], reading=" " * len(opener[0]))
            builder.add(text[opener.end() : fence.start()])
            if opener[2].lower() not in _NOT_CODE:
                builder.sections.append(Section(opener.end(), fence.start(), opener[2]))
            start, opener = fence.start(), None
    builder.include(_prose(text[start:]))
    document = builder.build()
    document.sections = with_prose_between(document.sections, len(text))
    return document


def _prose(text: str) -> RawDocument:
    overlay = Overlay(text)
    for found in _MARKUP.finditer(text):
        overlay.put(*found.span(), " " if found["gap"] else JOINER)
    if not _TAG.search(text):
        return RawDocument(text, overlay.reading())
    from compdist.extract import webpage

    # "a <b and c> d" is mathematics here, not a tag.
    document = webpage.read(re.sub(f"(?!{_TAG.pattern})<", " ", overlay.reading()))
    document.text = text
    return document
