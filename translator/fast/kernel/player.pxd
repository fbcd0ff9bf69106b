import cython

from translator.fast.kernel.board cimport Board
from translator.fast.kernel.writers cimport Writer
from translator.fast.kernel.words cimport Word

cdef int MOVE, NULL_MOVE, SIGN, RESULT, SHORT_CASTLING, LONG_CASTLING, DECLINED
cdef int DEEPEST, LONGEST_WORD, LARGEST_NUMBER, LETTER, DIGIT, SPACE, DOT, MARK, OPEN, CLOSE, BRACE
cdef int END, ZERO, CLOSING_BRACE, LONGEST_CODED
cdef unsigned int TABLE_SIZE
cdef bytes CLASSES, END_OF_TEXT, NO_BREAK_SPACE
cdef dict MARKS


@cython.final
cdef class Player:
    cdef object lexicon
    cdef Writer writer
    cdef Board board
    cdef bytes text, classes
    cdef bytearray before
    cdef list known, outer
    cdef int ply, first_ply
    cdef bint has_variations, is_numbered, takes_signs
    cdef readonly int moves
    cdef readonly bytes result
    cdef readonly bint passes_in_main_line

    @cython.locals(at=Py_ssize_t, first=int, classes=bytes, spaced=bytes)
    cpdef run(self, bytes text, bytes position, int ply, bytes line_end)

    @cython.locals(first=int)
    cdef Py_ssize_t _read_bracket(self, Py_ssize_t start) except -2

    @cython.locals(at=Py_ssize_t, text=bytes)
    cdef Py_ssize_t _read_comment(self, Py_ssize_t start) except -2

    @cython.locals(end=Py_ssize_t, dots_end=Py_ssize_t, number=int, is_due=bint)
    cdef Py_ssize_t _read_digits(self, Py_ssize_t start) except -2

    @cython.locals(end=Py_ssize_t, code=cython.ulonglong, slot=Py_ssize_t, word=Word)
    cdef Py_ssize_t _read_word(self, Py_ssize_t start) except -2

    @cython.locals(end=Py_ssize_t, mark=int, move=int, board=Board, writer=Writer)
    cdef Py_ssize_t _read_move(self, Word word, Py_ssize_t start, Py_ssize_t word_end) except -2

    @cython.locals(board=Board)
    cdef int _find_special(self, Word word) except -2

    cdef Py_ssize_t _open_variation(self, Py_ssize_t start) except -2

    cdef Py_ssize_t _close_variation(self, Py_ssize_t start) except -2
