"""How a run of moves is set on the page: what leads up to it, and what follows it.

>>> from translator.reading.reader import searched
>>> def facts(text):
...     setting = searched(text).candidates[0].setting
...     return list(map(str, setting.facts)), setting.prominence
>>> facts("A new idea.\\n12. Nf3 Nc6\\nNow he must choose.")
(['it opens a line', 'it closes its line'], 5.0)
>>> facts("He saw that 12. Nf3 Nc6 wins a pawn.")
(['words lead up to it', 'its sentence goes on to say something about it'], -1.5)
"""

import re
from typing import NamedTuple

from translator.languages.scripts import is_unspaced
from translator.notation.tokens import FEN, MOVE, RESULT, WORD
from translator.reading.search import weights
from translator.reading.search.facts import Fact
from translator.reading.search.page import LEADING_DOTS, Page

_SENTENCE_END = re.compile(r"[.!?…。|│\t]|\ {3}")
_MARK = re.compile(r"\ ?[!?]")
_LABEL = re.compile(r"(?:[^\W\d]\d{0,2}|[IVX]{1,4})[.)]|\d{1,2}\)")
# In moves: the longest run that is the subject of a sentence, and that a sentence tells.
_LONGEST_SUBJECT, _LONGEST_TOLD_RUN = 2, 5
# In words.
_LONGEST_LEAD_IN, _WORDS_BEFORE_A_RESIGNATION = 4, 6
_OPENINGS = (Fact.OPENS_LINE, Fact.OPENS_SENTENCE, Fact.AFTER_COLON, Fact.INDENTED)
_GOING_ON = (Fact.SUBJECT, Fact.RUNS_ON)


class Setting(NamedTuple):
    """The facts about a run, their sum, and a flag for each one that the rules often ask about."""

    facts: tuple[Fact, ...]
    prominence: float
    opens_line: bool
    closes_line: bool
    follows_move: bool
    is_bold: bool
    sentence_goes_on: bool
    ends_game: bool

    @classmethod
    def of(cls, facts: list[Fact]) -> "Setting":
        return cls(
            tuple(facts),
            prominence=weights.prominence(facts),
            opens_line=Fact.OPENS_LINE in facts,
            closes_line=Fact.CLOSES_LINE in facts,
            follows_move=Fact.AFTER_A_MOVE in facts,
            is_bold=Fact.BOLD in facts,
            sentence_goes_on=any(fact in facts for fact in _GOING_ON),
            ends_game=Fact.ENDS_GAME in facts,
        )

    def prominence_within(self) -> float:
        """The prominence of a later move of the run, which opens no line and no sentence."""
        return weights.prominence(fact for fact in self.facts if fact not in _OPENINGS)


def setting_of(page: Page, first: int, last: int, moves: int) -> Setting:
    """The setting of a run of so many `moves`, from `page.flow[first]` to `page.flow[last]`."""
    closing = _closing(page, last, moves)
    is_row = Fact.CLOSES_LINE in closing and not page.follows_full_stop(last + 1)
    opening = _opening(page, first, is_short_row=is_row and moves <= _LONGEST_SUBJECT)
    if opening == [Fact.AFTER_WORDS]:
        closing = _closing_after_words(page, first, last, closing)
    if Fact.OPENS_LINE not in opening and moves <= _LONGEST_TOLD_RUN:
        closing += _marks_and_mate(page, first, last)
    if page.is_bold(first):
        # Bold type is there so that the sentence may run on around the game's moves.
        closing = [Fact.BOLD, *(fact for fact in closing if fact not in _GOING_ON)]
    return Setting.of([*opening, *closing])


def _opening(page: Page, first: int, is_short_row: bool) -> list[Fact]:
    """What leads up to the run. A short row has a line to itself even below a full line."""
    if first == 0 or (page.follows_line_end(first) if is_short_row else page.starts_line(first)):
        return [Fact.OPENS_LINE, *([Fact.INDENTED] if page.is_indented(first) else [])]
    if page.flow[first - 1].kind == FEN or _lost_its_line_break(page, first):
        return [Fact.OPENS_LINE]
    return [_opening_within_line(page, first)]


def _lost_its_line_break(page: Page, index: int) -> bool:
    """Text that was copied from a web page has "a good move12. Nf3"."""
    before = page.flow[index - 1]
    touches_word = before.kind == WORD and not page.gap_before(index)
    return touches_word and not is_unspaced(before.form[-1])


def _opening_within_line(page: Page, first: int) -> Fact:
    before = page.flow[first - 1]
    gap = LEADING_DOTS.sub("", page.gap_before(first)[-80:])
    is_second_in_line = first == 1 or page.closes_line(first - 2)
    is_label = is_second_in_line and _LABEL.fullmatch(before.form + gap.strip())
    if is_label and not page.follows_line_end(first):
        return Fact.LABELLED
    if before.kind == MOVE and not page.breaks_run(first):
        return Fact.AFTER_A_MOVE
    if page.follows_colon(first):
        return Fact.AFTER_COLON
    ends_sentence = _SENTENCE_END.search(before.form[-1] + gap)
    return Fact.OPENS_SENTENCE if ends_sentence else Fact.AFTER_WORDS


def _closing(page: Page, last: int, moves: int) -> list[Fact]:
    """What follows the run."""
    ending = [Fact.ENDS_GAME] if _ends_game(page, last) else []
    if page.closes_line(last):
        return [Fact.CLOSES_LINE, *ending]
    if not page.word_follows(last) or (ending and not page.opens_common_words(last)):
        return ending
    return _closing_before_word(page, last, moves)


def _closing_before_word(page: Page, last: int, moves: int) -> list[Fact]:
    form, word, gap = page.flow[last].form, page.flow[last + 1].form, page.gap_before(last + 1)
    # "de" in "de Vries" is more likely a word than a capture.
    if not (form.isalpha() and form.islower()):
        if page.closes_line(last + 1) and not page.follows_full_stop(last + 2):
            # One word that ends a row, such as "best", is no sentence.
            return [Fact.CLOSES_LINE]
        if word[0].isupper() or not (gap or is_unspaced(word[0])):
            return []
    is_subject = moves <= _LONGEST_SUBJECT and not gap.startswith(("!,", "?,"))
    return [Fact.SUBJECT if is_subject else Fact.RUNS_ON]


def _closing_after_words(page: Page, first: int, last: int, closing: list[Fact]) -> list[Fact]:
    """Correct the `closing` of a run that stands within a sentence."""
    # In "After 5... Nxe4 White is better", the capital starts no new sentence.
    if not closing and _has_short_lead_in(page, first) and page.word_follows(last):
        return [Fact.RUNS_ON]
    # Any sentence may end at the end of a line, so that sets nothing apart.
    if page.follows_full_stop(last + 1):
        return [fact for fact in closing if fact != Fact.CLOSES_LINE]
    return closing


def _has_short_lead_in(page: Page, first: int) -> bool:
    for index in range(first - 1, max(0, first - _LONGEST_LEAD_IN), -1):
        if page.flow[index].kind != WORD:
            return False
        if page.starts_sentence(index):
            return True
    return False


def _marks_and_mate(page: Page, first: int, last: int) -> list[Fact]:
    """An author who tells the game within sentences gives its moves marks, or ends in mate."""
    is_marked = any(_MARK.match(page.gap_before(index + 1)) for index in range(first, last + 1))
    mates = page.flow[last].form.endswith("#")
    return [*([Fact.MARKED] if is_marked else []), *([Fact.MATES] if mates else [])]


def _ends_game(page: Page, last: int) -> bool:
    """Whether a result comes next, or a word for resigning within this or the next sentence."""
    following = page.flow[last + 1 : last + 1 + _WORDS_BEFORE_A_RESIGNATION]
    for distance, token in enumerate(following, 1):
        if token.kind != WORD:
            return token.kind == RESULT and distance == 1
        if distance > 1 and page.follows_full_stop(last + distance):
            break
        if page.is_resignation(last + distance):
            return True
    return False
