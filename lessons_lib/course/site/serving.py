"""Serve a built site to this computer alone."""

import sys
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

PORT = 8642  # always the same if it can be, because a browser keeps saved work by address


class _Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}

    def log_message(self, format: str, *args: Any) -> None:
        """A line for each file would bury the address."""


class _Server(ThreadingHTTPServer):
    def server_bind(self) -> None:
        # Elsewhere this only frees a port that was just closed. On Windows it shares one that is in use.
        self.allow_reuse_address = sys.platform != "win32"
        super().server_bind()


def site_server(folder: Path, port: int = PORT) -> ThreadingHTTPServer:
    return _Server(("127.0.0.1", port), partial(_Handler, directory=str(folder)))


def serve_site(folder: Path) -> None:
    try:
        server = site_server(folder)
    except OSError:
        server = site_server(folder, 0)
        print(f"Port {PORT} is in use, so work that was saved at that address will not show at this one.")
    address = f"http://127.0.0.1:{server.server_port}/"
    print(f"The site is at {address} until you press Ctrl+C.", flush=True)
    webbrowser.open(address)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
