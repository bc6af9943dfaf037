"""Makes `multiprocessing` work in the sandbox, which has no /dev/shm and may have no sockets.

All programs would share /dev/shm, so the sandbox refuses it. This file is installed under the name
`multiprocessing.py`. When a program imports that, it loads the real module in its own place, and
changes three things: locks and sockets are named pipes, shared memory is in temporary files, and a
worker that cannot be sent a signal counts as ended.
"""

from __future__ import annotations

import fcntl
import importlib
import os
import select
import struct
import sys
import tempfile
import termios
import threading
import time
from typing import Any

RECURSIVE_LOCK = 0


class SemLock:
    """A semaphore whose value is the number of bytes in a named pipe.

    It has the methods of `_multiprocessing.SemLock`, which it replaces.
    """

    # This many bytes fit in a pipe.
    SEM_VALUE_MAX = 4096

    handle: int
    name: str | None

    def __init__(self, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> None:
        os.mkfifo(path_of(name))
        self.attach(kind, maxvalue, name)
        os.write(self.handle, bytes(min(value, self.SEM_VALUE_MAX)))
        if unlink:
            remove(name)
            self.name = None

    @classmethod
    def _rebuild(cls, _handle: int, kind: int, maxvalue: int, name: str) -> SemLock:
        lock = cls.__new__(cls)
        lock.attach(kind, maxvalue, name)
        return lock

    def attach(self, kind: int, maxvalue: int, name: str) -> None:
        self.kind, self.maxvalue, self.name = kind, maxvalue, name
        self.pipe = os.fdopen(os.open(path_of(name), os.O_RDWR | os.O_NONBLOCK), "rb", 0)
        self.handle = self.pipe.fileno()
        self.count = self.owner = 0

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        deadline = None if timeout is None else time.monotonic() + timeout
        is_held = self.kind == RECURSIVE_LOCK and self._is_mine()
        while not is_held and not self.pipe.read(1):
            wait = None if deadline is None else max(0.0, deadline - time.monotonic())
            if not block or not select.select([self.pipe], [], [], wait)[0]:
                return False
        self.count, self.owner = self.count + 1, threading.get_ident()
        return True

    def release(self) -> None:
        self.count -= 1
        if self.kind != RECURSIVE_LOCK or self.count == 0:
            os.write(self.handle, bytes(1))

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()

    def _get_value(self) -> int:
        return int(struct.unpack("i", fcntl.ioctl(self.handle, termios.FIONREAD, bytes(4)))[0])

    def _is_zero(self) -> bool:
        return self._get_value() == 0

    def _is_mine(self) -> bool:
        return self.count > 0 and self.owner == threading.get_ident()

    def _count(self) -> int:
        return self.count

    def _after_fork(self) -> None:
        self.count = 0


class Connection:
    """One end of a connection that has a named pipe for each direction."""

    def __init__(self, reader: int, writer: int) -> None:
        one_way = module("multiprocessing.connection").Connection
        self.reader, self.writer = one_way(reader), one_way(writer)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.writer if name.startswith("send") else self.reader, name)

    def close(self) -> None:
        self.reader.close()
        self.writer.close()


class SocketListener:
    """A named pipe on which each client of a `Manager` sends the folder of its own two pipes."""

    def __init__(self, *_: object) -> None:
        self._address = os.path.join(tempfile.mkdtemp(), "listener")
        os.mkfifo(self._address)
        self.requests = os.fdopen(os.open(self._address, os.O_RDWR), "rb", 0)

    def accept(self) -> Connection:
        folder = os.fsdecode(self.requests.readline()[:-1])
        # Neither of these waits for the client, which may have ended meanwhile.
        reader = os.open(folder + "/to-server", os.O_RDONLY | os.O_NONBLOCK)
        writer = os.open(folder + "/to-client", os.O_RDWR)
        os.set_blocking(reader, True)
        return Connection(reader, writer)

    def close(self) -> None:
        self.requests.close()


def connect(address: str) -> Connection:
    folder = tempfile.mkdtemp()
    os.mkfifo(folder + "/to-server")
    os.mkfifo(folder + "/to-client")
    writer = os.open(folder + "/to-server", os.O_RDWR)
    # This fails at once if the listener has ended.
    with os.fdopen(os.open(address, os.O_WRONLY | os.O_NONBLOCK), "wb") as requests:
        requests.write(os.fsencode(folder + "\n"))
    return Connection(os.open(folder + "/to-client", os.O_RDONLY), writer)


def path_of(name: str) -> str:
    return os.path.join(tempfile.gettempdir(), name.lstrip("/"))


def open_shared_memory(name: str, flags: int, mode: int) -> int:
    return os.open(path_of(name), flags, mode)


def remove(name: str) -> None:
    os.unlink(path_of(name))


def module(name: str) -> Any:
    return importlib.import_module(name)


def install() -> None:
    sys.path.remove(os.path.dirname(__file__))
    del sys.modules["multiprocessing"]
    module("_multiprocessing").SemLock = SemLock
    module("_multiprocessing").sem_unlink = remove
    module("_posixshmem").shm_open = open_shared_memory
    module("_posixshmem").shm_unlink = remove
    module("multiprocessing.heap").Arena._dir_candidates = []
    module("multiprocessing.connection").SocketListener = SocketListener
    module("multiprocessing.connection").SocketClient = connect

    # From Python 3.14 on, workers come from a server that is reached through a socket.
    context = module("multiprocessing.context")
    context.ForkServerProcess._Popen = staticmethod(context.ForkProcess._Popen)

    # An older kernel's sandbox refuses signals to children. The grader ends them after the run.
    popen = module("multiprocessing.popen_fork").Popen
    send_signal = popen._send_signal

    def send_signal_or_abandon(worker: Any, signal: int) -> None:
        try:
            send_signal(worker, signal)
        except PermissionError:
            worker.returncode = -signal

    popen._send_signal = send_signal_or_abandon


install()
