import cython

cdef int LINE_FEED, SPACE, DOT, ZERO, NINE, DOLLAR, OPENING_BRACKET
cdef bytes ENDS_SENTENCE, IS_SIGN_OR_GAP


@cython.locals(
    byte=cython.uchar, at=Py_ssize_t, end=Py_ssize_t, length=Py_ssize_t, starts_word=bint,
    output=bytearray,
)
cpdef bytes without_numbers(bytes text)


@cython.locals(at=Py_ssize_t, done=Py_ssize_t, gap=Py_ssize_t, parts=list)
cpdef bytes with_numbered_lines_replaced(bytes text, new_words)


@cython.locals(end=Py_ssize_t, digits_end=Py_ssize_t)
cdef Py_ssize_t end_of_number(bytes text, Py_ssize_t start) except -1

cpdef Py_ssize_t end_of_digits(bytes text, Py_ssize_t at) except -1
cpdef Py_ssize_t end_of_dots(bytes text, Py_ssize_t at) except -1
