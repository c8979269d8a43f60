"""A student's kernel, driven through the hub's proxy as JupyterLab drives it."""

import socket

import requests
import websocket

from tests.kernel_messages import execute


class Kernel:
    def __init__(self, visitor, folder=""):
        self.visitor = visitor
        self.path = f"api/kernels/{visitor.ask('POST', 'api/kernels', {'path': folder})['id']}"
        address = f"{visitor.base}/{self.path}/channels"
        self.socket = websocket.create_connection(
            address.replace("http", "ws", 1),
            socket=socket.create_connection(("127.0.0.1", visitor.server.port), timeout=600),
            cookie=visitor.session.prepare_request(requests.Request("GET", address)).headers["Cookie"],
            timeout=600,
            skip_utf8_validation=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()
        self.visitor.ask("DELETE", self.path)

    def run(self, code):
        return execute(self.socket, code)
