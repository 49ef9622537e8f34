"""Starting a worker, and the web process's handle on it.

Workers are forked from a template: a copy of the server as it was before it began to listen, which
has also loaded the libraries that only they use. So they start at once, and share all that memory.
Without a template, each is a new Python that imports what its tasks need.
"""

import atexit
import gc
import mmap
import os
import signal
import socket
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from qarcade.app.workers import tasks
from qarcade.app.workers.channel import Channel

# The pool already has a process for each CPU.
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)

_template: socket.socket | None = None


class Worker(Channel):
    def __init__(self, niceness: int) -> None:
        ours, theirs = socket.socketpair()
        super().__init__(ours)
        with theirs:
            self._child = None if _forked(theirs, niceness) else _spawned(theirs, niceness)
        self.pid: int | None = None
        self._first_size = 0

    def greet(self, pid: int) -> None:
        """Take note of the first thing that it sends."""
        self.pid = pid
        self._first_size = self._size()

    @property
    def growth(self) -> int:
        """The bytes that it holds beyond the template's. Without a template, none are counted."""
        return 0 if self._child else self._size() - self._first_size

    def _size(self) -> int:
        try:
            _, resident, of_files, *_ = map(
                int, Path(f"/proc/{self.pid}/statm").read_bytes().split()
            )
        except OSError:
            return 0
        return (resident - of_files) * mmap.PAGESIZE

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child.wait()
        elif self.pid and not self.has_gone:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
        super().close()


def _forked(end: socket.socket, niceness: int) -> bool:
    with suppress(ConnectionError):  # the template has been killed
        return bool(_template and socket.send_fds(_template, [bytes([niceness])], [end.fileno()]))
    return False


def _spawned(end: socket.socket, niceness: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", tasks.__name__, str(end.fileno()), str(niceness)],
        env=os.environ | ONE_THREAD,
        pass_fds=[end.fileno()],
    )


def start_template() -> None:
    """Call it before there are any threads or connections. It ends when the server has."""
    global _template
    if sys.platform != "linux":  # macOS's own libraries don't survive a fork
        return
    tasks.freeze_memory()
    # Or Python would end by emptying modules in any order: gevent's, while logging still needs it.
    atexit.register(gc.unfreeze)
    _template, requests = socket.socketpair()
    with requests:
        _fork(partial(_serve_forks, requests), closing=_template)


def _serve_forks(requests: socket.socket) -> None:
    tasks.outlive_signals()
    os.environ.update(ONE_THREAD)
    _load_libraries()
    tasks.freeze_memory()
    while True:
        niceness, descriptors, *_ = socket.recv_fds(requests, 1, 1)
        if not niceness:
            return
        with suppress(OSError):  # no room for a process: the pool will ask again
            _fork(partial(tasks.main, descriptors[0], niceness[0]), closing=requests)
        os.close(descriptors[0])


def _load_libraries() -> None:
    import scipy.sparse.linalg  # noqa: F401
    from threadpoolctl import threadpool_limits

    from qarcade.agents import compiled

    threadpool_limits(1)  # NumPy has read the environment already
    compiled.start_runtime()


def _fork(work: Callable[[], None], closing: socket.socket) -> None:
    if os.fork():
        return
    try:
        closing.close()
        work()
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)
