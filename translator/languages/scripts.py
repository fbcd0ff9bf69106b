"""Classes of characters for regular expressions, by their script and their case in Unicode."""

import re
from collections.abc import Callable
from itertools import groupby

# Kana, Han and Hangul, whose words touch each other, their particles, or the moves beside them.
UNSPACED = r"\u3005\u3041-\u9fff\uac00-\ud7a3"
RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
# Unicode's first blocks, up to Arabic, hold the alphabets that put spaces between words.
_ALPHABETS = range(0x41, 0x700)
_SHORTEST_ALPHABET = 8


def is_unspaced(text: str) -> bool:
    return not text.isascii() and re.search(f"[{UNSPACED}]", text) is not None


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and re.search(f"[{RIGHT_TO_LEFT}]", text) is not None


def _ranges(belongs: Callable[[str], bool], shortest: int = 1) -> str:
    runs = (list(run) for is_in, run in groupby(map(chr, _ALPHABETS), belongs) if is_in)
    return "".join(f"{run[0]}-{run[-1]}" for run in runs if len(run) >= shortest)


def _is_in_a_word(character: str) -> bool:
    """A letter, or an accent stored after one. The likes of µ and º are signs in chess texts."""
    return f"a{character}".isidentifier() and character != "_" and not "z" < character < "À"


LETTER = _ranges(_is_in_a_word)
# Where small letters and capitals alternate they are left out: each would lengthen every pattern.
SMALL_LETTER = _ranges(str.islower, _SHORTEST_ALPHABET)
CAPITAL_LETTER = _ranges(str.isupper, _SHORTEST_ALPHABET)
