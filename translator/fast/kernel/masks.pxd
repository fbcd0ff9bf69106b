import cython

from translator.fast.kernel.numbers cimport end_of_digits, end_of_dots

cdef int MASK, SPACE, DOT, ZERO, NINE, OPENING_BRACE, CLOSING_BRACE, LAST_ASCII
cdef int OPENING_BRACKET, CLOSING_BRACKET, FIRST_LETTER, CASTLING
cdef bytes ENDS_NO_MOVE


@cython.locals(byte=cython.uchar, length=Py_ssize_t, is_in_comment=bint, output=bytearray)
cpdef bytes with_comments_masked(bytes text)


@cython.locals(at=Py_ssize_t, length=Py_ssize_t, output=bytearray)
cpdef bytes with_plain_gaps_closed(bytes text)


@cython.locals(
    byte=cython.uchar, before=int, outside=Py_ssize_t, within=Py_ssize_t, depth=Py_ssize_t,
    lacks_move=bint, is_rank=bint, main_line=bytearray, variations=bytearray,
)
cpdef object with_variations_apart(bytes text)


@cython.locals(end=Py_ssize_t, digits_end=Py_ssize_t, dots_end=Py_ssize_t, follows_move=bint, is_plain=bint)
cdef Py_ssize_t end_of_plain_gap(bytes text, Py_ssize_t start) except -1

cdef bint is_before_word(bytes text, Py_ssize_t at) except -1
cdef int byte_at(bytes text, Py_ssize_t at) except -2
