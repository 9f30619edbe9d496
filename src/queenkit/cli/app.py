"""The `queenkit` command: finds the subcommand, and turns each way of ending into a status."""

import gc
import importlib
import logging
import os
import re
import sys
from contextlib import suppress
from typing import NoReturn

import typer

from queenkit.cli.options import with_groups_spread
from queenkit.cli.terminal import Status, remark
from queenkit.errors import InputError, VerificationError

# Each is the function `command` of its own file in `commands`, which returns a Status or None.
COMMANDS = ("count", "list", "find", "hint", "check", "show", "trace", "compare", "play")


def main() -> NoReturn:
    # Collecting garbage while Numba loads, and again at exit, would add a fifth to start-up.
    gc.set_threshold(100_000)
    status = run(sys.argv[1:])
    gc.freeze()
    if status in (Status.INTERRUPTED, Status.GAVE_UP):
        with suppress(OSError):
            sys.stderr.flush()
        os._exit(status)  # a plain exit would wait for a thread that is still compiling
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    logger = logging.getLogger("queenkit")
    logger.handlers, logger.propagate = [_Remarks()], False
    logger.setLevel(logging.INFO)
    try:
        status = _invoke(arguments or ["--help"])
        sys.stdout.flush()
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return Status.YES
    except typer.TyperException as error:
        return _fail(_usage_message(error), Status.BAD_INPUT)
    except InputError as error:
        return _fail(str(error), Status.BAD_INPUT)
    except VerificationError as error:
        return _fail(str(error), Status.NO)
    except (TimeoutError, ConnectionError) as error:
        return _fail(str(error), Status.GAVE_UP)
    except MemoryError:
        return _fail("This machine ran out of memory.", Status.GAVE_UP)
    except OSError as error:
        _discard_output()
        return _fail(f"Could not go on: {error}.", Status.GAVE_UP)
    return status


def _invoke(arguments: list[str]) -> int:
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.callback()(_queenkit)
    # Loading only the command that is asked for keeps start-up short.
    for name in arguments[:1] if arguments[0] in COMMANDS else COMMANDS:
        module = importlib.import_module(f"queenkit.cli.commands.{name}")
        app.command(name)(with_groups_spread(module.command))
    group = typer.main.get_command(app)
    try:
        with group.make_context("queenkit", list(arguments)) as context:
            return int(group.invoke(context) or Status.YES)
    except typer.Exit as done:
        return done.exit_code


def _queenkit() -> None:
    """Count, list, find, complete, check, draw and learn the N-queens problem.

    Exit status: 0 yes, 1 no, 2 bad input, 3 gave up, 130 interrupted.
    """


def _usage_message(error: typer.TyperException) -> str:
    if re.match(r"-[\d.]", getattr(error, "option_name", "")):
        return "A size cannot be negative: give a whole number of 0 or more."
    return f"{error.format_message().rstrip('.')}; see --help."


def _fail(message: str, status: Status) -> Status:
    remark(f"queenkit: {message}")
    return status


def _discard_output() -> None:
    """Keep Python from complaining at exit about output that it cannot write."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _Remarks(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        remark(record.getMessage())
