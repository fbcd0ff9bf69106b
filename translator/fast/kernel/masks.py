"""The steps of `--drop` that look at every byte."""

from translator.fast.kernel.numbers import end_of_digits, end_of_dots

# MASK is the NOTE_MASK of `notation/dropping.py`.
MASK, SPACE, DOT, ZERO, NINE, OPENING_BRACE, CLOSING_BRACE, LAST_ASCII = b"\0 .09{}\x7f"
OPENING_BRACKET, CLOSING_BRACKET, FIRST_LETTER, CASTLING = b"()AO"
ENDS_NO_MOVE = b"()[]}."


def with_comments_masked(text: bytes) -> bytes:
    """A comment that is never closed leaves its opening brace, as does one that holds another."""
    output = bytearray(len(text))
    length = 0
    is_in_comment = False
    for byte in text:
        if not is_in_comment:
            output[length] = byte
            length += 1
            is_in_comment = byte == OPENING_BRACE
        elif byte == CLOSING_BRACE:
            output[length - 1] = MASK
            is_in_comment = False
        elif byte == OPENING_BRACE:
            break
    return bytes(output[:length])


def with_variations_apart(text: bytes) -> tuple[bytes, bytes] | None:
    """The text with its variations masked, and those variations.

    None if brackets have no partner, or hold a remark or a result and no move.
    """
    main_line, variations = bytearray(len(text)), bytearray(len(text))
    outside = within = depth = before = 0
    lacks_move = False
    for byte in text:
        if byte == OPENING_BRACKET:
            depth += 1
            lacks_move = True
        if depth:
            variations[within] = byte
            within += 1
        if byte == CLOSING_BRACKET:
            if lacks_move or depth == 0:
                return None
            depth -= 1
            byte = MASK
        elif lacks_move:
            is_rank = ZERO < byte < NINE and before >= FIRST_LETTER and before != OPENING_BRACE
            lacks_move = not (is_rank or byte == CASTLING)
            before = byte
        if depth == 0:
            main_line[outside] = byte
            outside += 1
    return None if depth else (bytes(main_line[:outside]), bytes(variations[:within]))


def with_plain_gaps_closed(text: bytes) -> bytes:
    """Take out the masks that follow a move, with single spaces around them. Others stay."""
    size = len(text)
    output = bytearray(size)
    at = length = 0
    while at < size:
        if text[at] == SPACE and at > 0 and byte_at(text, at + 1) == MASK:
            at = end_of_plain_gap(text, at)
        output[length] = text[at]
        at += 1
        length += 1
    return bytes(output[:length])


def end_of_plain_gap(text: bytes, start: int) -> int:
    """The space before the next word that stays, or `start` if the gap is not a plain one."""
    end = start
    while byte_at(text, end) == SPACE and byte_at(text, end + 1) == MASK:
        end += 2
    follows_move = text[start - 1] > SPACE and text[start - 1] not in ENDS_NO_MOVE
    if not (follows_move and is_before_word(text, end)):
        return start
    digits_end = end_of_digits(text, end + 1)
    if digits_end == end + 1:
        return end
    dots_end = end_of_dots(text, digits_end)
    if dots_end == digits_end + 3 and is_before_word(text, dots_end):
        return dots_end
    # Black's number has other spellings too: "1 ...", "1. ..." and "1…".
    following = byte_at(text, dots_end + is_before_word(text, dots_end))
    is_plain = dots_end <= digits_end + 1 and following != DOT and following <= LAST_ASCII
    return end if is_plain else start


def is_before_word(text: bytes, at: int) -> bool:
    return byte_at(text, at) == SPACE and byte_at(text, at + 1) > SPACE


def byte_at(text: bytes, at: int) -> int:
    return text[at] if at < len(text) else -1
