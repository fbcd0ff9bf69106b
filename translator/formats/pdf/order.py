"""Put a page's characters in the order of reading, where PDFium has not.

Where it takes a page for vertical text, it ends lines at changes of font and nowhere else. It also
turns round the words of a page with Hebrew or Arabic on it. The places of the characters are true.

>>> places = lambda at: Box(5 * at, 0, 5 * at + 5, 10)
>>> in_reading_order("5\u05d4 .10", places)[0].split() == ["10.", "\u05d45"]
True
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from translator.languages.scripts import has_right_to_left

# The dot of a move number stands on its left.
_TURNED_NUMBER = re.compile(r"[.…]++\d")
_WORD = re.compile(r"\W*+(?!O-O)[A-Za-z][^\d]*+")
_LEFT_TO_RIGHT = re.compile(r"[#+!?]*+[A-Za-z\d]++(?>[-=/][A-Za-z\d]++)*+")
# As shares of the height of a line.
_NARROWEST_SPACE, _WIDEST_SPACE = 0.15, 1.5


class Box(NamedTuple):
    """In points, from the bottom left of the page."""

    left: float
    bottom: float
    right: float
    top: float

    def gap_to(self, following: "Box") -> float:
        return (following.left - self.right) / max(self.top - self.bottom, 1)

    def is_level_with(self, other: "Box") -> bool:
        return self.bottom < (other.top + other.bottom) / 2 < self.top


# PDFium's index of a character, and the character.
_Character = tuple[int, str]
_BoxAt = Callable[[int], Box]


def in_reading_order(text: str, box_at: _BoxAt) -> tuple[str, list[int]]:
    """The page's text, and PDFium's index of each of its characters."""
    lines_of = _lines_by_place if has_right_to_left(text) else _mended_lines
    characters: list[_Character] = []
    for line in filter(None, lines_of(text, box_at)):
        characters += line
        characters.append((line[-1][0], "\n"))
    return "".join([character for _, character in characters]), [at for at, _ in characters]


def _mended_lines(text: str, box_at: _BoxAt) -> Iterator[list[_Character]]:
    line: list[_Character] = []
    for part in _level_parts(text, box_at):
        if line:
            last, first = box_at(line[-1][0]), box_at(part.start())
            gap = last.gap_to(first)
            if not (last.is_level_with(first) and -_NARROWEST_SPACE * 2 < gap < _WIDEST_SPACE):
                yield line
                line = []
            elif gap > _NARROWEST_SPACE:
                line.append((line[-1][0], " "))
        line += enumerate(part[0], part.start())
    yield line


def _level_parts(text: str, box_at: _BoxAt) -> Iterator[re.Match[str]]:
    """PDFium's lines, or their words where one runs down the page."""
    for line in re.finditer(r"[^\r\n\x02\ufffe]*+[\x02\ufffe]|[^\r\n]++", text):
        words = list(re.compile(r"\S++").finditer(text, *line.span()))
        is_level = not words or box_at(words[0].start()).is_level_with(box_at(words[-1].start()))
        yield from [line] if is_level else words


def _lines_by_place(text: str, box_at: _BoxAt) -> Iterator[list[_Character]]:
    line: list[tuple[Box, _Character]] = []
    for drawn in re.finditer(r"\S", text.replace("\x02", "-").replace("\ufffe", "-")):
        box = box_at(drawn.start())
        if line and not line[0][0].is_level_with(box):
            yield _in_order(list(_words_from_the_left(line)))
            line = []
        line.append((box, (drawn.start(), drawn[0])))
    yield _in_order(list(_words_from_the_left(line)))


def _in_order(words: list[list[_Character]]) -> list[_Character]:
    shown = [_text_of(word) for word in words]
    is_turned = [bool(has_right_to_left(own) or _TURNED_NUMBER.match(own)) for own in shown]
    is_latin = [
        not turned and bool(_WORD.fullmatch(own))
        for own, turned in zip(shown, is_turned, strict=True)
    ]
    # A row that opens with its number does so on the right.
    runs_leftward = any(is_turned) and (
        sum(is_turned) >= sum(is_latin) or _TURNED_NUMBER.match(shown[-1]) is not None
    )
    ordered: list[list[_Character]] = []
    for at, word in enumerate(words):
        if is_turned[at] or (runs_leftward and not is_latin[at]):
            word = _turned(word)
        goes_on = runs_leftward and at > 0 and is_latin[at - 1] and is_latin[at]
        spaced = [*word, (word[-1][0], " ")]
        ordered += [ordered.pop() + spaced] if goes_on else [spaced]
    return [each for word in ordered[:: -1 if runs_leftward else 1] for each in word][:-1]


def _words_from_the_left(line: list[tuple[Box, _Character]]) -> Iterator[list[_Character]]:
    """PDFium's spaces are not always at the gaps. A direction mark takes room, and is left out."""
    line.sort()
    gaps = (before.gap_to(box) for (before, _), (box, _) in pairwise(line))
    cuts = [at for at, gap in enumerate(gaps, 1) if gap > _NARROWEST_SPACE]
    for start, end in pairwise([0, *cuts, len(line)]):
        word = [own for _, own in line[start:end] if unicodedata.category(own[1]) != "Cf"]
        yield from [word] * bool(word)


def _turned(word: list[_Character]) -> list[_Character]:
    """Numbers and Latin letters keep their own order."""
    turned = word[::-1]
    for found in _LEFT_TO_RIGHT.finditer(_text_of(turned)):
        turned[slice(*found.span())] = turned[slice(*found.span())][::-1]
    return turned


def _text_of(word: list[_Character]) -> str:
    return "".join(character for _, character in word)
