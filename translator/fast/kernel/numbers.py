r"""The steps of reading a file back that look at every byte.

>>> without_numbers(b"1. e4! e5 $2 2.Nf3+ 2... Nc6")
b'e4e5Nf3Nc6'
>>> with_numbered_lines_replaced(b"\n1. Pawn to e4 {Best.}\n", {b"Pawn to e4 ": b"e4 "})
b'\n1. e4 {Best.}\n'
"""

from collections.abc import Mapping

LINE_FEED, SPACE, DOT, ZERO, NINE, DOLLAR, OPENING_BRACKET = b"\n .09$("
ENDS_SENTENCE = bytes(byte in b"{}()$\r\n" for byte in range(256))
IS_SIGN_OR_GAP = bytes(byte in b"!?+# \t\r\n" for byte in range(256))


def without_numbers(text: bytes) -> bytes:
    """Also without signs and white space, which a style may change as freely."""
    size = len(text)
    output = bytearray(size)
    at = length = 0
    starts_word = True
    while at < size:
        byte = text[at]
        if byte == DOLLAR:
            at = end_of_digits(text, at + 1)
        elif starts_word and (end := end_of_number(text, at)) > at:
            at = end
        else:
            if not IS_SIGN_OR_GAP[byte]:
                output[length] = byte
                length += 1
            starts_word = byte <= SPACE or byte == OPENING_BRACKET
            at += 1
    return bytes(output[:length])


def with_numbered_lines_replaced(text: bytes, new_words: Mapping[bytes, bytes]) -> bytes:
    """Replace the words after each number that begins a line."""
    parts = []
    size = len(text)
    at = done = 0
    while at < size - 1:
        at += 1
        if text[at - 1] != LINE_FEED:
            continue
        at += text[at] == OPENING_BRACKET
        gap = end_of_number(text, at)
        if at < gap < size and text[gap] == SPACE:
            at = gap + 1
            while at < size and not ENDS_SENTENCE[text[at]]:
                at += 1
            parts.append(text[done : gap + 1])
            parts.append(new_words[text[gap + 1 : at]])
            done = at
    parts.append(text[done:])
    return b"".join(parts)


def end_of_number(text: bytes, start: int) -> int:
    """Where the dots of a move number end, or `start` if none stands there."""
    digits_end = end_of_digits(text, start)
    end = end_of_dots(text, digits_end)
    return end if start < digits_end < end else start


def end_of_digits(text: bytes, at: int) -> int:
    while at < len(text) and ZERO <= text[at] <= NINE:
        at += 1
    return at


def end_of_dots(text: bytes, at: int) -> int:
    while at < len(text) and text[at] == DOT:
        at += 1
    return at
