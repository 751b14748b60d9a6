"""Send a kernel's messages to the browser at once.

By default TCP holds a small message back until the last one is acknowledged (Nagle's algorithm), and a
browser can take 40 ms to do that. A frame is several small messages, so this would be most of its delay.
"""

from typing import Any

from jupyter_server.serverapp import ServerApp

SETTING = "kernel_websocket_connection_class"


def send_at_once(server: ServerApp) -> None:
    usual: Any = server.web_app.settings[SETTING]

    class QuickConnection(usual):  # type: ignore[misc]
        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    server.web_app.settings[SETTING] = QuickConnection
