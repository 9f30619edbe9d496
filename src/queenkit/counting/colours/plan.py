"""The plan of a count by colour. Numba loads only once something is counted."""

from dataclasses import dataclass
from math import ceil
from random import Random

from queenkit.counting.colours.lines import MOST_LINES
from queenkit.counting.colours.numbering import costs_by_batch, numbering_of
from queenkit.counting.colours.tuning import tuning_for
from queenkit.counting.run.plan import Draw, Stop, stop_flag
from queenkit.errors import whole_number

SMALLEST, LARGEST = 4, 2 * MOST_LINES


@dataclass(frozen=True)
class ColourPlan:
    n: int

    name = "colours"

    def __post_init__(self) -> None:
        whole_number(self.n, "The size of a board that is counted by colour", SMALLEST, LARGEST)

    @property
    def batches(self) -> int:
        return len(numbering_of(self.n).sizes)

    @property
    def pieces(self) -> int:
        return int(numbering_of(self.n).sizes.sum())

    @property
    def memory(self) -> int:
        return tuning_for(self.n).memory

    def size(self, batch: int) -> int:
        return int(numbering_of(self.n).sizes[batch])

    def cost(self, batch: int) -> int:
        return int(costs_by_batch(self.n)[batch])

    def count(self, batch: int, stop: Stop) -> int:
        from queenkit.counting.colours.tiles import tiles_of

        tiles = tiles_of(numbering_of(self.n).batch(batch), tuning_for(self.n))
        return sum(tile.count(stop) for tile in tiles)

    def load(self) -> None:
        ColourPlan(8).count(0, stop_flag())

    def draw(self, seed: int, stop: Stop) -> Draw:
        from queenkit.counting.colours.sampling import estimated

        random = Random(seed)
        batch = self.random_batch(random)
        block, size = numbering_of(self.n).batch(batch), self.size(batch)
        subtotal, seconds, share = estimated(block, tuning_for(self.n), random, stop)
        scale = self.pieces / size
        return Draw(scale * subtotal, scale * seconds, ceil(share * size))

    def recheck(self, seed: int, stop: Stop) -> None:
        from queenkit.counting.colours.sampling import recheck

        random = Random(seed)
        block = numbering_of(self.n).batch(self.random_batch(random))
        recheck(block, tuning_for(self.n), random, stop)

    def random_batch(self, random: Random) -> int:
        """Each is drawn in proportion to its size."""
        ends = numbering_of(self.n).sizes.cumsum()
        return int(ends.searchsorted(random.randrange(ends[-1]), "right"))
