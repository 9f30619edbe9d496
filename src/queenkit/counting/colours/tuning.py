"""The settings that change the time and the memory of a count, and never its result."""

from typing import NamedTuple


class Tuning(NamedTuple):
    arena_words: int
    """For the lists. Where they do not fit, the first lattice's placements are taken in shares."""
    table_cells: int
    """For each colour's table, which bounds a tile. Larger tiles share more of their listing."""
    cover_steps: int
    """Of search for each cover. It gains about a fifth, and takes about a hundredth of a batch."""
    full: int = 0xFFFF
    """A count this high may have overflowed, so it too is taken in shares."""
    regroups: bool = True
    """Whether covers make as many of their groups small as they can. Tiny counts lose by it."""
    step: int = 16
    """Placements to read at a time, if the processor can: 8, 16 or 32. Long lists want more."""

    @property
    def memory(self) -> int:
        """The most bytes that a thread takes, with an allowance for the small arrays."""
        return 8 * self.arena_words + 2 * 2 * self.table_cells + (8 << 20)


def tuning_for(n: int) -> Tuning:
    """A thread stays under 250 MB through n = 28, and under 1 GB at n = 30."""
    arena_words = 1 << (min(max(n - 2, 20), 24) if n < 29 else 26)
    table_cells = 1 << (22 if n < 24 else 24 if n < 29 else 26)
    cover_steps = 1 << min(max(n - 10, 0), 14)
    step = 8 if n < 20 else 16 if n < 26 else 32
    return Tuning(arena_words, table_cells, cover_steps, regroups=n > 18, step=step)
