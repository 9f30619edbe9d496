"""What a program's output says in words: a count, that there is no solution, that it crashed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

NUMBER = (
    r"(?<![0-9a-z_.])(?<! -)([0-9]{1,3}(?:[,_][0-9]{3}){1,9}|[0-9]{1,30})(?![0-9a-z_]|[.,][0-9])"
)
SOLUTIONS = r"solutions?|soluciones|soluções|soluzioni|lösungen|решений"
THINGS = r"\bways|arrangements|placements|configurations|answers|models|completions|boards"
BARE = re.compile(
    rf"^\W*+(?:1\] |(?:val )?[a-z_]{{1,12}}+ *+= ?|out\[[0-9]++\]: |s mc )?"
    rf"(?<!^-){NUMBER}(?: : int)?\W*+$"
)
BEFORE = r"{} (?:[a-z]++ ){{0,3}}?(?:{})\b(?! ?[:=] ?[0-9]++(?![ ,]++[0-9]))"
"""Not where the word has its own number, as in "nodes: 2057 solutions: 92"."""
AFTER = r"(?:{1})(?<!solution)\b(?:(?![,;.] )[^0-9]){{0,40}}+{0}"
COUNTS = (  # the surest wording first
    re.compile(BEFORE.format(NUMBER, SOLUTIONS)),
    re.compile(AFTER.format(NUMBER, SOLUTIONS)),
    re.compile(rf"{NUMBER} ?(?:(?:in )?total\b|[种種个個]解)"),
    re.compile(rf"\b(?:count|total|(?:total|number of) solution)(?: is| of)?[ :=]++{NUMBER}"),
    re.compile(BEFORE.format(NUMBER, THINGS)),
    re.compile(AFTER.format(NUMBER, THINGS)),
    re.compile(
        rf"(?:count|answer|ans|result|found|got|value|output)(?: is)?[ :=>-]++{NUMBER}\W*+$"
    ),
    BARE,
)
SIZE = re.compile(
    r"\b(?:n|size)\b[ :=]*+(?:of |is )?([0-9]{1,9})\b"  # n = 8
    r"|\b([0-9]{1,9})(?:[ -]queens\b| ?(?:[x×*]|by) ?[0-9]++)"  # 8 queens   8x8
    r"|(?:for|board of) ([0-9]{1,2})(?= ?[:=]| is )|(?<=[a-z])\(([0-9]{1,9})\)"  # for 8:   q(8)
    r"|^[\s|(]*+([0-9]{1,9})(?=(?:[\s|:>-]|, |,(?![0-9]{3}\b))++[0-9,]++[\s|)]*+$)"  # 8: 92
)
PROMPT = re.compile(r"\b(?:enter|input|how many queens)\b(?:[^:?0-9(]|\([^()]{0,40}+\)){0,60}+[:?]")
NO_CLAIM = re.compile(
    r"(?<![0-9])[0-9]++(?:\.[0-9]++|%| ?(?:[mµμn]?s|sec\w*+|milli\w*+)\b)"  # 0.5   31 ms
    r"|(?<![0-9])[0-9]++ (?:fundamental|partial|calls|nodes|steps)\b(?! ?[:=])"
    r"|\b(?:fundamental|partial|time(?= to)|(?<=solutions )per)\b[^0-9]{0,40}+[0-9]++"
    r"|\b(?:first|last|homework|lab|test|assignment|exercise) #?[0-9]++"
    r"|(?:(?<!as )expected[a-z ]{0,30}+|should \w++|at least|(?<=[0-9]) (?:out )?of)"  # 88 of 92
    r"[ :=]*+[0-9][0-9,]*+"
)
ASIDE = re.compile(r"\b(?:(?:thread|worker|process) #?[0-9]|(?:correct|known) (?:answer|count))")
"""Such a line gives the count only if no other does."""
WHOLE_FLOAT = re.compile(r"(?<![0-9.])([1-9][0-9]*+)\.0++(?![0-9])")
EXPECTED = re.compile(r"(?im)^ *+expected[a-z ]{0,20}+[:=].*?(?=\b(?:got|actual)\b|$)")
GIVEN = re.compile(r"(?im)^ *+(?:input|given|initial)[a-z ]{0,20}+[:=].*?(?=\boutput\b|\n\s*+\S)")
TRACEBACK_FRAME = r'  File ".*", line [0-9]++.*+(?:\n    .*+)*+'
"""Python quotes the program's source there, which is not its output."""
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


class Claim(NamedTuple):
    number: int
    line: int


def claims_in(text: str, n: int) -> list[Claim]:
    """What it gives as the number of solutions for size n. If there are several, it is unclear."""
    ranked = defaultdict(list)
    for (rank, wording), (line, words) in product(enumerate(COUNTS), _lines_about(text, n)):
        for found in wording.finditer(words):
            near = words[max(0, found.start() - 10) : found.end()]
            is_aside = bool(ASIDE.search(words)) or (wording is BARE and len(found[1]) == n > 3)
            claim = Claim(int(re.sub("[,_]", "", found[1])), line)
            ranked[is_aside, _nearness_to_classes(near), rank].append(claim)
    if not ranked:
        return []
    claims = ranked[best := min(ranked)]
    if COUNTS[best[-1]] is not BARE:
        return claims[-1:]  # a running total ends with the whole
    is_echo = claims[0].number == n and len(claims) > 1
    return list({it.number: it for it in claims[is_echo:]}.values())


def counts_in(text: str, n: int) -> list[int]:
    return [claim.number for claim in claims_in(text, n)]


def _lines_about(text: str, n: int) -> Iterator[tuple[int, str]]:
    """Those that speak of no other size, without the numbers that are plainly no count."""
    text = re.sub(TRACEBACK_FRAME, lambda found: "\n" * found[0].count("\n"), text)
    has_crashed = crash_in(text)
    for number, line in enumerate(text.lower().split("\n"), 1):
        if has_crashed and PROMPT.search(line[-500:]):  # what follows it was typed
            continue
        line = WHOLE_FLOAT.sub(r"\1", PROMPT.sub("", line[-500:].replace('"', "")))
        line = NO_CLAIM.sub(" ", line)
        if re.fullmatch(r"n = [0-9]++\.", line):  # Prolog's answer, and not the size
            yield number, line
        elif {int("".join(size)) for size in SIZE.findall(line)} <= {n}:
            yield number, " ".join(SIZE.sub(" ", line).split())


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


def without_the_question(text: str, has_givens: bool) -> str:
    """Blank what a program repeats of its input, or of the answer that a test expects."""
    return GIVEN.sub("", EXPECTED.sub("", text)) if has_givens else EXPECTED.sub("", text)
