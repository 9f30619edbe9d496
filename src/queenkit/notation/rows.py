"""Cut text into rows, so that the grammars need not know about brackets.

A row is a line, or the inside of a pair of innermost brackets, or a string in a list of strings.
So `[[0, 1], [1, 0]]` is the same two rows as `0 1` above `1 0`. An empty row marks a gap.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from queenkit.notation.prose import looks_like_a_board
from queenkit.notation.reading import BESIDE, Row, fault, remark

MOST_NESTING = 20

PAIR = r"[(\[{] *+[0-9]++(?: *+, *+| ++)[0-9]++ *+[)\]}]"
DIGIT_STRINGS = "|".join(rf"(?: *+[0-9]{{{n}}},? *+\n){{200}}" for n in range(4, 11))
"""Lines of as many digits each are a board each."""

# A long run of pairs, or of lines with one or two numbers, is one row: there may be millions.
RUNS = {
    "pairs": re.compile(rf"(?:{PAIR}[,; ]*+){{200,}}+|(?:{PAIR},? *+\n *+){{200,}}+"),
    "two a line": re.compile(r"(?: *+[0-9]++[,;\t ]++[0-9]++ *+\n){200,}+"),
    "one a line": re.compile(rf"(?!{DIGIT_STRINGS})(?: *+[0-9]++,? *+\n){{200,}}+"),
}
PUNCTUATION = " \t,;:.\"'"
GAP = re.compile(r"(?: *+\n)++")
MARK = re.compile(r"[\[\](){}\n]")
COMMENT = re.compile(r"(?://|%|(?<![^\s,\]])#++ *+(?=[^\W\d_]{2})(?![QqOoXx]{2})).*")
CELLS_IN_BRACKETS = re.compile(r"^[ 0-9]*+(?:\[ ?[^\[\]\n]? ?\] *+){2,}+$", re.MULTILINE)
STRING = re.compile(r"""("[^"\n]*"|'[^'\n]*')(\s*:)?""")


@dataclass
class _Open:
    bracket: str
    line: int
    at: int
    is_innermost: bool = True


def rows_of(text: str) -> Iterator[Row]:
    text, opened = _without_comments(text), list[_Open]()
    if not text.endswith("\n"):
        text += "\n"
    start = at = 0
    line, label, is_bare = 1, "", True
    while at < len(text):
        is_line_start = is_bare and not opened and start == at
        if is_line_start and (gap := GAP.match(text, at)):
            yield Row(line, "")
            start, at, line = gap.end(), gap.end(), line + gap[0].count("\n")
            continue
        if is_line_start and (run := _run_at(text, at, "two a line", "one a line")):
            yield Row(line, run[1], run[0])
            start = at = at + len(run[1])
            line += run[1].count("\n")
            continue
        mark = MARK.search(text, at)
        assert mark  # the text ends in a line feed
        symbol, at = mark[0], mark.end()
        if (symbol == "\n" and opened) or (symbol in ")]}" and not opened):
            line += symbol == "\n"
            continue
        piece, start = text[start : mark.start()], at
        if symbol == "\n":
            if is_bare or piece.strip(PUNCTUATION):
                yield Row(line, piece, "" if is_bare else BESIDE)
            line, label, is_bare = line + 1, "", True
        elif symbol in "([{":
            label, is_bare = (label + piece)[-200:], False
            if opened:
                opened[-1].is_innermost = False
            _refuse_stray(piece, line, is_inside=bool(opened))
            if not opened and piece.strip(PUNCTUATION):
                yield Row(line, piece, BESIDE)
            if run := _run_at(text, mark.start(), "pairs"):
                yield Row(line, run[1], run[0], opened[-1].at if opened else 0, label)
                start = at = mark.start() + len(run[1])
                line += run[1].count("\n")
                continue
            opened.append(_Open(symbol, line, at))
            if len(opened) > MOST_NESTING:
                raise fault(line, f"brackets are nested over the limit of {MOST_NESTING} deep")
        else:
            closed = opened.pop()
            if closed.is_innermost:
                parent = opened[-1].at if opened else 0
                yield from _inside(Row(closed.line, piece, closed.bracket, parent, label))
            else:
                _refuse_stray(piece, line, is_inside=True)
                yield Row(line, "")
    if opened:
        raise fault(opened[-1].line, f"the bracket {opened[-1].bracket} is never closed")


def _run_at(text: str, at: int, *kinds: str) -> tuple[str, str] | None:
    for kind in kinds:
        if run := RUNS[kind].match(text, at):
            return kind, run[0]
    return None


def _without_comments(text: str) -> str:
    if "][" in text or "] [" in text:
        text = CELLS_IN_BRACKETS.sub(lambda row: re.sub(r"\] *\[|[\[\]]", "|", row[0]), text)
    if not any(mark in text for mark in "/%#"):
        return text
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if comment := COMMENT.search(line):
            if looks_like_a_board(comment[0]):
                remark(index + 1, "passed over a board in a comment")
            lines[index] = line[: comment.start()].rstrip(" ")
    return "\n".join(lines)


def _refuse_stray(piece: str, line: int, is_inside: bool) -> None:
    """Between inner brackets there may be keys and commas, but no entry of a board."""
    entries = (entry.strip() for entry in piece.split(","))
    if is_inside and any(re.fullmatch(r"""[0-9]+|(["'])[.Qq#_01-]+\1""", it) for it in entries):
        raise fault(line, "a list mixes single entries with other lists; bracket them alike")


def _inside(row: Row) -> Iterator[Row]:
    """The rows of a pair of innermost brackets."""
    strings = [] if '"' not in row.text and "'" not in row.text else list(STRING.finditer(row.text))
    values = [string for string in strings if not string[2]]
    if any(len(string[1]) > 3 and not string[1][1:-1].isdigit() for string in values) or (
        len(values) > 1 and all(len(string[1]) == len(values) + 2 for string in values)
    ):
        line, at = row.line, 0
        for string in values:
            line, at = line + row.text.count("\n", at, string.start()), string.start()
            yield Row(line, string[1][1:-1], '"')
        yield Row(line, "")
    elif not strings and _is_matrix(row.text):
        lines = enumerate(row.text.split("\n"), row.line)
        yield from (Row(line, text.strip(" ,;")) for line, text in lines)
    else:
        yield row._replace(text=row.text.replace("\n", " ").strip())


def _is_matrix(text: str) -> bool:
    """Whether each line between brackets is a row of its own, and not a long list wrapped."""
    lines = text[:20_000].strip().split("\n")
    if len(lines) < 2:
        return False
    first, numbers = re.findall("[0-9]+", lines[0]), re.findall("[0-9]+", " ".join(lines))
    fit_a_line = all(len(digits) < 5 and int(digits) <= len(first) for digits in numbers)
    return (
        fit_a_line
        and len(first) != 1
        and not re.fullmatch(r"(?i)\s*(null|none|_|\?),?\s*", lines[0])
    )
