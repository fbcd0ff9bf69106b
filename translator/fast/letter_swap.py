"""Prove that movetext in UTF-8 is in standard spelling, and swap its letters, all at once."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat

from translator.fast.shapes import is_clean
from translator.languages.language import Language
from translator.model.moves import FILES
from translator.notation import signs
from translator.notation.folding import any_of
from translator.writing.target import Target

RESULTS = {result.encode() for result in signs.RESULTS}
# Control bytes stand in for letters of several bytes while the letters are being exchanged.
STAND_INS = bytes([*range(1, 9), *range(14, 26), *range(28, 32)])

_SPACED_SIGN = re.compile(rb" %s(?=\s|\)|\Z)" % any_of(signs.SPACED_SIGNS).encode())
_SHAPE_CLASSES = {b"12345678": b"1", b" \t\r\n()": b"_", b".": b" ", b"!?": b"!"}
_OWN_SHAPES = b"09x=+#@O-$"
_BETWEEN_TEXTS = b"\0"
_ENDING_BYTES = 32
_NOT_STAND_INS = bytes(set(range(256)).difference(STAND_INS))


def with_standard_castling(moves: bytes) -> bytes:
    if b"0-0" not in moves:
        return moves
    return moves.replace(b"0-0-0", b"O-O-O").replace(b"0-0", b"O-O")


def may_end_in_forfeit(moves: bytes) -> bool:
    """A closing 0-0 may be castling, or the result of a double forfeit."""
    return moves.rstrip().endswith(b"0-0")


def in_standard_spelling(moves: bytes) -> bytes:
    """Text without comments, with the castling and the draw of club files as PGN spells them."""
    return with_standard_castling(moves).replace("½-½".encode(), b"1/2-1/2")


def without_signs(moves: bytes) -> bytes:
    """Text in standard spelling, without what is copied as it is and has no shape of its own."""
    return _SPACED_SIGN.sub(b"", moves.replace("\u00a0".encode(), b" ").replace(b"Z0", b"--"))


def without_result(moves: bytes) -> bytes:
    ending = moves[-_ENDING_BYTES:].rsplit(None, 1)
    return moves[: moves.rindex(ending[1])] if len(ending) == 2 and ending[1] in RESULTS else moves


def _replaced(text: bytes, pairs: Iterable[tuple[bytes, bytes]]) -> bytes:
    for old, new in pairs:
        if old[-1] in text:
            text = text.replace(old, new)
    return text


def _swaps(source: Language, target: Target) -> dict[str, tuple[str, str]]:
    """For each piece letter and file letter of the source: its shape, and what it becomes."""
    language, black = target.language, target.figurines == "black"
    swaps = {old: ("K", language.letter(piece, black)) for old, piece in source.main_pieces.items()}
    for files in (FILES, source.files):
        swaps |= {old: ("a", new) for old, new in zip(files, language.files, strict=True)}
    return swaps


def _shapes_without_letters() -> bytearray:
    """The shape of each byte. One that clean movetext never holds has the shape ~."""
    shapes = bytearray(byte if byte in _OWN_SHAPES else ord("~") for byte in range(256))
    for characters, shape_class in _SHAPE_CLASSES.items():
        for character in characters:
            shapes[character] = shape_class[0]
    return shapes


class LetterSwap:
    """Exchanges the letters of one language for another's, all in one pass."""

    def __init__(self, source: Language, target: Target) -> None:
        self.source = source
        self.target = target
        # A file keeps to its habits, so the proof that fitted the last game is tried first.
        self._expects_club_spelling = False
        swaps = _swaps(source, target)
        # A table for `bytes.translate` maps single bytes. So a letter of several bytes is narrowed
        # to a stand-in first, or widened from one afterwards.
        self._narrow: list[tuple[bytes, bytes]] = []
        self._widen: list[tuple[bytes, bytes]] = []
        shapes, table = _shapes_without_letters(), bytearray(range(256))
        stand_ins = (bytes([byte]) for byte in STAND_INS)
        for letter in sorted(swaps, key=len, reverse=True):
            shape, new_letter = swaps[letter]
            old, new = self._single_bytes(letter.encode(), new_letter.encode(), stand_ins)
            shapes[old], table[old] = ord(shape), new
        if "O" in swaps:
            # O is the Estonian bishop, and castling has to be kept out of its way.
            stand_in = next(stand_ins)
            self._narrow += [(text, text.replace(b"O", stand_in)) for text in (b"O-O-O", b"O-O")]
            shapes[stand_in[0]] = table[stand_in[0]] = ord("O")
        self.shapes, self._table = bytes(shapes), bytes(table)

    def _single_bytes(self, old: bytes, new: bytes, stand_ins: Iterator[bytes]) -> tuple[int, int]:
        stand_in = next(stand_ins) if len(old + new) > 2 else b""
        if len(old) > 1:
            self._narrow.append((old, stand_in))
            old = stand_in
        if len(new) > 1:
            self._widen.append((stand_in, new))
            new = stand_in
        return old[0], new[0]

    def _narrowed(self, text: bytes) -> bytes:
        return _replaced(text, self._narrow)

    def to_prove(self, text: bytes) -> bytes:
        """`text` with one byte for each letter, or "~" if it holds a stand-in of its own."""
        if (self._narrow or self._widen) and text.translate(None, _NOT_STAND_INS):
            return b"~"
        return self._narrowed(text)

    def restored(self, text: bytes) -> bytes:
        """The opposite of `to_prove`."""
        return _replaced(text, ((stand_in, letter) for letter, stand_in in self._narrow))

    def translate(self, moves: bytes) -> bytes | None:
        """The new letters for text without comments, or None if its spelling is not ordinary."""
        if not self._expects_club_spelling and self.is_clean(moves):
            return self.apply(moves)
        standard = in_standard_spelling(moves)
        self._expects_club_spelling = standard != moves
        if not self.is_clean(without_signs(standard)) or may_end_in_forfeit(moves):
            return None
        return self.apply(moves if self.target.style.keeps_spelling else standard)

    def translate_games(self, bodies: list[bytes]) -> Iterable[bytes] | None:
        """`translate` for many games at once. Each has to end in a result."""
        text = _BETWEEN_TEXTS.join(bodies)
        if self._narrow and text.translate(None, _NOT_STAND_INS):
            return None
        narrowed = self._narrowed(text)
        games = narrowed.split(_BETWEEN_TEXTS) if self._narrow else bodies
        if self._expects_club_spelling or not self._are_clean(games, bytes):
            standard = in_standard_spelling(text)
            self._expects_club_spelling = standard != text
            standard = self._narrowed(standard)
            if not self._are_clean(standard.split(_BETWEEN_TEXTS), without_signs):
                return None
            narrowed = narrowed if self.target.style.keeps_spelling else standard
        translated = self._swapped(narrowed).split(_BETWEEN_TEXTS)
        return translated if len(translated) == len(bodies) else None

    def _are_clean(self, games: list[bytes], prepare: Callable[[bytes], bytes]) -> bool:
        parts = list(chain.from_iterable(map(bytes.rsplit, games, repeat(None), repeat(1))))
        if len(parts) != 2 * len(games) or not RESULTS.issuperset(parts[1::2]):
            return False
        # The dot ends a game's last word.
        return is_clean(prepare(b" .".join([*parts[::2], b""])), self.shapes)

    def is_clean(self, moves: bytes) -> bool:
        """Whether text without comments is nothing but standard moves, numbers and marks."""
        return is_clean(self.to_prove(without_result(moves)), self.shapes)

    def apply_to_each(self, texts: list[bytes]) -> Iterable[bytes]:
        if not (self._narrow or self._widen):
            return map(bytes.translate, texts, repeat(self._table))
        applied = self.apply(_BETWEEN_TEXTS.join(texts)).split(_BETWEEN_TEXTS)
        return applied if len(applied) == len(texts) else map(self.apply, texts)

    def apply(self, text: bytes) -> bytes:
        return self._swapped(self._narrowed(text))

    def _swapped(self, narrowed: bytes) -> bytes:
        return _replaced(narrowed.translate(self._table), self._widen)
