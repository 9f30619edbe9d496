"""Run the page's server on this machine only."""

import errno
import socket
import threading
import webbrowser
from collections.abc import Callable

import uvicorn

from queenkit.errors import InputError
from queenkit.web.app import app

HOST = "127.0.0.1"


def serve(port: int, announce: Callable[[str], None], open_browser: bool) -> None:
    """Serve until interrupted. `announce` gets the address once connections are accepted."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise InputError(f"Port {port} {cause}: choose another with --port.") from None
    with listener:
        # Accepted connections inherit this; without it each small answer waits 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        announce(address)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1)
        uvicorn.Server(config).run([listener])
