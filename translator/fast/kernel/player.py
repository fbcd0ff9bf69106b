"""Scan one game's movetext and play it, variations included, telling a writer of each token.

It declines a game at the first thing that is not plainly right: an unknown word, an illegal or
ambiguous move, a number that is not due, a bracket that is not closed.
"""

from collections.abc import Mapping

from translator.fast.kernel import words
from translator.fast.kernel.board import Board
from translator.fast.kernel.words import Word
from translator.fast.kernel.writers import Writer

MOVE, NULL_MOVE, SIGN, RESULT = words.MOVE, words.NULL_MOVE, words.SIGN, words.RESULT
SHORT_CASTLING, LONG_CASTLING = words.SHORT_CASTLING, words.LONG_CASTLING
DECLINED = -1
# Deeper variations and longer words are left to the full path, which has the limits.
DEEPEST, LONGEST_WORD, LARGEST_NUMBER = 1000, 16, 9999
# A word of so many bytes fits one machine number. The table of such words has a prime size.
LONGEST_CODED, TABLE_SIZE = 7, 32749

# The classes of bytes. A word ends at any but the first two.
LETTER, DIGIT, SPACE, DOT, MARK, OPEN, CLOSE, BRACE, END = 0, 1, 2, 3, 4, 5, 6, 7, 8
_MEMBERS = (b"", b"0123456789", b" \t\r\n", b".", b"!?", b"(", b")", b"{")
_CLASS_OF = {byte: number for number, members in enumerate(_MEMBERS) for byte in members}
CLASSES = bytes(_CLASS_OF.get(byte, LETTER) for byte in range(256))
END_OF_TEXT = bytes([END])
NO_BREAK_SPACE = "\u00a0".encode()
ZERO, CLOSING_BRACE = b"0}"
MARKS = {b"!": 1, b"?": 2, b"!!": 3, b"??": 4, b"!?": 5, b"?!": 6}


class Player:
    """After `run` has accepted a game, the attributes from `moves` on describe it."""

    def __init__(self, lexicon: Mapping[bytes, Word], writer: Writer) -> None:
        self.lexicon = lexicon
        self.known = [Word(words.UNKNOWN)] * TABLE_SIZE
        self.writer = writer
        self.text = b""
        # The class of each byte of `text`, and then END.
        self.classes = END_OF_TEXT
        self.board = Board()
        # The half-move that is due, counted from 0, and the one at which the open line began.
        self.ply = self.first_ply = 0
        # The position before the last move, if the text has variations that may need it.
        self.before = bytearray()
        self.has_variations = False
        # For each open variation, what to go back to at its end.
        self.outer: list[tuple[bytearray, bytearray, int, int]] = []
        # Whether a number waits for its move, and whether a sign would still belong to the last.
        self.is_numbered = self.takes_signs = False
        self.moves = 0
        self.result = b""
        self.passes_in_main_line = False

    def run(self, text: bytes, position: bytes, ply: int, line_end: bytes) -> bytes | None:
        """The writer's output, or None if the game is declined."""
        self.text = text
        spaced = text.replace(NO_BREAK_SPACE, b"  ") if NO_BREAK_SPACE[0] in text else text
        self.classes = classes = spaced.translate(CLASSES) + END_OF_TEXT
        self.board.set_up(position)
        self.ply = self.first_ply = ply
        self.has_variations = OPEN in classes
        self.outer = []
        self.is_numbered = self.takes_signs = self.passes_in_main_line = False
        self.moves = 0
        self.result = b""
        self.writer.begin(text, line_end)
        at = 0
        while (first := classes[at]) != END:
            if first == SPACE:
                at += 1
                continue
            if self.result:
                return None
            if first == LETTER:
                at = self._read_word(at)
            else:
                at = self._read_digits(at) if first == DIGIT else self._read_bracket(at)
            if at == DECLINED:
                return None
        if self.outer or self.is_numbered or self.moves == 0:
            return None
        return self.writer.finish()

    def result_by_mate(self) -> bytes:
        if not self.board.is_mate():
            return b""
        return b"1-0" if self.board.is_blacks_turn() else b"0-1"

    # Each of the reading methods returns where its token ends, or DECLINED.

    def _read_bracket(self, start: int) -> int:
        first = self.classes[start]
        if self.is_numbered:
            return DECLINED
        self.takes_signs = False
        if first == BRACE:
            return self._read_comment(start)
        if first == OPEN:
            return self._open_variation(start)
        return self._close_variation(start) if first == CLOSE else DECLINED

    def _read_comment(self, start: int) -> int:
        text = self.text
        # Compiled, this loop is over before a call of `find` has begun.
        for at in range(start, len(text)):
            if text[at] == CLOSING_BRACE:
                self.writer.comment(start, at + 1)
                return at + 1
        return DECLINED

    def _read_digits(self, start: int) -> int:
        """A move number, or a word such as 0-0."""
        text, classes = self.text, self.classes
        end = start
        number = 0
        while classes[end] == DIGIT and number <= LARGEST_NUMBER:
            number = 10 * number + text[end] - ZERO
            end += 1
        if classes[end] != DOT:
            return self._read_word(start)
        dots_end = end + (3 if self.ply & 1 else 1)
        while classes[end] == DOT:
            end += 1
        is_due = number == (self.ply >> 1) + 1 and end == dots_end
        if self.is_numbered or not is_due or number > LARGEST_NUMBER or text[start] == ZERO:
            return DECLINED
        self.is_numbered = True
        return end

    def _read_word(self, start: int) -> int:
        text, classes = self.text, self.classes
        end = start
        # Making bytes of a word and asking the lexicon takes longer than playing its move.
        code = 1
        while classes[end] <= DIGIT:
            if end - start == LONGEST_WORD:
                return DECLINED
            code = code << 8 | text[end]
            end += 1
        if end - start > LONGEST_CODED:
            word = self.lexicon[text[start:end]]
        else:
            slot = code % TABLE_SIZE
            word = self.known[slot]
            if word.code != code:
                word = self.known[slot] = self.lexicon[text[start:end]]
                word.code = code
        if MOVE <= word.kind <= NULL_MOVE:
            return self._read_move(word, start, end)
        if word.kind == SIGN and self.takes_signs and not self.is_numbered:
            self.writer.sign(word.nags[1 - (self.ply & 1)], start, end)
            return end
        if word.kind == RESULT and not (self.outer or self.is_numbered):
            self.result = word.nags[0]
            self.writer.result(self.result, start, end)
            return end
        return DECLINED

    def _read_move(self, word: Word, start: int, word_end: int) -> int:
        end = word_end
        while self.classes[end] == MARK:
            end += 1
        mark = MARKS.get(self.text[word_end:end], DECLINED) if end > word_end else 0
        board = self.board
        if word.kind == MOVE:
            move = board.find(
                word.piece, word.from_file, word.from_rank, word.target, word.promotion
            )
        else:
            move = self._find_special(word)
        # A list whose first move has no number gets none when it is written one move a line.
        if mark == DECLINED or move < 0 or not (self.moves or self.is_numbered):
            return DECLINED
        if self.has_variations:
            self.before[:] = board.cells
        board.play(move)
        writer = self.writer
        if writer.writes:
            writer.move(word, board.with_check(move), mark, self.ply, start, end)
        self.ply += 1
        self.moves += 1
        self.is_numbered = False
        self.takes_signs = True
        return end

    def _find_special(self, word: Word) -> int:
        board = self.board
        if word.kind != NULL_MOVE:
            return board.find_castling(word.kind == SHORT_CASTLING)
        self.passes_in_main_line = self.passes_in_main_line or not self.outer
        return board.find_null_move()

    def _open_variation(self, start: int) -> int:
        if self.ply == self.first_ply or len(self.outer) == DEEPEST:
            return DECLINED
        self.outer.append((self.board.cells, self.before, self.ply, self.first_ply))
        self.board.cells, self.before = self.before.copy(), self.before.copy()
        self.ply = self.first_ply = self.ply - 1
        self.writer.open_variation(start)
        return start + 1

    def _close_variation(self, start: int) -> int:
        if self.ply == self.first_ply or not self.outer:
            return DECLINED
        self.board.cells, self.before, self.ply, self.first_ply = self.outer.pop()
        self.writer.close_variation(start)
        return start + 1
