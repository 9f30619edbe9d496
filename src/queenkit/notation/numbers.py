"""Whole numbers out of text: a list for a few, and an array for millions."""

import re
from typing import Any

from queenkit.notation.reading import fault

LONG_TEXT = 20_000
MOST_DIGITS = 9
DIGITS_ONLY = bytes(byte if chr(byte) in "0123456789" else 32 for byte in range(256))


def numbers_in(text: str, line: int) -> Any:
    """Every run of digits."""
    if len(text) < LONG_TEXT:
        return [number(digits, line) for digits in re.findall("[0-9]+", text)]

    import numpy as np

    numbers = np.fromstring(
        text.encode("ascii", "replace").translate(DIGITS_ONLY), np.int64, sep=" "
    )
    if len(numbers):
        number(str(numbers.max()), line)
    return numbers


def number(digits: str, line: int) -> int:
    if len(digits.lstrip("0")) > MOST_DIGITS:
        raise fault(line, f"{digits[:20]} is off any board that queenkit takes")
    return int(digits.lstrip("0") or 0)


def extremes(numbers: Any) -> tuple[int, int]:
    """The least and the greatest."""
    if isinstance(numbers, list):
        return min(numbers), max(numbers)
    return int(numbers.min()), int(numbers.max())
