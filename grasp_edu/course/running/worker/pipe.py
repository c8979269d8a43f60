"""The worker's end of the pipes to the grader."""

import os

from ..messages import Message, decode, encode


class Pipe:
    """Takes over two file descriptors. The standard streams then lead nowhere, so no cell can cross it."""

    def __init__(self, requests: int, replies: int) -> None:
        self._requests, self._replies = os.fdopen(requests, "rb"), os.fdopen(replies, "wb")
        disconnect(0, 1)
        if hasattr(os, "register_at_fork"):  # a copy in a cell's child would hide this process's crash
            os.register_at_fork(after_in_child=lambda: disconnect(requests, replies))

    def send(self, message: Message) -> None:
        self._replies.write(encode(message))
        self._replies.flush()

    def receive(self) -> Message | None:
        """Return None once the grader has gone."""
        return decode(self._requests.readline())


def disconnect(*descriptors: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(nowhere, descriptor)
    os.close(nowhere)
