"""The heap of a small Python, whose objects cannot move."""

from __future__ import annotations

import gc


def collect() -> None:
    """Call before making what lasts: made among garbage, it would leave the heap full of holes."""
    if hasattr(gc, "mem_free"):  # Only these Pythons have such a heap.
        gc.collect()
