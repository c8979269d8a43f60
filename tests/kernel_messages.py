"""Run code in a kernel over its websocket, as JupyterLab does."""

import json
import uuid


def execute(channels, code):
    """Return what the code prints, and the name of any error that it raises."""
    header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "session": "test", "version": "5.3"}
    request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
    content = {"code": code, "silent": False, "stop_on_error": False}
    channels.send(json.dumps(request | {"content": content}))
    said = ""
    while True:
        frame = channels.recv()
        if not isinstance(frame, str):  # a widget's data
            continue
        message = json.loads(frame)
        if message["parent_header"].get("msg_id") != header["msg_id"] or message["channel"] != "iopub":
            continue
        content = message["content"]
        said += content.get("text", "") + (f"Raised {content['ename']}" if "ename" in content else "")
        if content.get("execution_state") == "idle":
            return said
