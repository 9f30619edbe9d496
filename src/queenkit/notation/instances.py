"""Solver instances: CSPLib's .param files, MiniZinc data, ASP facts and PyCSP3 JSON."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from queenkit.board import MAX_SIZE, Board, Square
from queenkit.errors import InputError
from queenkit.notation.numbers import number
from queenkit.notation.reading import Options, Reading, fault

MOST_BLOCKED = 5_000_000

COMMENT = re.compile(r"[%$].*")
ASSIGNMENT = re.compile(r'(?<!\w)"?([A-Za-z_]\w*+)"?\s*+(?:=|:|be\b)\s*+(?=[-0-9\[]|array)', re.I)
FACT = re.compile(r"\b([a-z]\w*+)\s*+\(([^()]*+)\)\s*+(\.?)")
IS_ASP = re.compile(
    r"\b(?:(?:num|board|size)\([\s0-9.n]++\)\s*\.|(?:block|queen|q)\([0-9]+, ?[0-9]+\))"
)
IS_DATA = re.compile(
    r'\bletting\s+n\b|(?<!\w)"?(?:blocks|blocked|init|diags)"?\s*[=:]\s*\[|\bcol\s*=\s*\[', re.I
)
JSON_KEY = re.compile(r'"\w+"\s*:')
INDEX_SETS = re.compile(r"array[12]d|[0-9]+\s*\.\.\s*[0-9]+|;\s*int\([^)]*\)")
NO_NUMBERS = str.maketrans("", "", "0123456789 ,)")
HINTS = ("letting", "block", "init", "diags", "col", "num(", "board(", "size(", "queen(", "q(")


class Field(NamedTuple):
    line: int
    numbers: list[int]


def read_instance(text: str, options: Options) -> Reading | None:
    """None if the text is not an instance."""
    letters = text.translate(NO_NUMBERS).lower()
    if not any(hint in letters for hint in HINTS):  # spares a huge board the slower tests
        return None
    text = COMMENT.sub("", text.lower())
    if IS_ASP.search(text):
        return _read_facts(text, options)
    return _read_data(text, options) if IS_DATA.search(text) else None


def _read_data(text: str, options: Options) -> Reading:
    if is_json := bool(JSON_KEY.search(text)):
        before, brace, rest = text.partition("{")
        text = "\n" * before.count("\n") + brace + (rest[: rest.rfind("}") + 1] or rest)
        _check_json(text)
    fields = _fields(text)
    unknown = fields.keys() - {
        "n",
        "m",
        "numdiags",
        "init",
        "blocks",
        "blocked",
        "diags",
        "row",
        "col",
    }
    for name in unknown - {"queens"}:
        if len(fields[name].numbers) > 1:
            raise fault(fields[name].line, f"the list {name[:40]} is not part of a known instance")
    n = _size(fields.get("n", Field(1, [])), options)
    queens = _squares(fields.get("init") or fields.get("queens"), n, 0, options)
    blocked = _squares(fields.get("blocks") or fields.get("blocked"), n, int(not is_json), options)
    kind = "PyCSP3 JSON" if is_json else "CSPLib instance"
    if "row" in fields or "col" in fields:
        kind, rows, columns = "MiniZinc data", fields.get("row"), fields.get("col")
        if not rows or not columns or len(rows.numbers) != len(columns.numbers):
            raise fault((rows or columns or fields["n"]).line, "row and col must be equally long")
        _check_count(fields.get("m"), len(rows.numbers))
        paired = [it for pair in zip(rows.numbers, columns.numbers, strict=True) for it in pair]
        blocked += _squares(Field(rows.line, paired), n, 1, options)
    if "diags" in fields:
        kind = "excluded diagonals"
        _check_count(fields.get("numdiags"), len(fields["diags"].numbers) // 2)
        blocked += _diagonals(fields["diags"], n, options.diagonals)
    return Reading(Board(n, queens, blocked), 1, kind)


def _fields(text: str) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    assignments, line, at = list(ASSIGNMENT.finditer(text)), 1, 0
    for assignment, following in zip(assignments, [*assignments[1:], None], strict=False):
        line, at = line + text.count("\n", at, assignment.start()), assignment.start()
        value = INDEX_SETS.sub(
            "", text[assignment.end() : following.start() if following else None]
        )
        if value.count("[") != value.count("]"):
            raise fault(line, "a bracket of this list is never closed")
        value = value[: value.rfind("]") + 1] or value.partition("\n")[0]
        if assignment[1] in fields:
            raise fault(line, f"{assignment[1][:40]} is given twice; keep one instance in a file")
        if "[" in value or assignment[1] == "n":
            _check_numbers(value, line)
        fields[assignment[1]] = Field(
            line, [number(it, line) for it in re.findall("[0-9]+", value)]
        )
    return fields


def _check_numbers(value: str, line: int) -> None:
    if wrong := re.search(r"-[0-9]+|[0-9]\.[0-9]+", value):
        raise fault(line, f"{wrong[0][:20]} is not a whole number of 0 or more")
    if value.count("[") > 1:
        for pair in re.findall(r"\[([^\[\]]*)\]", value):
            if len(re.findall("[0-9]+", pair)) != 2:
                raise fault(line, f"[{pair[:40]}] is not a pair of numbers")


def _check_json(text: str) -> None:
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        raise fault(error.lineno, f"this is not valid JSON ({error.msg.lower()})") from None
    except (RecursionError, ValueError):
        raise fault(1, "this JSON is nested too deep, or its numbers are too long") from None


def _read_facts(text: str, options: Options) -> Reading:
    sizes = [number(digits, 1) for digits in re.findall(r"#const\s+n\s*=\s*([0-9]+)", text)]
    squares: dict[str, list[Field]] = {"block": [], "queen": []}
    for line, row in enumerate(text.split("\n"), 1):
        for name, arguments, _ in FACT.findall(row):
            _check_numbers(arguments.replace("..", " "), line)
            numbers = [number(it, line) for it in re.findall("[0-9]+", arguments)]
            name = {"q": "queen", "blocked": "block"}.get(name, name)
            if name in ("num", "board", "size"):
                sizes += numbers
            elif name in squares and len(numbers) == 2 and ".." not in arguments:
                squares[name].append(Field(line, numbers))
            else:
                raise fault(line, f"{name[:40]}({arguments[:40]}) is not a fact about a board")
    if not sizes and not squares["block"] and options.size is None:
        sizes = [len(squares["queen"])]
    n = _size(Field(1, [max(sizes)] if sizes else []), options)
    queens, blocked = (
        [square for field in squares[name] for square in _squares(field, n, 1, options)]
        for name in ("queen", "block")
    )
    return Reading(Board(n, queens, blocked), 1, "ASP facts")


def _size(field: Field, options: Options) -> int:
    sizes = field.numbers or ([] if options.size is None else [options.size])
    if len(sizes) != 1:
        raise fault(field.line, "the instance does not give one size; state n, or use --size")
    if sizes[0] > MAX_SIZE:
        raise fault(field.line, f"a board of size {sizes[0]:,} is over the limit of {MAX_SIZE:,}")
    return sizes[0]


def _check_count(stated: Field | None, found: int) -> None:
    if stated and stated.numbers != [found]:
        raise fault(stated.line, f"this count does not match the {found} entries that are listed")


def _pairs(field: Field) -> Iterable[Any]:
    if len(field.numbers) % 2:
        raise fault(field.line, "this list must be made of pairs of numbers")
    return zip(field.numbers[::2], field.numbers[1::2], strict=True)


def _squares(field: Field | None, n: int, base: int, options: Options) -> list[Square]:
    if field is None:
        return []
    base = base if options.base is None else options.base
    for pair in _pairs(field):
        if min(pair) < base or max(pair) >= n + base:
            where = f"the {n}×{n} board, counting from {base}; --base changes that"
            raise fault(field.line, f"{pair} is off {where}")
    return [(row - base, column - base) for row, column in _pairs(field)]


def _diagonals(field: Field, n: int, first: int | None) -> list[Square]:
    """[k, 1] blocks row + column = k, and [k, 0] blocks row - column + n - 1 = k."""
    diagonals = list(_pairs(field))
    if first is not None and first > len(diagonals):
        raise InputError(f"--diagonals is {first}, but the instance lists only {len(diagonals)}.")
    for pair in diagonals:
        if pair[0] > 2 * n - 2 or pair[1] > 1:
            raise fault(field.line, f"{list(pair)} is not a diagonal of the {n}×{n} board")
    chosen = set(diagonals[:first])
    if sum(n - abs(k - n + 1) for k, _ in chosen) > MOST_BLOCKED:
        raise fault(field.line, f"these diagonals block over the limit of {MOST_BLOCKED:,} squares")
    return [
        (row, k - row if is_sum else row - k + n - 1)
        for k, is_sum in chosen
        for row in range(max(0, k - n + 1), min(k + 1, n))
    ]
