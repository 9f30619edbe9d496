"""Boards printed as programs print them. Each printer takes a list of columns, counted from 0."""

import json
import pprint

import numpy as np

FILES = "abcdefghijklmnopqrstuvwxyz"


def plus(columns):
    return [column + 1 for column in columns]


def cells(columns, queen="Q", empty="."):
    return [[queen if at == column else empty for at in range(len(columns))] for column in columns]


def grid(queen="Q", empty=".", between=" ", row="{}", rule=None, heading=None):
    def printed(columns):
        n = len(columns)
        lines = [
            row.format(between.join(line), up=at + 1, down=n - at, zero=at)
            for at, line in enumerate(cells(columns, queen, empty))
        ]
        if rule:
            lines = [rule(n), *(part for line in lines for part in (line, rule(n)))]
        return "\n".join([heading(n), *lines] if heading else lines)

    return printed


def listed(between=" ", around="{}", each="{}", base=0):
    return lambda columns: around.format(between.join(each.format(it + base) for it in columns))


def paired(each, between=" ", around="{}", base=0):
    def printed(columns):
        pairs = (each.format(row + base, it + base) for row, it in enumerate(columns))
        return around.format(between.join(pairs))

    return printed


def named(each="{}", between=" ", around="{}"):
    def printed(columns):
        names = (f"{FILES[it]}{len(columns) - row}" for row, it in enumerate(columns))
        return around.format(between.join(map(each.format, names)))

    return printed


def numbers(first, between=" ", each="{}"):
    return lambda n: between.join(each.format(first + at) for at in range(n))


def fen(columns):
    return "/".join(f"{it or ''}Q{len(columns) - 1 - it or ''}" for it in columns)


PRINTERS = {
    "dots": grid(),
    "compact": grid(between=""),
    "trailing space": grid(row="{} "),
    "C %2d": grid("1", "0", "  ", " {} "),
    "bits": grid("1", "0", ""),
    "tabs": grid("1", "0", "\t", "{}\t"),
    "dashes": grid("Q", "-"),
    "compact dashes": grid("Q", "-", ""),
    "ones and dots": grid("1", "."),
    "underscores": grid("Q", "_", "|", "|{}|"),
    "stars for empty": grid("Q", "*"),
    "CSV": grid("Q", "", ","),
    "cells in brackets": grid("[Q]", "[ ]", ""),
    "spaced brackets": grid("[1]", "[0]"),
    "framed": grid("Q", " ", " | ", "| {} |", lambda n: "+---" * n + "+"),
    "ruled": grid("1", "0", " | ", rule=lambda n: "-" * (4 * n - 3)),
    "box": grid("♛", " ", " │ ", "│ {} │", lambda n: "├" + "───┼" * (n - 1) + "───┤"),
    "ranks and files": grid(row="{down} {}", heading=lambda n: "  " + " ".join(FILES[:n])),
    "indexes": grid("1", "0", row="{zero} {}", heading=numbers(0, "", " {}")),
    "pandas": grid("1", "0", "  ", "{zero}  {}", heading=numbers(0, "", "  {}")),
    "R matrix": grid("1", "0", "    ", "[{up},]    {}", heading=numbers(1, " ", "[,{}]")),
    "row labels": grid(row="Row {up}: {}"),
    "Java rows": grid("true", "false", ", ", "[{}]"),
    "Python rows": grid("'Q'", "'.'", ", ", "[{}]"),
    "LaTeX grid": lambda it: (
        "\\begin{bmatrix}\n" + grid("1", "0", " & ", "{} \\\\")(it) + "\n\\end{bmatrix}"
    ),
    "MATLAB grid": lambda it: "B = [" + grid("1", "0")(it).replace("\n", "; ") + "];",
    "numbered queens": lambda it: "\n".join(
        " ".join(str((row + 1) * cell) for cell in line) for row, line in enumerate(cells(it, 1, 0))
    ),
    "NumPy grid": lambda it: str(np.array(cells(it, 1, 0))),
    "NumPy floats": lambda it: repr(np.array(cells(it, 1.0, 0.0))),
    "NumPy booleans": lambda it: str(np.array(cells(it, True, False))),
    "pprint": lambda it: pprint.pformat(cells(it, 1, 0), width=40),
    "LeetCode": lambda it: json.dumps(["".join(row) for row in cells(it)]),
    "Java strings": lambda it: f"[{', '.join(''.join(row) for row in cells(it))}]",
    "spaces": listed(),
    "from 1": listed(base=1),
    "padded": listed("", each="{:3}"),
    "Python": listed(", ", "[{}]"),
    "tuple": listed(", ", "({})"),
    "Go": listed(" ", "[{}]"),
    "C": listed(", ", "{{ {} }};"),
    "Haskell": listed(",", "Just [{}]", base=1),
    "Scala": listed(", ", "List({})"),
    "OCaml": listed("; ", "[|{}|]"),
    "R": listed(" ", "[1] {}", base=1),
    "Prolog": listed(", ", "Qs = [{}] ;", base=1),
    "MiniZinc": listed(", ", "q = [{}];\n----------", base=1),
    "NumPy": lambda it: repr(np.array(it)),
    "NumPy scalars": listed(", ", "[{}]", "np.int64({})"),
    "column vector": listed("\n ", "[{}]", "[{}]"),
    "arrows": listed(" -> "),
    "digits": listed("", base=1),
    "a number a line": listed("\n"),
    "labelled": listed(" ", "Solution: {}"),
    "sentence": listed(" ", "The solution is {}."),
    "long sentence": listed(", ", "I found {} after 113 steps"),
    "logged": listed(", ", "2026-03-01 10:15:02,123 INFO found [{}]"),
    "JSON lines": lambda it: json.dumps({"n": len(it), "columns": it}),
    "indented JSON": lambda it: json.dumps({"queens": it}, indent=2),
    "tuples": paired("({}, {})"),
    "list of tuples": paired("({}, {})", ", ", "[{}]"),
    "JSON pairs": lambda it: json.dumps(list(enumerate(it)), indent=1),
    "objects": paired('{{"row": {}, "col": {}}}', ", ", "[{}]"),
    "records": paired("Queen(row={}, col={})", ", ", "[{}]"),
    "points": paired("Point(x={}, y={})", ", ", "[{}]"),
    "dict": paired("{}: {}", ", ", "{{{}}}"),
    "JSON dict": lambda it: json.dumps(dict(enumerate(it))),
    "Java map": paired("{}={}", ", ", "{{{}}}"),
    "Ruby hash": paired("{}=>{}", ", ", "{{{}}}"),
    "commas": paired("{},{}"),
    "semicolons": paired("{},{}", "; "),
    "slashes": paired("{}/{}", ", ", "S = [{}] ;", 1),
    "bare slashes": paired("{}/{}", base=1),
    "dashed": paired("{}-{}", ",", "[{}]", 1),
    "Essence": paired("{} --> {}", ", ", "letting q be function({})", 1),
    "terms": paired("pos({},{})", ",", "[{}]"),
    "clingo": paired("queen({},{})", base=1),
    "angles": paired("<{}, {}>"),
    "a pair a line": paired("{} {}", "\n"),
    "queen at": paired("Queen at ({}, {})", "\n"),
    "placed": paired("Queen placed at row {}, column {}.", "\n", base=1),
    "row has": paired("Row {} has a queen in column {}", "\n", base=1),
    "queen in column": paired("Queen {} is in column {}", "\n", base=1),
    "array entries": paired("board[{}] = {}", "\n"),
    "entries in a line": paired("x[{}]={}", ", "),
    "OR-Tools": paired("x{}={}"),
    "z3": paired("Q_{} = {}", ",\n ", "[{}]", 1),
    "python-constraint": paired("'Q{}': {}", ", ", "{{{}}}", 1),
    "names": named(),
    "list of names": named("'{}'", ", ", "[{}]"),
    "a name a line": named(between="\n"),
    "queen on": named("Queen on {}", "\n"),
    "names in a sentence": named("{}", ", ", "The queens are on {}."),
    "FEN": fen,
}

LAYOUTS = {
    "blank lines": lambda boards: "\n\n".join(boards) + "\n",
    "no gaps": lambda boards: "\n".join(boards) + "\n",
    "titles": lambda boards: (
        "Enter n: Solving...\n"
        + "".join(f"Solution {at}:\n{it}\n" for at, it in enumerate(boards, 1))
        + f"Total solutions: {len(boards)}\nTime: 0.031 s\n"
    ),
    "numbers": lambda boards: "".join(f"#{at}\n{it}\n\n" for at, it in enumerate(boards, 1)),
    "banners": lambda boards: "".join(f"--- {at} ---\n{it}\n" for at, it in enumerate(boards, 1)),
    "rules": lambda boards: "".join(f"{it}\n{'=' * 20}\n" for it in boards),
    "count first": lambda boards: f"{len(boards)} solutions\n" + "\n\n".join(boards),
    "titles beside": lambda boards: "".join(
        f"Solution {at}: {it}\n" for at, it in enumerate(boards, 1)
    ),
    "count last": lambda boards: "\n\n".join([*boards, str(len(boards))]),
}
