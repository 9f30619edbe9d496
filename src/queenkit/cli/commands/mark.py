import csv
import io
import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from queenkit.api.mark import Expectation, Mark, marked
from queenkit.cli.options import BoardSource, Json
from queenkit.cli.reading import ReaderOptions, one_board, text_from
from queenkit.cli.terminal import Status, printable, remark, with_flags
from queenkit.cli.writing import destination
from queenkit.errors import InputError
from queenkit.notation.reading import as_clause
from queenkit.notation.text import codec_of

MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
NOT_TEXT = re.compile(
    rf"(?i)\s*[=+@＝＋＠－-]|(?:[\d\s.,/:%-]+(?:e\d+)?|true|false|{MONTH}[ -]?\d+)$"
)
"""What a spreadsheet would take for a formula, a number or a date."""


def command(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="What each program printed, or -.")
    ],
    expect: Annotated[
        Expectation,
        typer.Option(
            metavar="one|all|unique|count", case_sensitive=False, help="What was asked for."
        ),
    ],
    source: BoardSource = None,
    as_json: Json = False,
    output: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Also write the marks for a spreadsheet.")
    ] = None,
    *,
    reader: ReaderOptions,
) -> Status:
    """Mark each file by itself, as an answer for --size N or --board B."""
    if source is None and reader.size is None:
        raise InputError("Say what was to be solved, with --size N or --board B.")
    if not (present := [it for it in files if Path(it).exists()]) and "-" not in files:
        raise InputError(f"There is no file {printable(files[0])}, nor any other to mark.")
    if output and output.exists() and any(map(output.samefile, present)):
        raise InputError(f"{output} is one of the files to mark: write the marks to another.")
    if output and output.suffix.lower() not in ("", ".csv", ".txt"):
        remark(f"queenkit does not write {output.suffix}, so the file gets CSV.")
    codec_of(reader.encoding)  # a wrong name is the teacher's slip, and must fail no student
    is_a_map = reader.notation == "regions"
    puzzle = one_board(None, source, reader if is_a_map else replace(reader, notation=None))
    notation = None if is_a_map else reader.notation
    options = replace(reader, diagonals=None, notation=notation).for_size(None)
    marks = []
    for name in files:
        try:
            text = text_from(name, reader.encoding)
        except InputError as error:
            result = Mark(False, as_clause(error))
        else:
            result = marked(text, puzzle, expect, options)
        marks.append((name, result.passed, with_flags(result.reason)))
        for said in result.remarks:
            remark(f"{name}: {said}")
        if str(output) != "-":
            _report(*marks[-1], as_json)
    passes = sum(passed for _, passed, _ in marks)
    if output:
        with destination(output) as stream:
            stream.write(_table(marks).encode("utf-8-sig"))  # Excel needs the mark to see UTF-8
    if marks[1:]:
        remark(f"{passes:,} of {len(marks):,} files pass.")
    return Status.YES if passes == len(marks) else Status.NO


def _report(name: str, passed: bool, reason: str, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"source": name, "passed": passed, "reason": reason}))
    else:
        print(printable(f"{name}: {'pass' if passed else 'FAIL'}: {reason}"))


def _table(marks: list[tuple[str, bool, str]]) -> str:
    table = io.StringIO()
    rows = [(_as_text(name), str(passed).lower(), _as_text(why)) for name, passed, why in marks]
    csv.writer(table, quoting=csv.QUOTE_ALL).writerows([("source", "passed", "reason"), *rows])
    return table.getvalue()


def _as_text(cell: str) -> str:
    """After an apostrophe, a spreadsheet takes anything for text."""
    return "'" * bool(NOT_TEXT.match(cell)) + printable(cell)
