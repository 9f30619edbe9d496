"""What a program's output only repeats: its source, its input, or the answer that a test expects.

None of that is its answer. It is blanked, and every line keeps its number.
"""

import re

from queenkit.board import Board
from queenkit.notation.numbers import is_permutation, numbers_in
from queenkit.notation.tokens import TRACEBACK_FRAME

SOURCE = rf"{TRACEBACK_FRAME}|^.*+(?=\n[ |~]*+\^[~^ ]*+$)"
"""As Python quotes it, and as compilers do, above a caret."""
ERROR_MESSAGE = r"(?:(?<=Error: )|(?<=Exception: )).*+"
ACTUAL = r"\b(?:got|actual|but|found|output|results?|received|yours?|mine)\b"
EXPECTED = (
    r"(?i:(?:[0-9,]{1,30}+ (?:solutions )?(?=expected[ .]*+$))?\(?(?<!as )(?<!the )"
    r"\b(?:expected|known (?:answer|count|value))\b[a-z ]{0,30}+"
    r"(?::\s*?$(?:\n(?!.*[a-z]{3}).*+)++"  # a heading, with what stands below it
    r"|[ :=]*+[0-9]++(?:,[0-9]{3})*+(?![ ,]++[0-9])(?: solutions)?\)?"  # a count
    rf"|.*?(?={ACTUAL}|$)))"
)
QUOTED = re.compile(f"{SOURCE}|{ERROR_MESSAGE}|{EXPECTED}", re.MULTILINE)
GIVEN = re.compile(
    r"(?im)^ *+(?:input|given|initial)[a-z ]{0,20}+[:=] *+"
    r"(?:[\[(][-0-9_, ()\[\]]*[)\]]|[0-9, ]*+_[0-9_, ]*+)"
)


def without_echoes(text: str, puzzle: Board) -> str:
    def unless_an_answer(found: re.Match[str]) -> str:
        """With its input piped in, a program answers in the line of its prompt."""
        numbers = numbers_in(found[0])
        is_whole = len(numbers) == puzzle.n and is_permutation(numbers) and "-" not in found[0]
        return found[0] if is_whole or len(numbers) > puzzle.n else ""

    text = QUOTED.sub(lambda found: "\n" * found[0].count("\n"), text)
    return GIVEN.sub(unless_an_answer, text) if puzzle.queens else text
