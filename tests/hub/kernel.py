"""A student's kernel, driven through the hub's proxy as JupyterLab drives it."""

import json
import socket
import uuid

import requests
import websocket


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
        """Return what it prints, and the name of any error that it raises."""
        header = {
            "msg_id": uuid.uuid4().hex,
            "msg_type": "execute_request",
            "session": "test",
            "version": "5.3",
        }
        request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
        content = {"code": code, "silent": False, "stop_on_error": False}
        self.socket.send(json.dumps(request | {"content": content}))
        said = ""
        while True:
            frame = self.socket.recv()
            message = (
                json.loads(frame) if isinstance(frame, str) else {"parent_header": {}}
            )  # a widget's data
            if message["parent_header"].get("msg_id") != header["msg_id"] or message["channel"] != "iopub":
                continue
            content = message["content"]
            said += content.get("text", "") + (f"Raised {content['ename']}" if "ename" in content else "")
            if content.get("execution_state") == "idle":
                return said
