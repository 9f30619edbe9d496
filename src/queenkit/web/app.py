"""The page's questions. Each is a thin call into the library."""

import asyncio
from collections.abc import Callable
from functools import cache
from inspect import getsource
from itertools import islice
from pathlib import Path
from random import Random
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field

from queenkit.api.classic import trace
from queenkit.api.count import count
from queenkit.api.find import find_until
from queenkit.api.hint import hint_until
from queenkit.api.solutions import solutions
from queenkit.api.words import first_conflict, hint_in_words
from queenkit.board import Board, Square
from queenkit.board.conflicts import attacked_squares
from queenkit.classic.catalogue import LARGEST_EXACT, METHODS, expected_tests
from queenkit.errors import InputError
from queenkit.notation.reader import readings
from queenkit.notation.reading import Options
from queenkit.picture import png, svg
from queenkit.picture.shapes import QUEEN
from queenkit.search import small
from queenkit.search.patience import AbandonedError, Check
from queenkit.search.remainder import free_rows
from queenkit.web.guards import limit_size, load_kernels, refusal, within_budget

LARGEST = 20
INSTANT_ROWS = 9
MOST_STEPS = 40_000
MOST_CONFLICTS = 300
MOST_FUNDAMENTALS = 2_000
TOO_COSTLY = "That would take too long here. Place more queens, or use the command line."

Size = Annotated[int, Field(ge=1, le=LARGEST)]

app = FastAPI(openapi_url=None)
app.middleware("http")(limit_size)
app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
app.add_exception_handler(InputError, lambda _, error: refusal(400, str(error)))
app.add_exception_handler(TimeoutError, lambda *_: refusal(422, TOO_COSTLY))
app.add_exception_handler(AbandonedError, lambda *_: refusal(408, "The question was withdrawn."))
app.add_exception_handler(RequestValidationError, lambda *_: refusal(400, "Malformed request."))


class Position(BaseModel):
    n: Size
    queens: list[Square] = []
    blocked: list[Square] = []

    def board(self) -> Board:
        return Board(self.n, self.queens, self.blocked)


class Picture(Position):
    format: Literal["svg", "png"]
    heat: list[tuple[int, int, Annotated[int, Field(ge=0, lt=10**12)]]] = []


class Pasted(BaseModel):
    text: str
    size: int | None = None
    base: int | None = None
    by_column: bool = False
    queen: str = ""
    blocked: str = ""
    empty: str = ""


class Lesson(BaseModel):
    n: Size
    method: str


async def _solved(request: Request, board: Board, work: Callable[[Check], Any]) -> Any:
    if free_rows(board) > small.MOST_ROWS:
        await asyncio.to_thread(load_kernels)
    return await within_budget(request, work)


def _position(board: Board) -> dict[str, Any]:
    return {"n": board.n, "queens": list(board.queens), "blocked": list(board.blocked)}


@app.post("/api/look")
def look(position: Position) -> dict[str, Any]:
    board = position.board()
    return {
        "attacked": attacked_squares(board.queens),
        "conflicts": [conflict[:2] for conflict in islice(board.conflicts(), MOST_CONFLICTS)],
        "conflict": first_conflict(board),
        "solved": board.is_solution,
        # A count that is instant comes along, to spare the page a second question.
        "count": str(count(board)) if free_rows(board) <= INSTANT_ROWS else None,
    }


@app.post("/api/count")
async def completions(position: Position, request: Request) -> dict[str, str]:
    board = position.board()
    found = await _solved(request, board, lambda check: count(board, progress=lambda *_: check()))
    return {"count": str(found)}  # JavaScript's numbers would round a big one


@app.post("/api/hint")
async def hint(position: Position, request: Request) -> dict[str, Any]:
    board = position.board()
    found = await _solved(request, board, lambda check: hint_until(board, check))
    heat = found.heat and [[*square, str(ways)] for square, ways in found.heat.items()]
    sentences = hint_in_words(found, board)
    return {"next": found.next, "blame": found.blame, "heat": heat or None, "words": sentences}


@app.post("/api/finish")
async def finish(position: Position, request: Request) -> dict[str, Any]:
    board = position.board()
    solution = await _solved(request, board, lambda check: find_until(board, check, Random()))
    return {"solution": solution and _position(solution)}


@app.post("/api/fundamentals")
async def fundamentals(position: Position, request: Request) -> dict[str, Any]:
    def listed(check: Check) -> dict[str, Any]:
        found = []
        for solution in islice(solutions(position.n, unique=True), MOST_FUNDAMENTALS + 1):
            check()
            found.append(solution.columns)
        return {"solutions": found[:MOST_FUNDAMENTALS], "cut": len(found) > MOST_FUNDAMENTALS}

    answer: dict[str, Any] = await _solved(request, Board(position.n), listed)
    return answer


@app.post("/api/parse")
def parse(pasted: Pasted) -> dict[str, Any]:
    first, *others = readings(pasted.text, Options(**pasted.model_dump(exclude={"text"})))
    if not 1 <= first.board.n <= LARGEST:
        raise InputError(f"The page takes sizes from 1 to {LARGEST}, not {first.board.n:,}.")
    return {"position": _position(first.board), "how": first.how, "others": len(others)}


@app.post("/api/picture")
def picture(asked: Picture) -> Response:
    heat = {(row, column): ways for row, column, ways in asked.heat}
    if asked.format == "png":
        return Response(png(asked.board(), heat=heat), media_type="image/png")
    return Response(svg(asked.board(), heat=heat), media_type="image/svg+xml")


@app.post("/api/trace")
async def steps(lesson: Lesson, request: Request) -> Response:
    def traced(check: Check) -> Response:
        found = []
        for step in islice(trace(lesson.n, method=lesson.method), MOST_STEPS + 1):
            check()
            found.append(step)
        return JSONResponse({"steps": found[:MOST_STEPS], "cut": len(found) > MOST_STEPS})

    return await within_budget(request, traced)


@app.get("/api/methods")
@cache
def methods() -> dict[str, Any]:
    """Each method's code and limit, and the safety tests that it makes for each small n."""
    sizes = range(1, LARGEST_EXACT + 1)
    return {
        name: {
            "limit": method.limit,
            "code": getsource(method.function),
            "tests": [expected_tests(method, n) for n in sizes],
        }
        for name, method in METHODS.items()
    }


@app.get("/queen.svg")
def queen() -> Response:
    shape = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><path d="{QUEEN}"/></svg>'
    )
    return Response(shape, media_type="image/svg+xml")


app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
