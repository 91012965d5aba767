"""Essays, programs and failing worker processes for the tests of the commands."""

import itertools
import json
import os
import random
import re
import sys
import textwrap
import zipfile

import synthetic
from samples import zipped
from support import EXAMPLES

CLASS, STARTER, ESSAYS, SUSPECT = (EXAMPLES / name for name in ("class", "starter", "essays", "suspect.txt"))


def essay(seed, words=200):
    return synthetic.essay(random.Random(seed), words).strip() + "\n"


def essays(count, words=200, folder="essays"):
    return {f"{folder}/{number:03}.txt": essay(number, words) for number in range(count)}


def reworded(text, seed=0):
    """Some of the words in their order, with others between them, so that no phrase is left."""
    rng, others = random.Random(seed), iter(re.findall(r"\w+", essay(f"other words {seed}", len(text))))

    def rewrite(sentence):
        kept = [word for word in sentence[0].split() if rng.random() < 0.4]
        return " ".join(f"{word} {' '.join(itertools.islice(others, rng.randint(3, 4)))}" for word in kept)

    return re.sub(r"\w[\w ]+", rewrite, text)


def program(student):
    return (CLASS / student / "bookings.py").read_text(encoding="utf-8")


def flagged(result):
    return [(pair.a.replace("\\", "/"), pair.b.replace("\\", "/")) for pair in result.pairs if pair.flagged]


def notebook(text, code):
    cells = [{"cell_type": kind, "source": source} for kind, source in (("markdown", text), ("code", code))]
    return json.dumps({"cells": cells, "nbformat": 4, "metadata": {"language_info": {"name": "python"}}})


def docx(text):
    body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in text.splitlines())
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": document}, zipfile.ZIP_STORED)  # so that its words show in its bytes


def importing(folder):
    """The environment, with `folder` first on the import path."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(folder), *sys.path])}


def before_each_reading(folder, statements):
    """A folder for the import path, with which a new process runs `statements` before it reads each `file`."""
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(
        "import os, time\n"
        "import compdist.extract.api as api\n"
        "def extract(file, recognise=None, real=api.extract):\n"
        f"{textwrap.indent(textwrap.dedent(statements), '    ')}\n"
        "    return real(file, recognise)\n"
        "api.extract = extract\n"
    )
    return folder
