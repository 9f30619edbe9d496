"""What a program's output says in words: a count, that there is no solution, that it crashed."""

import re
from collections import defaultdict
from itertools import product

NUMBER = r"(?<![0-9a-z_.])([0-9]{1,3}(?:[,_][0-9]{3}){1,9}|[0-9]{1,30})(?![0-9a-z_]|[.,][0-9])"
SOLUTIONS = r"solutions?|soluciones|soluções|soluzioni|lösungen"
THINGS = r"\bways|arrangements|placements|configurations|answers|models|completions"
BARE = re.compile(
    rf"^\W*+(?:1\] |(?:val )?[a-z_]{{1,12}}+ *+= ?|out\[[0-9]++\]: )?"
    rf"(?<!^-){NUMBER}(?: : int)?\W*+$"
)
BEFORE = r"{} (?:[a-z]++ ){{0,3}}?(?:{})\b"
AFTER = r"(?:{1})(?<!solution)\b(?:(?![,;.] )[^0-9]){{0,40}}+{0}"
COUNTS = (  # the surest wording first
    re.compile(BEFORE.format(NUMBER, SOLUTIONS)),
    re.compile(AFTER.format(NUMBER, SOLUTIONS)),
    re.compile(rf"{NUMBER} (?:in )?total\b"),
    re.compile(rf"\b(?:count|total)(?: is| of)?[ :=]++{NUMBER}"),
    re.compile(BEFORE.format(NUMBER, THINGS)),
    re.compile(AFTER.format(NUMBER, THINGS)),
    re.compile(
        rf"(?:count|answer|ans|result|found|got|value|output)(?: is)?[ :=>-]++{NUMBER}\W*+$"
    ),
    BARE,
)
SIZE = re.compile(  # n = 8   8 queens   8x8   queens(8)   the 8 of a table's row "8: 92"
    r"\b(?:n|size)\b[ :=]*+(?:of |is )?([0-9]{1,9})\b"
    r"|\b([0-9]{1,9})(?:[ -]queens\b| ?[x×] ?[0-9]++)"
    r"|(?<=[a-z])\(([0-9]{1,9})\)|^[\s|(]*+([0-9]{1,9})(?=(?:[\s|:>-]|, )++[0-9,]++[\s|)]*+$)"
)
PROMPT = re.compile(r"\b(?:enter|input)\b[^:?0-9]{0,60}+[:?]")
NO_CLAIM = re.compile(  # 0.5   31 ms   12 fundamental   expected 92   88 of 92
    r"(?<![0-9])[0-9]++(?:\.[0-9]++|%| ?(?:[mµμn]?s|sec\w*+|milli\w*+)\b)"
    r"|(?<![0-9])[0-9]++ fundamental|\bfundamental\b[^0-9]{0,40}+[0-9]++"
    r"|(?:(?<!as )expected[a-z ]{0,30}+|should \w++|at least|(?<=[0-9]) (?:out )?of)"
    r"[ :=]*+[0-9][0-9,]*+"
)
NO_SOLUTION = re.compile(
    r"(?im)\bno (?:\w++ ){0,2}?(?:solution|placement|arrangement|configuration|answer|way)s?\b"
    r"|(?:n't|not) (?:\w++ )?(?:possible|solvable|(?:a|any) (?:\w++ )?solution)"
    r"|\bsolutions? (?:\w++ ){0,4}?\w*(?:n't|not) (?:be )?(?:exist|found)"
    r"|\b(?:impossible|unsolvable|infeasible|unsat(?:isfiable)?)\b"
    r"|\b(?:can ?n[o']t|could ?n[o']t|unable to) (?:be )?(?:solve|place)"
    r"|^\W?(?:none|null|nil|nothing|false|no|#f|-1|\[ ?\]|\(\))\W?$"
)
CRASH = re.compile(
    r"(?m)^.{0,60}?(?:\w(?:Error|Exception)\b|Segmentation fault|core dumped|panicked at).{0,60}"
)


def counts_in(text: str, n: int) -> list[int]:
    """What it gives as the number of solutions for size n. If there are several, it is unclear."""
    lines = []
    for line in text.lower().splitlines():
        line = NO_CLAIM.sub(" ", PROMPT.sub("", line[-500:].replace('"', "")))
        if {int("".join(size)) for size in SIZE.findall(line)} <= {n}:
            lines.append(" ".join(SIZE.sub(" ", line).split()))
    claims = defaultdict(list)
    for (rank, wording), line in product(enumerate(COUNTS), lines):
        for found in wording.finditer(line):
            words = line[max(0, found.start() - 10) : found.end()]
            claims[_nearness_to_classes(words), rank].append(int(re.sub("[,_]", "", found[1])))
    if not claims:
        return []
    counts = claims[best := min(claims)]
    if COUNTS[best[1]] is BARE:  # the first may be an echo of the size
        return list(dict.fromkeys(counts[1:] if counts[0] == n and counts[1:] else counts))
    return counts[-1:]  # a running total ends with the whole


def total_in(text: str, n: int) -> int | None:
    """The count that words give beside the boards. A bare number there may be anything."""
    lines = (line for line in text.lower().splitlines() if "solutions" in line or "total" in line)
    return next(iter(counts_in("\n".join(lines), n)), None)


def _nearness_to_classes(words: str) -> int:
    """Of several counts, the "unique" one is of classes, and else the "distinct" one."""
    return 2 if re.search("unique|symmetr", words) else int("distinct" in words)


def says_no_solution(text: str, n: int) -> bool:
    counts = counts_in(text, n)
    return counts == [0] or ({*counts} <= {n} and bool(NO_SOLUTION.search(text)))


def crash_in(text: str) -> str | None:
    """The last line that a runtime printed as the program died."""
    return next((line.strip() for line in reversed(CRASH.findall(text[-100_000:]))), None)
