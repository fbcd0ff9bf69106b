"""Set the lines of a PDF's pages as paragraphs again. Each page is a passage."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from typing import IO

from translator.formats.passages import ASIDE, BOLD, UNKNOWN_PIECE, Passage, Segment
from translator.formats.pdf.characters import PdfLine, PdfPage, pages_of
from translator.formats.pdf.figurines import Figurines
from translator.model.diagnostics import Place, Problem
from translator.model.errors import InputError
from translator.model.messages import Message
from translator.notation.syntax import AFTER_A_PIECE, SQUARE

# Running heads and the codes of a nameless font are worked out over this many pages.
_PAGES_AT_ONCE = 40
# Shares of the page's height, and of the width of its long lines.
_MARGIN, _FULL_LINE = 0.14, 0.85
_SHORTEST_FULL_LINE = 25
_HYPHENS = "\x02\ufffe"
_MOVE = re.compile(rf"\d[. …]{{1,8}}\S{{0,3}}{SQUARE}")
_PAGE_NUMBER = re.compile(r"\W*\d{1,4}(?:\s*/\s*\d{1,4})?\W*")
_DRAWN_PIECE = re.compile(f"{UNKNOWN_PIECE}{AFTER_A_PIECE}")
_SCAN = (
    "the PDF has no text, so its pages are most likely scanned; "
    "run text recognition on it first, with a program such as OCRmyPDF"
)
_PICTURES = Message(
    "the pieces here are pictures, or signs of an unknown font, so such moves cannot be read; "
    "give the document that the PDF was made from, or its PGN"
)


class PdfText:
    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file = file
        self._name = name

    def passages(self) -> Iterator[Passage]:
        figurines, pages = Figurines(), pages_of(self._file)
        has_text = has_pictures = False
        while some := list(islice(pages, _PAGES_AT_ONCE)):
            lines = [line for page in some for line in page.lines]
            has_text = has_text or not all(_PAGE_NUMBER.fullmatch(line.text) for line in lines)
            figurines.draw(lines)
            _mark_main_line(lines)
            heads = _running_heads(some)
            for page in some if has_text else ():
                place = Place(f"{self._name}/page {page.number}")
                passage = Passage(list(_segments(page, heads)), place)
                if not has_pictures and (drawn := _DRAWN_PIECE.search(passage.text)):
                    has_pictures = True
                    passage.problems = [Problem(*drawn.span(), "picture-pieces", _PICTURES)]
                yield passage
        if not has_text:
            raise InputError(_SCAN)


def _mark_main_line(lines: Sequence[PdfLine]) -> None:
    """Underlining marks it only where no move is bold. A figurine's font may have no bold."""
    bold = ("".join(run.text for run in line.runs if run.is_bold) for line in lines)
    underlined = ("".join(run.text for run in line.runs if run.is_underlined) for line in lines)
    has_bold_moves = any(map(_MOVE.search, bold)) or not any(map(_MOVE.search, underlined))
    for line in lines:
        is_bold = False
        for run in reversed(line.runs):
            is_own = run is line.runs[-1] or any(map(str.isalnum, run.text))
            is_bold = (run.is_bold if has_bold_moves else run.is_underlined) if is_own else is_bold
            run.is_bold = is_bold


def _in_margins(page: PdfPage) -> Iterator[tuple[PdfLine, tuple[str, int]]]:
    """The highest and the lowest lines, each with what it would share with a running head."""
    heights = [line.box.bottom for line in page.lines]
    top, bottom = max(heights, default=0), min(heights, default=0)
    for line in page.lines:
        is_outermost = not bottom + 2 < line.box.bottom < top - 2
        is_in_margin = not _MARGIN < line.box.bottom / page.height < 1 - _MARGIN
        if is_outermost and is_in_margin and not _MOVE.search(line.text):
            yield line, (re.sub(r"[\d\s]", "", line.text), round(line.box.bottom / 4))


def _running_heads(pages: Sequence[PdfPage]) -> set[int]:
    """The identities of the lines that are page numbers, or that other pages repeat."""
    outermost = [each for page in pages for each in _in_margins(page)]
    counts = Counter(key for _, key in outermost)
    return {
        id(line) for line, key in outermost if counts[key] > 1 or _PAGE_NUMBER.fullmatch(line.text)
    }


def _segments(page: PdfPage, heads: set[int]) -> Iterator[Segment]:
    long_lines = [line for line in page.lines if len(line.text) >= _SHORTEST_FULL_LINE]
    widths = sorted(line.box.right - line.box.left for line in long_lines)
    full = _FULL_LINE * widths[len(widths) * 3 // 4] if widths else float("inf")
    drops = sorted(above.box.bottom - below.box.bottom for above, below in pairwise(page.lines))
    leading = drops[len(drops) // 2] if drops else 0
    for line, following in zip_longest(page.lines, page.lines[1:]):
        flags = ASIDE * (id(line) in heads)
        for run in line.runs:
            yield Segment(run.text.rstrip(_HYPHENS), flags=flags | BOLD * run.is_bold)
        is_full = line.box.right - line.box.left >= full and not flags
        goes_on_in_bold = following and line.runs[-1].is_bold and following.runs[0].is_bold
        yield Segment(
            _line_end(line, following, is_full, leading), flags=BOLD * bool(goes_on_in_bold)
        )


def _line_end(line: PdfLine, following: PdfLine | None, is_full: bool, leading: float) -> str:
    """What stands for the end of a line: nothing within a word, and a space within a paragraph."""
    if following is None:
        return "-" * (line.text[-1] in _HYPHENS) + "\n"
    if line.text[-1] in _HYPHENS:
        halves = line.text[-3:-1] + following.text[:2]
        return "" if halves.isalpha() and halves[1:].islower() else "-"
    drop, height = line.box.bottom - following.box.bottom, line.box.top - line.box.bottom
    # A narrow column may break a heading after the dash between the players, and its lines are
    # set further apart than those of the text.
    ends_in_dash = line.text.rstrip().endswith(" –")
    if drop > (1.6 if ends_in_dash else 1.3) * max(height, min(leading, 2 * height)):
        return "\n\n"
    is_alike = line.runs[-1].is_bold == following.runs[0].is_bold
    goes_on = ends_in_dash or (is_full and len(line.text) >= _SHORTEST_FULL_LINE)
    if goes_on and is_alike:
        return "" if line.text.endswith(" ") else " "
    return "\n"


FORMAT = PdfText
