"""Take the lines of each page from PDFium, with their fonts and their places."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import IO, Any, NamedTuple

import pypdfium2  # type: ignore[import-untyped]
from pypdfium2 import raw

from translator.formats.passages import UNKNOWN_PIECE
from translator.formats.pdf.order import Box, in_reading_order
from translator.languages.fonts import font_named
from translator.model.errors import InputError
from translator.notation.syntax import AFTER_A_PIECE

MOST_PAGES = 10_000

_BOLD = re.compile(r"(?i:bold|medi(?!um)|black|heavy|demi)|BX|CMB\d|-B[dI]?$")
_NAMELESS = re.compile(r"(?:^|\+)(?:[A-Z]{1,2}_?\d++\w*)?$")
_BARE_SQUARE = re.compile(rf"(?<![^\s\d.…(]){AFTER_A_PIECE}")
_LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*+[\x02\ufffe]?")
# In points: the sizes of a picture that may be a figurine, and the thickness of an underline.
_SMALLEST_PICTURE, _LARGEST_PICTURE, _THICKEST_RULE = 4, 24, 1.6


@dataclass(slots=True)
class Glyphs:
    """Characters in one font."""

    text: str
    font: str
    is_bold: bool
    is_underlined: bool = False


class PdfLine(NamedTuple):
    runs: list[Glyphs]
    box: Box

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


class PdfPage(NamedTuple):
    number: int
    height: float
    lines: list[PdfLine]


def pages_of(file: IO[bytes]) -> Iterator[PdfPage]:
    try:
        with closing(pypdfium2.PdfDocument(file)) as document:
            if len(document) > MOST_PAGES:
                raise InputError(
                    f"the PDF has more than the limit of {MOST_PAGES:,} pages; split it"
                )
            for index in range(len(document)):
                with closing(document[index]) as page, closing(page.get_textpage()) as text:
                    yield PdfPage(index + 1, page.get_height(), _Characters(page, text).lines())
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            message = "the PDF is protected by a password; save a copy without one, and give that"
            raise InputError(message) from None
        raise InputError("the PDF is damaged, or is none; get a whole copy of it") from None


class _Characters:
    """The characters of one page. `_indexes` has PDFium's index for each offset in `_text`."""

    def __init__(self, page: Any, text_page: Any) -> None:
        page = page.raw
        self._handle = handle = text_page.raw
        codes = [raw.FPDFText_GetUnicode(handle, at) for at in range(text_page.count_chars())]
        self._text, self._indexes = in_reading_order("".join(map(_character, codes)), self._box_at)
        shapes = list(_drawn_shapes(page)) if self._text else []
        self._after_pictures = set(self._squares_after(list(filter(_is_small, shapes))))
        self._underlined = {at for shape in shapes for at in self._above(shape)}
        self._name = ctypes.create_string_buffer(128)

    def lines(self) -> list[PdfLine]:
        lines = [found.span() for found in _LINE.finditer(self._text)]
        boxes = [self._box_of_line(*span) for span in lines]
        return [
            PdfLine(self._runs(*span, boxes), box) for span, box in zip(lines, boxes, strict=True)
        ]

    def _box(self, at: int) -> Box:
        return self._box_at(self._indexes[at])

    def _box_at(self, index: int) -> Box:
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._handle, index, box)
        return Box(box.left, box.bottom, box.right, box.top)

    def _box_of_line(self, start: int, end: int) -> Box:
        last = start + len(self._text[start:end].rstrip()) - 1
        first, final = self._box(start), self._box(last)
        return first._replace(left=min(first.left, final.left), right=max(first.right, final.right))

    def _runs(self, start: int, end: int, boxes: list[Box]) -> list[Glyphs]:
        runs: list[Glyphs] = []
        drawn_by, font = None, ("", False)
        for at in range(start, end):
            character, index = self._text[at], self._indexes[at]
            if character != " " and (own := bytes(_object_at(self._handle, index))) != drawn_by:
                drawn_by, font = own, self._font_at(index)
            setting = (*font, index in self._underlined)
            if not runs or (setting != _setting_of(runs[-1]) and character != " "):
                if runs and self._follows_a_wide_gap(at):
                    runs[-1].text = runs[-1].text[:-1] + "\t"
                runs.append(Glyphs("", *setting))
            runs[-1].text += UNKNOWN_PIECE + character if at in self._after_pictures else character
        font_of_rank = font_named(runs[-1].font)
        if font_of_rank and font_of_rank.squares.get(ord(" ")) == "." and len(runs) == 1:
            runs[0].text = self._with_blank_squares(start, end, boxes)
        return runs

    def _follows_a_wide_gap(self, at: int) -> bool:
        if self._text[at - 1] != " " or at < 2:
            return False
        box = self._box(at)
        return box.left - self._box(at - 2).right > 1.5 * (box.top - box.bottom)

    def _font_at(self, at: int) -> tuple[str, bool]:
        """Its name, and whether it is bold. The weights of named fonts are often wrong."""
        self._name.value = b""
        raw.FPDFText_GetFontInfo(self._handle, at, self._name, len(self._name), None)
        name = self._name.value.decode("latin-1")
        mode = raw.FPDFTextObj_GetTextRenderMode(_object_at(self._handle, at))
        is_heavy = _NAMELESS.search(name) and raw.FPDFText_GetFontWeight(self._handle, at) >= 700
        is_thickened = mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        return name, bool(_BOLD.search(name) or is_heavy or is_thickened)

    def _with_blank_squares(self, start: int, end: int, boxes: list[Box]) -> str:
        """PDFium drops some of the blanks that are a diagram's empty squares."""
        drawn = {at: self._box(at) for at in range(start, end) if self._text[at] not in " \uf020"}
        first = next(iter(drawn.values()), None)
        if first is None or (size := first.right - first.left) <= 0:
            return self._text[start:end]
        # The ranks above and below begin with a dark square, if this one does not.
        near = (box for box in boxes if abs(box.bottom - first.bottom) < 1.5 * size)
        left = min(box.left for box in near if box.left > first.left - 1.5 * size)
        codes = {round((box.left - left) / size): self._text[at] for at, box in drawn.items()}
        return "".join(codes.get(file, "*") for file in range(max(7, *codes) + 1))

    def _squares_after(self, pictures: list[Box]) -> Iterator[int]:
        for found in _BARE_SQUARE.finditer(self._text) if pictures else ():
            box = self._box(found.start())
            height, middle = box.top - box.bottom, (box.top + box.bottom) / 2
            if any(
                -height / 3 < box.left - picture.right < height
                and picture.bottom < middle < picture.top
                for picture in pictures
            ):
                yield found.start()

    def _above(self, shape: Box) -> range:
        """The characters that a shape underlines."""
        if shape.top - shape.bottom > _THICKEST_RULE or shape.right - shape.left < 4:
            return range(0)
        first, last = (
            raw.FPDFText_GetCharIndexAtPos(self._handle, x, shape.top + 3, 3, 2)
            for x in (shape.left + 2, shape.right - 2)
        )
        return range(first, last + 1) if first >= 0 else range(0)


_object_at = raw.FPDFText_GetTextObject


def _setting_of(run: Glyphs) -> tuple[str, bool, bool]:
    return run.font, run.is_bold, run.is_underlined


def _character(code: int) -> str:
    """Half of a surrogate pair is no text, and neither is a code past the end of Unicode."""
    return chr(code) if 0 < code < 0xD800 or 0xE000 <= code < 0x110000 else " "


def _drawn_shapes(page: Any) -> Iterator[Box]:
    edges = [ctypes.c_float() for _ in Box._fields]
    for index in range(raw.FPDFPage_CountObjects(page)):
        shape = raw.FPDFPage_GetObject(page, index)
        is_text = raw.FPDFPageObj_GetType(shape) == raw.FPDF_PAGEOBJ_TEXT
        if not is_text and raw.FPDFPageObj_GetBounds(shape, *edges):
            yield Box(*(edge.value for edge in edges))


def _is_small(shape: Box) -> bool:
    sizes = (shape.right - shape.left, shape.top - shape.bottom)
    return all(_SMALLEST_PICTURE < size < _LARGEST_PICTURE for size in sizes)
