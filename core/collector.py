"""Keeping Python's collector of cycles from walking the same live objects again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

_SELDOM = 200_000  # new containers between two collections; Python's own figure is 2,000


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """For work that makes many objects and few cycles, such as starting up or reading a file."""
    before = gc.get_threshold()
    gc.set_threshold(_SELDOM)
    try:
        yield
    finally:
        if before[0] != _SELDOM:  # another thread's work began earlier, and puts it back
            gc.set_threshold(*before)


@cache
def keep_for_good(stage: str) -> None:
    """Never look at what exists now again; once for each stage of starting up.

    A full collection holds every thread, and takes 150 ms over the window's modules alone.
    """
    gc.freeze()
