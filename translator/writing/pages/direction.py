"""Keep moves in their order among Hebrew or Arabic letters, with Unicode's invisible marks.

Where the moves are written in such letters, a line of play runs from right to left, as in those
languages' books. A comment runs as its own words do.
"""

import re

from translator.languages.scripts import RIGHT_TO_LEFT, has_right_to_left
from translator.writing.target import Target

LTR_MARK, RTL_MARK = "\N{LEFT-TO-RIGHT MARK}", "\N{RIGHT-TO-LEFT MARK}"
_EMBEDDINGS = {False: "\N{LEFT-TO-RIGHT EMBEDDING}", True: "\N{RIGHT-TO-LEFT EMBEDDING}"}
_END_OF_EMBEDDING = "\N{POP DIRECTIONAL FORMATTING}"

_WORD = re.compile(r"\b[^\W\d]{2,}\b")
_MOVE = re.compile(
    rf"(?<![\w.…♔-♟])(?:\d{{1,4}}[.…]+ ?)?"
    rf"(?:[♔-♟A-Z]?[a-h1-8x{RIGHT_TO_LEFT}-]{{0,6}}[a-h{RIGHT_TO_LEFT}][1-8](?!\d)(?:=\w+)?|O-O(?:-O)?)"
    r"[+#!?]*"
)
# Turned round, "+-" would say that the other side is winning.
_ASSESSMENT = re.compile(r"(?<!\S)[-−+=/∞]{2,}")


def moves_run_right_to_left(target: Target) -> bool:
    return has_right_to_left("".join(target.language.letters.values()))


def runs_right_to_left(prose: str, target: Target) -> bool:
    """As most of its words do. A text without words goes with the moves."""
    words = _WORD.findall(_MOVE.sub(" ", prose))
    if not words:
        return moves_run_right_to_left(target) and _MOVE.search(prose) is not None
    return 2 * sum(map(has_right_to_left, words)) >= len(words)


def embedded(text: str, is_right_to_left: bool) -> str:
    """For a text within a paragraph that runs the other way."""
    return _EMBEDDINGS[is_right_to_left] + text + _END_OF_EMBEDDING


def closed_signs(move: str, signs: str) -> str:
    """The signs of a move in a line from right to left, with the marks that end the move."""
    own_side = "" if has_right_to_left(move) else LTR_MARK
    mark, gap, assessments = signs.partition("\u00a0")
    return mark + own_side + RTL_MARK + _with_fixed_assessments(gap + assessments)


def _with_fixed_assessments(text: str) -> str:
    return _ASSESSMENT.sub(rf"{LTR_MARK}\g<0>{LTR_MARK}{RTL_MARK}", text)


def with_ordered_moves(prose: str, target: Target) -> str:
    """Digits and figurines have no direction, and the x of a capture is a Latin letter."""
    is_right_to_left = runs_right_to_left(prose, target)

    def ordered(move: re.Match[str]) -> str:
        if not moves_run_right_to_left(target):
            return move[0] if has_right_to_left(move[0]) else LTR_MARK + move[0] + LTR_MARK
        closed = RTL_MARK + move[0].replace(" ", "\u00a0") + closed_signs(move[0], "")
        return closed if is_right_to_left else embedded(closed, is_right_to_left=True)

    if not (is_right_to_left or has_right_to_left(prose)):
        return prose
    prose = _MOVE.sub(ordered, prose)
    return _with_fixed_assessments(prose) if is_right_to_left else prose
