"""Naive answers to hold the fast ones against. Shares no code with queenkit."""


def attack(one, other):
    (r1, c1), (r2, c2) = one, other
    return r1 == r2 or c1 == c2 or abs(r1 - r2) == abs(c1 - c2)


def solutions(n, queens=(), blocked=()):
    """Every solution that keeps these queens and avoids these squares, in lexicographic order."""
    queens, blocked = set(queens), set(blocked)
    open_squares = [
        [
            (row, column)
            for column in range(n)
            if (row, column) not in blocked
            and not any(attack((row, column), queen) for queen in queens - {(row, column)})
        ]
        for row in range(n)
    ]

    def extend(placed):
        if len(placed) == n:
            yield tuple(column for _, column in placed)
            return
        for square in open_squares[len(placed)]:
            if not any(attack(square, queen) for queen in placed):
                yield from extend([*placed, square])

    return list(extend([]))


def images(columns):
    """The distinct turned and reflected forms of a solution."""
    n, found = len(columns), set()
    for _ in range(4):
        columns = tuple(n - 1 - columns.index(row) for row in range(n))
        found |= {columns, columns[::-1]}
    return found
