"""Text to boards and back, with a file for each family of notations."""

from queenkit.notation.reader import parse, read

__all__ = ["parse", "read"]
