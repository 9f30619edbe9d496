from typing import Annotated

import typer

from queenkit.errors import whole_number


def command(
    port: Annotated[int, typer.Option(metavar="P", help="0 takes any free port.")] = 8088,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Open a local page to play on and learn from."""
    from queenkit.web.serving import serve

    port = whole_number(port, "The port", 0, 65535)
    serve(port, lambda address: print(address, flush=True), open_browser=not no_browser)
