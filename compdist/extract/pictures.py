"""Pictures of text: telling them from other pictures, and accounting for those that stay unread."""

import io
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from compdist.model.inputs import Gap, Reason

if TYPE_CHECKING:
    from PIL.Image import Image

    from compdist.model.tokens import Mask

Recogniser = Callable[["Image"], str | None]  # the text in a picture; None if it cannot be made out

_PREVIEW_WIDTH = 800  # pixels across, at which lines of print still stand apart
_OCR_WIDTH = 2500  # for character recognition: 300 to the inch on a page
_LEAST_PIXELS = 300  # across; a smaller picture is an icon or a formula
_MOST_PIXELS = 60_000_000
_MOST_PREVIEWS = 60  # in one document, at up to a fifth of a second each
# Estimated letters. A page of text always counts, as does a passage on a page of a PDF that has little else.
# Screenshots count only together. Nearly all charts stay below them.
_PAGE_OF_TEXT, _PASSAGE, _SCREENSHOT, _ANY_TEXT = 1500, 600, 300, 100
_NOTABLE_SHARE = 0.25  # of the text that was read
_LEAST_RECOGNISED = 0.3  # of the estimate; less is the printed heading of a handwritten page
LEAST_TEXT = 100  # letters; a document with fewer beside its pictures is those pictures
_STRIPS = 4  # side by side, so that columns and a slant do not blur the lines
_LEAST_LINES = 3
_WIDEST_SPACING = 5  # times the height of small letters, between lines; double spacing has 4
_MOST_REPEATED = 0.5  # of a line's strokes, which stand right under those of the line above
_INK = 28  # of 255: how far a stroke differs from its surroundings
_LEAST_STROKES = 9  # that a row of pixels crosses in a strip, in a line of text
_LINE_HEIGHTS = range(3, 40)  # pixels
_STROKES_A_LETTER = 1.3
_PAGES_NAMED = 10


class Picture(NamedTuple):
    page: int  # 0 where the format has no pages
    load: Callable[[int], "Image | None"]  # in grey and about so many pixels across; None if it is no use
    certain: Reason | None = None  # why its page was not read, if that is known without looking


def picture_in(read: Callable[[], bytes]) -> Picture:
    """A picture file inside a document."""
    return Picture(0, partial(_decode, read))


def _decode(read: Callable[[], bytes], width: int) -> "Image | None":
    from PIL import Image

    try:
        # Named, as Pillow would hand some other formats to Ghostscript.
        image = Image.open(io.BytesIO(read()), formats=("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP"))
        if image.width < _LEAST_PIXELS or image.width * image.height > _MOST_PIXELS:
            return None
        image.draft("L", (width, 1))
        if not image.has_transparency_data:
            return image.convert("L")
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("L")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):  # a drawing, or damaged
        return None


def read_pictures(
    pictures: Sequence[Picture], letters: int, recognise: Recogniser | None
) -> tuple[list[tuple[str, str]], list[Gap]]:
    """The place and the text of each picture that was recognised, and the gaps. `letters` were read already."""
    texts, unread = [], list[tuple[Picture, int]]()
    for number, (picture, estimate) in enumerate(_estimates(pictures, letters, bool(recognise)), 1):
        if recognise and (picture.certain or estimate >= _ANY_TEXT) and (image := picture.load(_OCR_WIDTH)):
            if text := recognise(image):
                texts.append((f"page {picture.page}" if picture.page else f"picture {number}", text))
            if text and len(text) >= _LEAST_RECOGNISED * estimate:
                continue
        unread.append((picture, estimate))
    total = sum(estimate for _, estimate in unread if estimate >= _SCREENSHOT)
    are_notable = total >= max(_PASSAGE, _NOTABLE_SHARE * letters)
    pages: dict[Reason, list[int]] = {}
    for picture, estimate in unread:
        least = _SCREENSHOT if are_notable else _PASSAGE if picture.page else _PAGE_OF_TEXT
        if picture.certain or estimate >= least:
            pages.setdefault(picture.certain or Reason.PICTURES, []).append(picture.page)
    return texts, [Gap(reason, _where(numbers)) for reason, numbers in pages.items()]


def _estimates(pictures: Sequence[Picture], letters: int, thorough: bool) -> Iterator[tuple[Picture, int]]:
    previews = 0
    for picture in pictures:
        image = (
            picture.load(_PREVIEW_WIDTH) if thorough or (previews < _MOST_PREVIEWS and not picture.certain) else None
        )
        previews += image is not None
        if image and letters < LEAST_TEXT and not picture.certain:
            picture = picture._replace(certain=Reason.PICTURES)
        yield picture, _letters_in(image) if image else 0


def _letters_in(image: "Image") -> int:
    """An estimate, for print or handwriting, upright or on its side."""
    import numpy as np
    from PIL import ImageFilter

    image = image.resize(
        (_PREVIEW_WIDTH, max(1, min(image.height * _PREVIEW_WIDTH // image.width, 10 * _PREVIEW_WIDTH))), reducing_gap=2
    )
    ink = abs(np.asarray(image, np.int16) - np.asarray(image.filter(ImageFilter.BoxBlur(8)))) > _INK
    strokes = (
        sum(map(_strokes_in_lines, np.array_split(rows[:, 1:] & ~rows[:, :-1], _STRIPS, axis=1)))
        for rows in (ink, ink.T)
    )
    return int(max(strokes) / _STROKES_A_LETTER)


def _strokes_in_lines(edges: "Mask") -> int:
    """A line is a band of rows that cross many strokes, above a blank row. Text is several in a row.

    Ticks, bars and the dots of a chart also make bands, but these lie far apart or repeat each other.
    """
    import numpy as np

    crossed = edges.sum(axis=1)
    blocks: list[list[int]] = []
    above, end = edges[:0].any(axis=0), -len(edges)
    for top, bottom in np.flatnonzero(np.diff(crossed >= _LEAST_STROKES, prepend=False, append=False)).reshape(-1, 2):
        row = top + crossed[top:bottom].argmax()
        if bottom - top in _LINE_HEIGHTS and 3 * crossed[bottom : bottom + 4].min(initial=99) < crossed[row]:
            if (
                not blocks
                or top - end > _WIDEST_SPACING * (bottom - top)
                or (edges[row] & above).sum() > _MOST_REPEATED * crossed[row]
            ):
                blocks.append([])
            blocks[-1].append(int(crossed[row]))
            above, end = edges[row], bottom
    return sum(sum(block) for block in blocks if len(block) >= _LEAST_LINES)


def _where(pages: Sequence[int]) -> str:
    plural = "s" * (len(pages) > 1)
    if not pages[0]:
        return f"{len(pages)} picture{plural}"
    more = f" and {len(pages) - _PAGES_NAMED} more" * (len(pages) > _PAGES_NAMED)
    return f"page{plural} {', '.join(map(str, sorted(pages)[:_PAGES_NAMED]))}{more}"
