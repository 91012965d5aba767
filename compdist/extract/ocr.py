"""Character recognition, by the program Tesseract."""

import io
import os
import subprocess
from itertools import groupby
from statistics import fmean
from typing import TYPE_CHECKING

from compdist.model.errors import CompdistError

if TYPE_CHECKING:
    from PIL.Image import Image

_LANGUAGES_VARIABLE = "COMPDIST_OCR_LANGUAGES"
_PAGE_SECONDS = 180
_LEAST_CONFIDENCE = 70  # of 100; print reaches 85 to 95, and handwriting or an unknown alphabet about 40


def languages() -> str:
    """As Tesseract's option takes them: "eng+deu". Raises CompdistError if it cannot be used."""
    try:
        listing = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        raise CompdistError("--ocr needs the program Tesseract; on Debian or Ubuntu, install tesseract-ocr") from None
    installed = [name for name in listing.splitlines()[1:] if name != "osd"]
    wanted = os.environ.get(_LANGUAGES_VARIABLE) or "+".join(installed) or "eng"
    if missing := [name for name in wanted.split("+") if name not in installed]:
        raise CompdistError(f"Tesseract has no data for the language {missing[0]}; install tesseract-ocr-{missing[0]}")
    return wanted


def recognise(languages: str, image: "Image") -> str | None:
    """The text in a picture, whichever way up; None if it cannot be made out."""
    data = io.BytesIO()
    image.save(data, "PPM")
    command = ["tesseract", "stdin", "stdout", "-l", languages, "--psm", "1", "-c", "tessedit_create_tsv=1"]
    one_thread = {**os.environ, "OMP_THREAD_LIMIT": "1"}  # each core has a worker already
    try:
        done = subprocess.run(
            command, input=data.getvalue(), capture_output=True, env=one_thread, timeout=_PAGE_SECONDS
        )
    except subprocess.TimeoutExpired:
        return None
    # The columns are level, page, block, paragraph, line, word, four of its box, confidence and text.
    rows = (line.split("\t") for line in done.stdout.decode(errors="replace").splitlines()[1:])
    words = [row for row in rows if len(row) == 12 and row[11].strip()]
    if not words or fmean(float(row[10]) for row in words) < _LEAST_CONFIDENCE:
        return None
    return "\n\n".join(
        "\n".join(" ".join(row[11] for row in line) for _, line in groupby(paragraph, lambda row: row[4]))
        for _, paragraph in groupby(words, lambda row: row[2:4])
    )
