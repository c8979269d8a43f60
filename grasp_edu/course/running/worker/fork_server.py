"""Forking a fresh student's process on request, so that Python's start and the imports are paid for once."""

import contextlib
import os
import signal
import socket

from ..messages import END, FORK, WorkerSettings
from .isolation import adopt_orphans, isolate
from .pipe import Pipe, disconnect


def serve_forks(settings: WorkerSettings) -> Pipe:
    """Return in each new worker. The server itself runs no cell, and exits when the grader has gone."""
    grader = socket.socket(fileno=os.dup(0))
    if settings.isolated_bytes:
        adopt_orphans()
    while True:
        request, descriptors, _, _ = socket.recv_fds(grader, 1, 2)
        if request != FORK:
            os._exit(0)
        child = os.fork()
        if child == 0:
            grader.close()
            return _become_worker(settings, *descriptors)
        for descriptor in descriptors:
            os.close(descriptor)

        request = grader.recv(1)
        os.kill(child, signal.SIGKILL)
        with contextlib.suppress(ChildProcessError):  # none is left
            while True:
                os.wait()
        if request != END:
            os._exit(0)
        grader.sendall(END)


def _become_worker(settings: WorkerSettings, requests: int, replies: int) -> Pipe:
    disconnect(0)  # the server's socket
    if settings.isolated_bytes:
        isolate(settings.isolated_bytes, settings.kept_paths)
    os.set_inheritable(requests, False)
    os.set_inheritable(replies, False)
    return Pipe(requests, replies)
