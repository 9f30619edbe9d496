"""Chess names of squares: a1 is at the bottom left."""

from queenkit.board.squares import Square

FILES = "abcdefghijklmnopqrstuvwxyz"
LARGEST_NAMED = len(FILES)


def name_of(square: Square, n: int) -> str:
    return f"{FILES[square[1]]}{n - square[0]}"
