"""A picture of one board, or a contact sheet of many."""

from collections.abc import Iterable, Mapping
from itertools import islice
from math import ceil, sqrt

from queenkit.board import Board, Square
from queenkit.errors import InputError, quoted
from queenkit.picture.drawing import DEFINITIONS, SIDE, drawn

MOST_BOARDS = 400
SHOWN_ALONE, SHOWN_IN_SHEET = 480, 260
WIDEST_PNG = 6000


def svg(boards: Board | Iterable[Board], *, heat: Mapping[Square, int] | None = None) -> str:
    """The boards as an SVG document. `heat` puts a number and a shade on squares, as in a hint."""
    return _document(_listed(boards), heat or {})[0]


def png(boards: Board | Iterable[Board], *, heat: Mapping[Square, int] | None = None) -> bytes:
    """The same picture as a PNG, large enough for a slide."""
    import resvg_py

    document, width = _document(_listed(boards), heat or {})
    pixels = min(3 * width, WIDEST_PNG)
    return bytes(resvg_py.svg_to_bytes(svg_string=document, width=pixels, skip_system_fonts=True))


def _listed(boards: Board | Iterable[Board]) -> list[Board]:
    listed = list(islice(boards, MOST_BOARDS + 1)) if isinstance(boards, Iterable) else [boards]
    if not listed or not all(isinstance(board, Board) for board in listed):
        raise InputError(f"A picture needs one or more boards, not {quoted(listed)}.")
    if len(listed) > MOST_BOARDS:
        raise InputError(
            f"A picture holds at most {MOST_BOARDS} boards: give fewer, or use --limit."
        )
    return listed


def _document(boards: list[Board], heat: Mapping[Square, int]) -> tuple[str, int]:
    """The SVG, and how many pixels wide it shows."""
    down = max(1, round(sqrt(len(boards) * 0.7)))
    across = ceil(len(boards) / down)
    down, shown = ceil(len(boards) / across), SHOWN_IN_SHEET if boards[1:] else SHOWN_ALONE
    n, queens = boards[0].n, len(boards[0].queens)
    title = f"{len(boards)} boards" if boards[1:] else f"A {n}×{n} board with {queens} queens"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across * shown}" height="{down * shown}" '
        f'viewBox="0 0 {across * SIDE} {down * SIDE}" role="img">',
        f"<title>{title}</title><defs>{DEFINITIONS}</defs>",
        '<rect width="100%" height="100%" fill="#fff"/>',
    ]
    for index, board in enumerate(boards):
        row, column = divmod(index, across)
        moved = f'<g transform="translate({column * SIDE} {row * SIDE})">'
        parts.append(f"{moved}{''.join(drawn(board, heat))}</g>")
    return "\n".join([*parts, "</svg>\n"]), across * shown
