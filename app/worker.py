"""A low-priority process that runs tasks, and the server's handle on it.

A task is a function that returns an iterable. The worker holds any number of them, each under a
key, and takes one value from one of them whenever the server asks.
"""

import os
import pickle
import signal
import socket
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from typing import Any, Literal

Task = Callable[[], Iterable[Any]]
Command = tuple[Literal["begin", "next", "drop"], int, Task | None]
Report = tuple[Literal["value", "done", "error"], Any]

# The pool already has a process for each CPU.
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)


class Channel:
    """Pickles over a private socket. Unlike multiprocessing's pipes, it yields under gevent."""

    def __init__(self, end: socket.socket) -> None:
        self._socket = end
        self._file = end.makefile("rb")

    def send(self, message: object) -> None:
        self._socket.sendall(pickle.dumps(message))

    def receive(self) -> Any:
        return pickle.load(self._file)

    def ready(self, seconds: float) -> bool:
        return peek(self._socket, seconds) is not None

    def close(self) -> None:
        self._file.close()
        self._socket.close()


def peek(connection: socket.socket, seconds: float) -> bytes | None:
    """The next byte, left unread: empty if the other end has gone, None if nothing comes."""
    usual = connection.gettimeout()
    connection.settimeout(seconds)
    try:
        return connection.recv(1, socket.MSG_PEEK)
    except (TimeoutError, BlockingIOError):
        return None
    except ConnectionError:
        return b""
    finally:
        connection.settimeout(usual)


class Worker(Channel):
    def __init__(self, niceness: int) -> None:
        ours, theirs = socket.socketpair()
        super().__init__(ours)
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno()), str(niceness)],
                env=os.environ | ONE_THREAD,
                pass_fds=[theirs.fileno()],
            )

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        super().close()


def run_command(command: Command, begun: dict[int, Iterator[Any]]) -> Report | None:
    verb, key, task = command
    values = begun.pop(key, iter(()))
    if verb == "drop":
        return None
    try:
        values = iter(task()) if task else values
        value = next(values)
    except StopIteration:
        return "done", None
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return "error", error
    begun[key] = values
    return "value", value


def main(descriptor: int, niceness: int) -> None:
    os.nice(niceness)
    # A signal to the whole process group mustn't end work that the server means to finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    end = socket.socket(fileno=descriptor)
    end.setblocking(True)
    with closing(Channel(end)) as server, suppress(EOFError, ConnectionError):
        begun: dict[int, Iterator[Any]] = {}
        while True:
            if report := run_command(server.receive(), begun):
                server.send(report)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
