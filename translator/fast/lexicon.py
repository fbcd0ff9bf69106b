"""What each distinct word of movetext means to the kernel, such as "Sf3", "$14" or "1-0"."""

import re
from collections.abc import Callable

from translator.fast.kernel import words
from translator.fast.kernel.board import kind_of, square_of
from translator.fast.kernel.words import Word
from translator.fast.language_choice import has_confusable_letters
from translator.languages.language import Language
from translator.model.moves import EXACT, FILES, KING, PAWN, RANKS, WrittenMove
from translator.notation.folding import any_of, fold
from translator.notation.signs import SPACED_SIGNS, nag_of, standard_result
from translator.notation.syntax import DASH, HALF_POINT, standard_move

_RESULT = re.compile(rf"1{DASH}0|0{DASH}1|{HALF_POINT}{DASH}{HALF_POINT}|\*")
_NAG = re.compile(r"\$(?:0|[1-9]\d?|1\d\d|2[0-4]\d|25[0-5])")
_CASTLINGS = {
    **dict.fromkeys(("O-O", "0-0"), words.SHORT_CASTLING),
    **dict.fromkeys(("O-O-O", "0-0-0"), words.LONG_CASTLING),
}
_ANY = 8
_MOST_WORDS = 20_000

CoordinateReader = Callable[[str], WrittenMove | None]


class Lexicon(dict[bytes, Word]):
    """`coordinates` reads UCI or ICCF, for a job whose output does not depend on the spelling."""

    def __init__(self, language: Language, coordinates: CoordinateReader = lambda _: None) -> None:
        self._language = language
        self._coordinates = coordinates
        self._files = dict(zip(FILES, FILES, strict=True))
        self._files |= zip(language.files, FILES, strict=True)
        piece, file = any_of(language.main_pieces), any_of(self._files)
        long_move = rf"{piece}?{file}[1-8][-x]{file}[1-8](?:={piece})?"
        fide_move = rf"(?:{file}x)?{file}[18]{piece}|0-0(?:-0)?"
        self._standard = re.compile(
            rf"{standard_move(piece, file)}|(?:{long_move}|{fide_move})[+#]?"
        )
        self._parts = re.compile(
            rf"({piece})?({file})?([1-8])?([-x])?({file})([1-8])=?({piece})?([+#])?"
        )

    def __missing__(self, text: bytes) -> Word:
        if len(self) > _MOST_WORDS:
            self.clear()
        self[text] = word = self._word(text.decode("utf-8", "replace"))
        return word

    def _word(self, text: str) -> Word:
        if self._standard.fullmatch(text):
            castling = _CASTLINGS.get(text.rstrip("+#"))
            return Word(castling, text) if castling else _move_word(text, self.read(text))
        if move := self._coordinates(text):
            return _move_word(text, move._replace(piece=""))
        if text in ("--", "Z0"):
            return Word(words.NULL_MOVE, text)
        if text in SPACED_SIGNS or _NAG.fullmatch(text):
            word = Word(words.SIGN, text)
            word.nags = b"$%d" % (nag_of(text, False) or 0), b"$%d" % (nag_of(text, True) or 0)
        elif _RESULT.fullmatch(text):
            word = Word(words.RESULT, text)
            word.nags = (standard_result(fold(text)).encode(),) * 2
        else:
            word = Word(words.UNKNOWN)
        return word

    def read(self, text: str) -> WrittenMove | None:
        """The move that a word in standard spelling stands for, if there is no doubt of it."""
        plain = None if has_confusable_letters(self._language) else self._taken_apart(text)
        return plain or _only_reading(text, self._language)

    def _taken_apart(self, text: str) -> WrittenMove | None:
        """Ten times as fast as the grammar, which a short run then need not even load."""
        parts = self._parts.fullmatch(text)
        if parts is None:
            return None
        piece, from_file, from_rank, link, to_file, to_rank, promotion, check = parts.groups("")
        pieces, files = self._language.main_pieces, self._files
        return WrittenMove(
            pieces.get(piece, PAWN),
            files.get(from_file, ""),
            from_rank,
            files[to_file],
            to_rank,
            capture=link == "x",
            promotion=pieces.get(promotion, ""),
            check=check,
            dash=link == "-",
        )


def _move_word(text: str, move: WrittenMove | None) -> Word:
    if move is None or move.promotion == KING:
        return Word(words.UNKNOWN)
    word = Word(words.MOVE, text)
    word.piece, word.promotion = kind_of(move.piece), kind_of(move.promotion)
    word.from_file = FILES.index(move.from_file) if move.from_file else _ANY
    word.from_rank = RANKS.index(move.from_rank) if move.from_rank else _ANY
    word.target = square_of(move.target)
    return word


def _only_reading(text: str, language: Language) -> WrittenMove | None:
    """The move that the full path's grammar reads in `text`, if there is no doubt of it."""
    from translator.notation.algebraic_reader import read_algebraic

    moves = [reading.move for reading in read_algebraic(text, language) if reading.fit == EXACT]
    move = moves[0] if len(moves) == 1 else None
    return move if isinstance(move, WrittenMove) and move.is_complete and not move.drop else None
