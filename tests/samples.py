"""Programs, essays, archives and documents, made from nothing. The documents benchmark uses them too."""

import io
import random
import tarfile
import textwrap
import zipfile
import zlib
from xml.sax.saxutils import escape

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
OPEN_DOCUMENT = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [("office", "office"), ("style", "style"), ("text", "text"), ("fo", "xsl-fo-compatible")]
)
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_SYLLABLES = [
    start + vowel for start in ("b", "d", "fl", "fi", "k", "l", "m", "n", "p", "r", "s", "t") for vowel in "aeiou"
]


def program(seed):
    """About forty lines of Python that share little with those of another seed."""
    rng = random.Random(seed)

    def term(depth):
        if not depth:
            return rng.choice(["a", "b", "c", str(rng.randrange(99)), "len(a)", "b[c]", "-c"])
        form = rng.choice(["{} + {}", "({} * {})", "max({}, {})", "[{}, {}]", "{} % {}", "({} if {} else a)"])
        return form.format(term(depth - 1), term(rng.randrange(depth)))

    forms = ["a = {}", "b += {}", "print({})", "if {}:\n        c -= 1", "while {}:\n        b.pop()", "yield {}"]
    return "def work(a, b, c):\n" + "".join(f"    {rng.choice(forms).format(term(2))}\n" for _ in range(30))


def paragraphs(seed, count=6):
    rng = random.Random(seed)
    words = ["".join(rng.choices(_SYLLABLES, k=rng.randint(1, 4))) for _ in range(400)]
    sentences = [" ".join(rng.choices(words, k=rng.randint(8, 18))).capitalize() + "." for _ in range(5 * count)]
    return [" ".join(sentences[at : at + 5]) for at in range(0, len(sentences), 5)]


def essay(seed, count=6):
    return "\n\n".join(paragraphs(seed, count)) + "\n"


def encoded(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with io.BytesIO() as data:
        with zipfile.ZipFile(data, "w", method) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return data.getvalue()


def tarred(files, compression=""):
    """A file's content may be a TarInfo, for links and devices."""
    with io.BytesIO() as data:
        with tarfile.open(fileobj=data, mode=f"w:{compression}") as archive:
            for name, content in files.items():
                if isinstance(content, tarfile.TarInfo):
                    content.name = name
                    archive.addfile(content)
                else:
                    header = tarfile.TarInfo(name)
                    header.size = len(encoded(content))
                    archive.addfile(header, io.BytesIO(encoded(content)))
        return data.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def docx(body, styles="", footnotes="", parts=None):
    """`body` is a list with the XML inside each paragraph."""

    def relations(**targets):
        links = "".join(f'<Relationship Id="{k}" Type="{RELATION}/{k}" Target="{v}"/>' for k, v in targets.items())
        return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>'

    text = "".join(f"<w:p>{paragraph}</w:p>" for paragraph in body)
    return zipped(
        {
            "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>',
            "_rels/.rels": relations(officeDocument="word/document.xml"),
            "word/_rels/document.xml.rels": relations(styles="styles.xml", footnotes="footnotes.xml"),
            "word/document.xml": f"<w:document {WORD}><w:body>{text}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {WORD}>{styles}</w:styles>",
            "word/footnotes.xml": f"<w:footnotes {WORD}>{footnotes}</w:footnotes>",
            **(parts or {}),
        }
    )


def odt(body, styles=""):
    content = (
        f"<office:document-content {OPEN_DOCUMENT}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def shown(text, x, y, size=10):
    """The operators that print a line of a PDF."""
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n"


def printed(text, width=95, lines=50):
    """The pages of a PDF that prints this text."""
    wrapped = [line for paragraph in text.split("\n\n") for line in [*textwrap.wrap(paragraph, width), ""]]
    pages = [wrapped[at : at + lines] for at in range(0, len(wrapped), lines)]
    return ["".join(shown(line, 60, 740 - 13 * at) for at, line in enumerate(page) if line) for page in pages]


def pdf(pages, trailer="", annotations=""):
    """`pages` holds the operators of each."""
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 595 842] >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding << /Differences [1 /fi /fl] >> >>",
    ]
    for page in pages:
        stream = zlib.compress(encoded(page))
        objects += [
            b"<< /Type /Page /Parent 2 0 R /Resources << /Font << /F 3 0 R >> >> /Contents %d 0 R /Annots [%b] >>"
            % (len(objects) + 2, annotations.encode()),
            b"<< /Filter /FlateDecode /Length %d >>\nstream\n%b\nendstream" % (len(stream), stream),
        ]
    data, index = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    ending = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(data)}\n%%EOF\n"
    return data + index + ending.encode()
