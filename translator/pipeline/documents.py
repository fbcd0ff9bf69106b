"""Read the passages of a document as one text, and take what comes of it back to the source.

passages → one text → sections → games → edits and problems → the passages that they lie in
"""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby
from typing import cast

from translator.formats.articles import passages_of
from translator.formats.illustrations import Illustrations
from translator.formats.kinds import FORMATS
from translator.formats.passages import (
    ASIDE,
    BOLD,
    CHESS_FONT,
    CODE,
    FIXED,
    FOOTNOTE,
    ITALIC,
    Passage,
)
from translator.formats.spans import Syntax
from translator.model.diagnostics import NOTE, WARNING, Diagnostic, Place, Problem, locate, quote
from translator.model.edits import Edit, edited
from translator.model.errors import InputError
from translator.model.evidence import NOTHING_SHOWN, Shown
from translator.model.messages import Message
from translator.model.results import Result
from translator.model.sections import Section, Span
from translator.notation.syntax import SQUARE
from translator.pipeline.full_path import read_in_order
from translator.pipeline.plan import Plan, Task
from translator.pipeline.texts import Text
from translator.pipeline.ties import settled
from translator.reading.reader import read_moves
from translator.streams.splitter import split_games

_FIRST_MOVE = re.compile(rf"(?m)^1\. ?\S?{SQUARE}")


def process_document(text: Text, plan: Plan) -> Iterator[Result | Diagnostic]:
    """The output of an article is its new source. That of a PDF or a Word file is the text that
    its reader sees, and `text.package` keeps the edits for a file that can take them.
    """
    syntax = Syntax() if text.passages else FORMATS[text.kind].load()
    left_out = Illustrations(text.kind if plan.layout.is_page else "")
    if text.package and plan.layout.is_page:
        deque(left_out.counting(text.package.stored_chunks()), maxlen=0)
    if text.passages:
        passages = text.passages()
    else:
        passages = passages_of(left_out.counting(text.chunks), syntax, Place(text.name))
    is_ascii = True
    if plan.keeps_layout or plan.task == Task.DETECT:
        plan = plan.for_running_text()
    for event in DocumentReader(plan, text.name).process(passages):
        if not isinstance(event, Rewritten):
            yield event
        elif text.passages and plan.keeps_layout:
            if text.package:
                text.package.edits += event.source_edits()
            yield Result([event.passage.lines(event.edits).encode()])
        elif plan.keeps_layout:
            is_ascii = is_ascii and all(new.isascii() for _, _, new in event.edits)
            source = event.passage.source or ""
            edits = (syntax.stored(source, edit) for edit in event.source_edits())
            yield Result([edited(source, edits).encode("utf-8", "surrogateescape")])
    if syntax.prefers_ascii and not is_ascii:
        message = "the new letters are not ASCII; check the preamble's input encoding and fonts"
        yield Diagnostic(NOTE, "tex-engine", message, text.name)
    if lack := left_out.message():
        yield Diagnostic(NOTE, "left-out", lack, text.name)


@dataclass(eq=False)
class Rewritten:
    """A passage, where it starts in the whole text, and the changes to its own text."""

    passage: Passage
    offset: int
    edits: list[Edit] = field(default_factory=list)

    @property
    def end(self) -> int:
        return self.offset + len(self.passage.text)

    def source_edits(self) -> Iterator[Edit]:
        return (stored for edit in self.edits for stored in self.passage.source_edits(edit))


class DocumentReader:
    """Takes one document. A passage is held until all its games have been read."""

    def __init__(self, plan: Plan, name: str = "") -> None:
        self._plan = plan
        self._name = name
        self._held: deque[Rewritten] = deque()
        self._remarks: list[Diagnostic] = []
        self._size = 0

    def process(
        self, passages: Iterable[Passage], shown: Shown = NOTHING_SHOWN
    ) -> Iterator[Result | Diagnostic | Rewritten]:
        """The results of its games and, if it is being translated, each passage with its edits."""
        plan, number = self._plan, 1
        results = read_in_order(self._sections(passages), plan)
        for result in settled(results, plan, shown):
            assert result.origin is not None
            section, problems, *_ = result.origin
            yield from self._located(problems, section.offset, number * (not plan.keeps_layout))
            if plan.keeps_layout:
                self._share_out(cast(list[Edit], result.value), section.offset)
            number += result.games
            yield from self._remarks
            self._remarks.clear()
            yield result
            yield from self._done(section.offset + len(section.text))
        yield from self._remarks
        yield from self._done(self._size)

    def _sections(self, passages: Iterable[Passage]) -> Iterator[Section]:
        offset = 0
        for raw in split_games(self._texts(passages), Place(self._name)):
            section = raw.section()
            end = offset + len(section.text)
            bold, italic = (list(self._spans(own, offset, end)) for own in (BOLD, ITALIC))
            edges = tuple(chain.from_iterable(_type_of_the_game(bold, italic, section.text)))
            notes = tuple(self._spans(FOOTNOTE | ASIDE, offset, end))
            yield section._replace(offset=offset, bold=edges, notes=notes)
            offset = end

    def _texts(self, passages: Iterable[Passage]) -> Iterator[bytes]:
        try:
            yield from map(self._hold, passages)
        except InputError as error:
            # The splitter would add a line of the text that it sees, which the file does not have.
            raise error.at(Place(self._name, 0, 0)) from None

    def _hold(self, passage: Passage) -> bytes:
        """Keep what the job reads of a passage, and return that text."""
        self._remarks += locate(passage.problems, passage.source or passage.text, passage.place)
        if not self._plan.keeps_layout:
            passage = passage.without(ASIDE)
        elif self._plan.options.in_code:
            passage = passage.without(FIXED)
        else:
            self._remarks += passage.located(self._moves_in_code(passage))
            passage = passage.without(FIXED | CODE)
        self._held.append(Rewritten(passage, self._size))
        self._size += len(passage.text)
        return passage.text.encode("utf-8", "surrogateescape")

    def _moves_in_code(self, passage: Passage) -> Iterator[Problem]:
        """A note on the first."""
        for start, end in passage.spans(CODE):
            code = passage.text[start:end]
            for mention in read_moves(code, source=self._plan.source).mentions:
                if mention.letters and mention.readings:
                    _, first, last, _ = mention.token
                    message = Message(
                        "{move} is in code, so it stays; --in-code translates such moves",
                        move=quote(code[first:last]),
                    )
                    yield Problem(start + first, start + last, "moves-in-code", message, NOTE)
                    return

    def _spans(self, flags: int, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The stretches with these flags in a span of the whole text, counted from its start."""
        for held in self._held:
            if held.offset < end and start < held.end:
                spans, shift = held.passage.spans(flags), held.offset - start
                for first, last in spans[bisect_right(spans, -shift, key=lambda span: span[1]) :]:
                    if first + shift >= end - start:
                        break
                    yield max(first + shift, 0), min(last + shift, end - start)

    def _holder(self, offset: int) -> Rewritten:
        return self._held[
            max(0, bisect_right(self._held, offset, key=lambda held: held.offset) - 1)
        ]

    def _located(self, problems: Iterable[Problem], offset: int, game: int) -> Iterator[Diagnostic]:
        for held, own in groupby(sorted(problems), lambda each: self._holder(offset + each.start)):
            yield from held.passage.located(
                (each.moved(offset - held.offset) for each in own), game
            )

    def _share_out(self, edits: list[Edit], offset: int) -> None:
        for start, end, new in edits:
            held = self._holder(offset + start - (start == end))
            start, end = start + offset - held.offset, end + offset - held.offset
            is_figurine = "♔" <= new <= "♟"
            if is_figurine or not any(
                each.flags & CHESS_FONT for each in held.passage.within(start, end)
            ):
                held.edits.append((start, end, new))
            else:
                self._remarks += held.passage.located([_font_warning(held.passage, start, end)])

    def _done(self, end: int) -> Iterator[Rewritten]:
        while self._held and self._held[0].end <= end:
            yield self._held.popleft()


def _type_of_the_game(bold: list[Span], italic: list[Span], text: str) -> list[Span]:
    """Italics are mostly for variations, but some authors set the game itself in them."""
    if italic and (first := _FIRST_MOVE.search(text)):
        for spans in (bold, italic):
            if any(start <= first.start() < end for start, end in spans):
                return spans
    return bold


def _font_warning(passage: Passage, start: int, end: int) -> Problem:
    message = Message(
        "{move} is set in a chess font, where another letter would draw another sign, "
        "so such letters stay; give them the text's font to translate them",
        move=quote(passage.text[start:end]),
    )
    return Problem(start, end, "chess-font", message, WARNING)
