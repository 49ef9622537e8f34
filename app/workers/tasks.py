"""A worker: a low-priority process that runs tasks.

A task is a function that returns an iterable. The worker holds any number of them, each under a
key, and takes one value from one of them whenever the server asks.

A worker never compiles, since it would keep the compiler's memory for good, and hold up its other
tasks meanwhile. A task that lacks some machine code is set aside, and a copy of the worker carries
on with it as far as its next value. All that the copy compiles on the way is saved, and it exits.
"""

import ctypes
import fcntl
import gc
import os
import signal
import socket
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from greenlet import getcurrent, greenlet

from qarcade.agents import once
from qarcade.app.workers.channel import Channel, Command, Report, Task

STOPS = signal.SIGINT, signal.SIGTERM
COPY_SECONDS = 1.5  # then it begins nothing more, since each compilation adds to its memory


class Tasks(once.Maker):
    """Each runs in a greenlet, so that it can be set aside from deep within a call."""

    has_copies = True

    def __init__(self, server: Channel) -> None:
        self._server = server
        self._main = getcurrent()
        self._begun: dict[int, greenlet] = {}
        self._is_copy = False

    def serve(self) -> None:
        while True:
            report = self._obey(self._server.receive())
            if self._is_copy:
                os._exit(0)
            if report:
                self._server.send(report)

    def _obey(self, command: Command) -> Report | None:
        verb, key, task = command
        running = greenlet(lambda: self._run(task)) if task else self._begun.pop(key)
        if verb == "drop":
            running.throw()
            return None
        report: Report = running.switch()
        if not running.dead:
            self._begun[key] = running
        return report

    def _run(self, task: Task) -> Report:
        try:
            for value in task():
                self._main.switch(("value", value))
        except Exception as error:
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
            return "error", error
        return "done", None

    def wait_for(self, is_made: Callable[[], bool]) -> None:
        has_tried = False
        while not self._is_copy and not is_made():
            try:
                with _compilers_turn() as turn:
                    # If the copy failed, the worker has to try, so that it can say what is wrong.
                    if has_tried or self._fork(turn):
                        return
                has_tried = True
            except BlockingIOError:
                pass
            except OSError:  # nowhere for a lock, or no room for a process
                return
            self._main.switch(("compiling", "waits"))

    def go_ahead(self) -> bool:
        try:
            with _compilers_turn() as turn:
                if self._fork(turn):
                    return True
        except OSError:  # there is a copy already, which may be this process
            return self._is_copy
        self._main.switch(("compiling", "goes on"))
        return False

    def finish(self) -> None:
        if self._is_copy and time.process_time() > COPY_SECONDS:
            os._exit(0)

    def _fork(self, turn: int) -> bool:
        """True in the copy."""
        _release_free_memory()  # or the copy would duplicate each free page that it used
        if os.fork():
            return False
        self._is_copy = True
        os.dup(turn)  # which it so holds until it exits
        self._server.close()
        freeze_memory()
        for stop in STOPS:
            signal.signal(stop, signal.SIG_DFL)
        return True


@contextmanager
def _compilers_turn() -> Iterator[int]:
    """A locked file, or `BlockingIOError`. To bound memory, a server has one copy at a time."""
    server = os.getpgrp()
    with (once.private_folder() / f"compiler-{server}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield lock.fileno()


def _release_free_memory() -> None:
    with suppress(AttributeError):  # only glibc has it
        ctypes.CDLL(None).malloc_trim(0)


def freeze_memory() -> None:
    """Keep the collector off all that is shared, since it would touch, and so copy, every page."""
    gc.freeze()
    gc.collect()  # or it would wait for garbage in proportion to all that


def outlive_signals() -> None:
    """A signal to the whole process group mustn't end work that the server means to finish."""
    for stop in STOPS:
        signal.signal(stop, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that no child is left a zombie


def main(descriptor: int, niceness: int) -> None:
    os.nice(niceness)
    outlive_signals()
    end = socket.socket(fileno=descriptor)
    end.setblocking(True)
    with closing(Channel(end)) as server, suppress(EOFError, ConnectionError):
        server.send(os.getpid())
        once.maker = tasks = Tasks(server)
        tasks.serve()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
