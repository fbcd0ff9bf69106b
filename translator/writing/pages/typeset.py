"""A game as styled text and pictures, from which the PDF and the Word file are both made.

It is plain JSON data. Neither writer builds markup from it, so tags and comments stay text.
"""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import TypedDict

from translator.languages.scripts import has_right_to_left
from translator.notation.folding import composed
from translator.writing.events import Bracket
from translator.writing.pages.board_svg import board_file
from translator.writing.pages.book import Book
from translator.writing.pages.diagrams import Diagram, in_words
from translator.writing.pages.direction import (
    LTR_MARK,
    RTL_MARK,
    closed_signs,
    embedded,
    runs_right_to_left,
    with_ordered_moves,
)
from translator.writing.pages.heading import heading_of
from translator.writing.pages.paragraphs import Item, PageParagraph, PrintedMove, blocks_of
from translator.writing.spelled_game import SpelledGame
from translator.writing.target import Target

# The kinds of block.
MAIN_LINE, COMMENT, VARIATION, DIAGRAM = "main-line", "comment", "variation", "diagram"
# The roles of a run of text.
PROSE, MOVE, BAD_MOVE, LINE_BREAK = "prose", "move", "bad-move", "line-break"

_OPENING, _CLOSING = Bracket(opens=True), Bracket(opens=False)
_DIAGRAM_WIDTH, _VARIATION_DIAGRAM_WIDTH = 58, 48
_WIDEST_IN_COLUMN = 0.92
_NO_BREAK_SPACE = "\u00a0"
# Text pasted from the web has these after figurines, where they would ask for an emoji font.
_VARIATION_SELECTOR = re.compile("(?<=[♔-♟])[\ufe0e\ufe0f]")

# A role and a text.
TextRun = tuple[str, str]


class Block(TypedDict):
    """A paragraph or a diagram. A diagram's `runs` are its caption."""

    kind: str
    depth: int
    runs: list[TextRun]
    is_right_to_left: bool
    # Only a diagram fills the remaining fields.
    svg: str
    description: str
    fen: str
    # In millimetres.
    width: int


class TypesetGame(TypedDict):
    # The name of the study that begins with this game, unless it is the title of the book.
    study: str
    title: str
    details: str
    result: str
    blocks: list[Block]


def typeset_game(game: SpelledGame, target: Target, result: str) -> str:
    """The game as JSON, which `typeset_games` reads."""
    heading = heading_of(game, target, result)
    typeset = TypesetGame(
        study="",
        title=composed(heading.title),
        details=composed(f"{_NO_BREAK_SPACE}· ".join(heading.details)),
        result=heading.result,
        blocks=[
            _diagram(block, target) if isinstance(block, Diagram) else _paragraph(block, target)
            for block in blocks_of(game, target, heading)
        ],
    )
    return json.dumps(typeset, ensure_ascii=False)


def typeset_games(book: Book) -> Iterator[TypesetGame]:
    return (json.loads(game) | {"study": composed(study)} for study, game in book.games())


def _diagram(diagram: Diagram, target: Target) -> Block:
    scale = min(1, _WIDEST_IN_COLUMN * target.page.column_width / _DIAGRAM_WIDTH)
    return Block(
        kind=DIAGRAM,
        depth=0,
        runs=[(PROSE, with_ordered_moves(diagram.caption, target))],
        is_right_to_left=runs_right_to_left(diagram.caption, target),
        svg=board_file(diagram, target.language.files),
        description=in_words(diagram, target),
        fen=diagram.fen,
        width=int(
            scale * (_VARIATION_DIAGRAM_WIDTH if diagram.is_in_variation else _DIAGRAM_WIDTH)
        ),
    )


def _paragraph(paragraph: PageParagraph, target: Target) -> Block:
    kind = VARIATION if paragraph.depth else COMMENT if paragraph.is_comment else MAIN_LINE
    is_in_lines = kind == MAIN_LINE and target.style.one_move_a_line
    is_right_to_left = paragraph.runs_right_to_left(target)
    runs: list[TextRun] = []
    for before, item in zip([None, *paragraph.items], paragraph.items, strict=False):
        if before is not None and before != _OPENING and item != _CLOSING:
            runs.append((LINE_BREAK, "\n") if is_in_lines else (runs[-1][0], " "))
        runs += _runs_of(item, target, is_right_to_left)
    return Block(
        kind=kind,
        depth=paragraph.depth,
        runs=_joined(runs),
        is_right_to_left=is_right_to_left,
        svg="",
        description="",
        fen="",
        width=0,
    )


def _joined(runs: list[TextRun]) -> list[TextRun]:
    """Join neighbours of one role, so that an editor does not find a run for each word."""
    return [
        (role, "".join(text for _, text in group)) for role, group in groupby(runs, itemgetter(0))
    ]


def _runs_of(item: Item, target: Target, is_right_to_left: bool) -> list[TextRun]:
    """`is_right_to_left` is said of the paragraph."""
    if isinstance(item, Bracket):
        return [(PROSE, item.text)]
    if isinstance(item, PrintedMove):
        return _runs_of_move(item, is_right_to_left)
    text = with_ordered_moves(_VARIATION_SELECTOR.sub("", composed(item.text)), target)
    own_way = runs_right_to_left(item.text, target)
    is_plain = own_way == is_right_to_left and (own_way or not has_right_to_left(text))
    # Without the mark, the next move's number would join the comment's last word.
    mark = RTL_MARK if is_right_to_left else LTR_MARK
    return [(PROSE, text if is_plain else embedded(text, own_way) + mark)]


def _runs_of_move(move: PrintedMove, is_right_to_left: bool) -> list[TextRun]:
    number = move.number and move.number + _NO_BREAK_SPACE
    role = BAD_MOVE if move.is_bad else MOVE
    signs = move.signs.replace("-", "\N{MINUS SIGN}")
    signs = closed_signs(move.text, signs) if is_right_to_left else signs
    return [(MOVE, move.prefix + number), (role, move.text), (MOVE, signs)]
