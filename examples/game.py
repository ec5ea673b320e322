"""Draws through the C interface with ctypes. The draws are those of game.cpp.

    python3 examples/game.py [PATH/liboddsmith_c.so.1]
"""

import ctypes
import sys
import weakref
from ctypes import POINTER, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint32, c_uint64, c_void_p

lib = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "liboddsmith_c.so.1")


def declare(name: str, result: type | None, *arguments: type) -> None:
    """ctypes takes every value for an int unless it is told otherwise."""
    function = getattr(lib, name)
    function.restype, function.argtypes = result, arguments


declare("oddsmith_error", c_char_p)
declare("oddsmith_xoshiro256ss", c_void_p, c_uint64)
declare("oddsmith_weighted", c_void_p, POINTER(c_double), c_size_t, c_double)
declare("oddsmith_bag", c_void_p, POINTER(c_uint32), c_size_t, c_int)
declare("oddsmith_prd", c_void_p, c_double)
declare("oddsmith_dice", c_void_p, c_char_p)
declare("oddsmith_draw_integers", c_int, c_void_p, c_void_p, POINTER(c_int64), c_size_t)
declare("oddsmith_save", c_int64, c_void_p, POINTER(c_void_p), c_size_t, c_char_p, c_size_t)
declare("oddsmith_restore", c_int, c_void_p, POINTER(c_void_p), c_size_t, c_char_p)
declare("oddsmith_free_generator", None, c_void_p)
declare("oddsmith_free_sampler", None, c_void_p)


def check(succeeded: bool) -> None:
    if not succeeded:
        raise ValueError(lib.oddsmith_error().decode(errors="replace"))


class Stream:
    """A sampler with a generator of its own."""

    def __init__(self, sampler: int | None, seed: int) -> None:
        check(sampler is not None)
        self._sampler = c_void_p(sampler)
        self._random = lib.oddsmith_xoshiro256ss(seed)
        weakref.finalize(self, lib.oddsmith_free_sampler, self._sampler)
        weakref.finalize(self, lib.oddsmith_free_generator, self._random)

    def draw(self, count: int) -> list[int]:
        draws = (c_int64 * count)()
        check(lib.oddsmith_draw_integers(self._sampler, self._random, draws, count) == 0)
        return list(draws)

    def save(self) -> bytes:
        size = lib.oddsmith_save(self._random, self._sampler, 1, None, 0)
        check(size > 0)
        text = ctypes.create_string_buffer(size)
        check(lib.oddsmith_save(self._random, self._sampler, 1, text, size) == size)
        return text.value

    def restore(self, text: bytes) -> None:
        check(lib.oddsmith_restore(self._random, self._sampler, 1, text) == 0)


def show(name: str, sampler: int | None) -> None:
    """Prints eight draws. After four the game is saved, played on, and loaded again."""
    stream = Stream(sampler, seed=1)
    first = stream.draw(4)
    saved = stream.save()
    stream.draw(1)
    stream.restore(saved)
    print(f"{name}:", *first, *stream.draw(4))


show("weighted", lib.oddsmith_weighted((c_double * 3)(70, 25, 5), 3, 2))
show("bag", lib.oddsmith_bag((c_uint32 * 2)(5, 5), 2, False))
show("prd", lib.oddsmith_prd(0.25))
show("dice", lib.oddsmith_dice(b"4d6kh3-d4+1"))
