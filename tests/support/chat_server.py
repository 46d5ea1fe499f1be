"""A stand-in for an OpenAI-compatible chat server, on a free port of the loopback address."""

import json
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Messages = list[dict[str, str]]


def tit_for_tat(messages: Messages) -> str:
    return "D" if "the other D" in messages[-1]["content"] else "C"


class ChatServer(ThreadingHTTPServer):
    """`reply` gives the text of the answer to some messages, or an HTTP status to fail with."""

    request_queue_size = 256

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.reply: Callable[[Messages], str | int] = tit_for_tat
        self.requests: list[Messages] = []
        self.keys: set[str | None] = set()
        self.at_once = self.most_at_once = 0
        self.changed = threading.Condition()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A client may hang up, or be killed."""


class Handler(BaseHTTPRequestHandler):
    server: ChatServer

    def do_POST(self) -> None:
        server = self.server
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        with server.changed:
            server.requests.append(messages)
            server.keys.add(self.headers["Authorization"])
            server.at_once += 1
            server.most_at_once = max(server.most_at_once, server.at_once)
            server.changed.notify_all()
        reply = server.reply(messages) if self.path == "/v1/chat/completions" else 404
        with server.changed:
            server.at_once -= 1
        if isinstance(reply, int):
            return self.send_error(reply)
        body = json.dumps({"choices": [{"message": {"role": "assistant", "content": reply}}]})
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())
        return None

    def log_message(self, format: str, *args: Any) -> None:
        """Prints nothing."""
