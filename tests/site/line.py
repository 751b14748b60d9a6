"""A web host with gzip and ten minutes of caching, behind a line that can be slow or cut."""

import gzip
import mimetypes
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

PIECE = 16_000  # bytes
COMPRESSED = (".html", ".js", ".css", ".json", ".wasm", ".txt", ".ipynb")
compressed = cache(lambda content: gzip.compress(content, 6))


class Host(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        line, name = self.server, unquote(urlsplit(self.path).path)[1:] or "index.html"
        if line.is_cut or name in line.lost:
            self.close_connection = True
            return
        path = line.folder / name
        if not path.is_file():
            self.send_error(404)
            return
        content = path.read_bytes()
        self.send_response(200)
        if name.endswith(COMPRESSED):
            content = compressed(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", line.caching)
        self.end_headers()
        line.sent.append((name, len(content)))
        with suppress(ConnectionError):
            for start in range(0, len(content), PIECE):
                line.carry(piece := content[start : start + PIECE])
                self.wfile.write(piece)


class Line(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Host)
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}/"
        self.megabits, self.is_cut, self.lost, self.caching = None, False, (), "max-age=600"
        self.sent = []  # each file's name and size
        self._lock, self._free_at = threading.Lock(), 0

    def carry(self, piece):
        """All the downloads share the one line."""
        if self.megabits:
            with self._lock:
                seconds = 8 * len(piece) / (self.megabits * 1e6)
                self._free_at = done = max(self._free_at, time.monotonic() - seconds) + seconds
            time.sleep(max(done - time.monotonic(), 0))

    def megabytes(self):
        return sum(size for _, size in self.sent) / 1e6

    def handle_error(self, request, client_address):
        """A browser may hang up at any time."""


@contextmanager
def line_to(folder):
    with Line(folder) as line:
        threading.Thread(target=line.serve_forever, daemon=True).start()
        yield line
        line.shutdown()
