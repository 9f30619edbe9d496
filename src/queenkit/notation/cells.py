"""Split one row of a grid into its cells, whatever frames, separators and labels it has."""

import re
from dataclasses import dataclass
from itertools import pairwise

from queenkit.notation.reading import Options, Row

BLANK = " "
QUEENS = frozenset("Qq♛♕♚♔👑👸")
PLAIN_QUEENS = frozenset("1Oo")
"""These are queens unless the grid has a symbol that is more surely one."""
EMPTIES = frozenset("._-0 ·∙⋅□■○◯〇▢◻◼◽◾▫▪⬜⬛🔲🔳🟫🟨🟩🟦🟧░▒▓█☐")
BLOCKED = frozenset("#")
DOUBTFUL = frozenset("*xX+@×")
KNOWN = QUEENS | PLAIN_QUEENS | EMPTIES | BLOCKED | DOUBTFUL

RULE = re.compile(r"[\s|:+=~*#_<>/\\─-╿-]*")
ROW_LABEL = re.compile(r"\s*(?:row\s*)?(\d+|[a-z])\s*[:)]|\s*row\s*(\d+)\b", re.IGNORECASE)
WORD = re.compile(r"[A-Za-z][a-z]+\W?")
SPELLED = {"true": "1", "false": "0", "1.": "1", "0.": "0", "1.0": "1", "0.0": "0", "none": BLANK}


@dataclass
class Cells:
    """A row that may belong to a grid."""

    row: Row
    tokens: list[str]
    label: str = ""

    @property
    def symbols(self) -> str:
        """One character for each cell."""
        return "".join(self.tokens)


def tokens_of(text: str) -> list[str]:
    """The fields of a row. An empty one is BLANK."""
    if "|" in text:
        before, *fields, after = text.split("|")
        if len(fields) > 1 or (fields and len(fields[0].strip()) < 2):
            inner = [field.strip(" _") or field.strip()[:1] or BLANK for field in fields]
            return [*before.split(), *inner, *after.split()]
        text = text.replace("|", " ")
    separator = next((mark for mark in ";,\t" if mark in text), None)
    fields = [field.strip().strip("\"'").strip() for field in text.split(separator)]
    if len(fields) > 1:
        fields = [SPELLED.get(field.lower(), field) or BLANK for field in fields]
    written = [field for field in fields if field != BLANK]
    if len(written) == 1 and len(written[0]) > 1:  # a whole row in one cell of a sheet
        return written[0].split()
    return fields


def cells_of(row: Row, options: Options) -> Cells | None:
    """None if this cannot be a row of a grid."""
    text, label = row.text, ""
    if labelled := ROW_LABEL.match(text):
        text, label = text[labelled.end() :], labelled[1] or labelled[2]
    named = set(options.queen + options.blocked + options.empty)
    if "/" in text and "/" not in named:
        return None
    if len(text) > 1000 and re.search("[2-9]", text[20:-20]):
        return None
    tokens = tokens_of(text)
    known = KNOWN | named
    if is_rule(text) and not set("".join(tokens)) <= EMPTIES | BLOCKED | named | {"*"}:
        return None
    if not label and len(tokens) > 1 and _is_label(tokens[0], known, tokens[1:]):
        label = tokens.pop(0).rstrip(".")
    if len(tokens) > 1 and _is_label(tokens[-1], known, tokens[:-1]) and label in ("", tokens[-1]):
        label = tokens.pop()
    if len(tokens) > 1 and any(len(token) != 1 for token in tokens):
        return None
    symbols = "".join(tokens)
    strange = [symbol for symbol in symbols if symbol not in known] if set(symbols) - known else []
    if (
        not symbols
        or any(it.isdigit() for it in strange)
        or (strange and WORD.fullmatch(tokens[0]))
    ):
        return None
    pictures = len(set(symbols)) <= 3 and not any(it.isalnum() or it.isascii() for it in strange)
    if strange and not pictures and (len(set(strange)) > 1 or 2 * len(strange) >= len(symbols)):
        return None
    return Cells(row, list(symbols), label)


def _is_label(token: str, known: frozenset[str], others: list[str]) -> bool:
    """A 0 or 1 beside other single cells is not sure to be one; the rows around it decide that."""
    if token in known:
        return token.isalnum() and len(others) == 1 and len(others[0]) > 1
    return bool(re.fullmatch(r"[0-9]{1,4}\.?|[A-Za-z]", token))


def is_rule(text: str) -> bool:
    """Whether the row is made only of what frames and dividers are made of."""
    return bool(RULE.fullmatch(text))


def heading_width(text: str) -> int:
    """How many columns a row such as `a b c d` or `1 2 3 4` names; 0 if it is no such row."""
    tokens = re.findall(r"[^\W_]+", text[:5000])
    tokens = list(tokens[0]) if len(tokens) == 1 else tokens
    if len(tokens) > 2 and len(tokens[0]) > 2:  # a word in the corner
        del tokens[0]
    return len(tokens) if len(tokens) > 1 and are_consecutive(tokens) else 0


def are_consecutive(labels: list[str]) -> bool:
    """Whether these count up or down, in numbers or in letters."""
    if all(re.fullmatch("[0-9]{1,4}", label) for label in labels):
        values = [int(label) for label in labels]
    elif all(re.fullmatch("[A-Za-z]", label) for label in labels):
        values = [ord(label.lower()) for label in labels]
    else:
        return False
    return {after - before for before, after in pairwise(values)} in ({1}, {-1}, set())
