"""Our own queen and lettering, so that a picture looks the same with any fonts, or none."""

# In a square of 100 by 100.
QUEEN = (
    "M29 70 19 35 35 53 35 27 45 50 50 22 55 50 65 27 65 53 81 35 71 70Z"
    "M28 74H72V78Q77 80 77 86H23Q23 80 28 78Z"
    + "".join(
        f"M{x - 4.5} {y}a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0Z"
        for x, y in ((18, 32), (34.5, 23), (50, 18), (65.5, 23), (82, 32))
    )
)

# Strokes in a box 6 wide: figures and ascenders from 0 to 10, small letters from 3.5.
_BOWL = "M3 3.5a2.8 3.25 0 1 0 0 6.5a2.8 3.25 0 1 0 0-6.5"
STROKES = {
    "0": "M3 0C-.7 0-.7 10 3 10S6.7 0 3 0",
    "1": "M1.2 2 3.6 0V10",
    "2": "M.4 2.2C1-1 6-.6 5.6 3 5.3 5 2 7.5.3 10H5.9",
    "3": "M.5 1.3C2.5-1.2 8 1.5 2.6 4.7 8.5 5.5 4.8 12.5.2 8.8",
    "4": "M4.5 10V0L0 7.2H6.2",
    "5": "M5.4 0H1.2L.7 4.6C7.5 1.8 7.5 13 .3 9",
    "6": "M5 .4C1.5-1 .2 3 .2 6.8a2.9 3.2 0 1 0 5.8 0a2.9 3 0 1 0-5.8 0",
    "7": "M.2 0H5.8L2.2 10",
    "8": "M3 4.6a2.4 2.3 0 1 1 .01 0a2.9 2.7 0 1 1-.02 0",
    "9": "M1 9.6C4.5 11 5.8 7 5.8 3.2a2.9 3.2 0 1 0-5.8 0a2.9 3 0 1 0 5.8 0",
    "a": _BOWL + "M5.8 3.5V10",
    "b": _BOWL + "M.2 0V10",
    "c": "M5.4 4.6A2.9 3.25 0 1 0 5.4 8.9",
    "d": _BOWL + "M5.8 0V10",
    "e": "M.3 6.7H5.8A2.8 3.25 0 1 0 5.2 8.8",
    "f": "M5.2.2Q2.5-.5 2.5 2.5V10M.8 3.7H5",
    "g": _BOWL + "M5.8 3.5V10.5C5.8 13.5 2 13.5.8 12.2",
    "h": "M.5 0V10M.5 6C1 2.7 5.5 2.7 5.5 6V10",
    "i": "M3 3.7V10M3 .7V.8",
    "j": "M3.8 3.7V11Q3.8 13.3 1.3 12.9M3.8.7V.8",
    "k": "M.8 0V10M5.2 3.6.8 7.5M2.6 6 5.6 10",
    "l": "M2.6 0V8.3Q2.6 10 4.2 10",
    "m": "M-.5 3.6V10M-.5 5.5C0 2.9 3 2.9 3 5.5V10M3 5.5C3.5 2.9 6.5 2.9 6.5 5.5V10",
    "n": "M.5 3.6V10M.5 6C1 2.7 5.5 2.7 5.5 6V10",
    "o": _BOWL,
    "p": _BOWL + "M.2 3.5V13",
    "q": _BOWL + "M5.8 3.5V13",
    "r": "M1.3 3.6V10M1.3 6.3Q2 3.3 5.2 3.6",
    "s": "M5.1 4.2C1.5 2.2-1.3 5.7 3 6.7S4.5 11.4.6 9.2",
    "t": "M2.4 1.2V8.2Q2.4 10.4 5 9.9M.6 3.7H5",
    "u": "M5.5 3.6V10M5.5 7.5C5 10.8.5 10.8.5 7.5V3.6",
    "v": "M.3 3.6 3 10 5.7 3.6",
    "w": "M-.8 3.6 1.1 10 3 4.5 4.9 10 6.8 3.6",
    "x": "M.5 3.6 5.5 10M5.5 3.6.5 10",
    "y": "M.3 3.6 3 10M5.7 3.6 2.2 12Q1.8 13 .6 13",
    "z": "M.6 3.6H5.4L.6 10H5.5",
}
ADVANCE = 8.4


def lettering(text: str, x: float, y: float, height: float, colour: str) -> str:
    """Figures and small letters, centred on a point."""
    scale = height / 10
    left = x - scale * (ADVANCE * (len(text) - 1) + 6) / 2
    strokes = "".join(
        f'<path transform="translate({ADVANCE * index:g})" d="{STROKES[letter]}"/>'
        for index, letter in enumerate(text)
    )
    return (
        f'<g transform="translate({left:.1f} {y - height / 2:.1f}) scale({scale:.3g})" fill="none" '
        f'stroke="{colour}" stroke-width="1.2" stroke-linecap="round" stroke-linejoin="round">'
        f"{strokes}</g>"
    )
