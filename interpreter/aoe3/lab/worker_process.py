"""One worker, and the parent's end of it. They exchange pickles over its standard input and output.

`multiprocessing` would run the user's script again in each worker, and add a process of its own that takes memory.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, NoReturn

# Gets the pickle of a result or of an exception, or None if the worker has died.
Answered = Callable[[bytes | None], None]

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
# Whatever Python's own start has printed comes before this.
_READY = b"aoe3 worker ready\n"
_BROKEN_PIPE = (EOFError, OSError, pickle.UnpicklingError)


class WorkerProcess:
    """It has one task at a time."""

    def __init__(self) -> None:
        flags = ["-X", f"utf8={sys.flags.utf8_mode}", *(["-B"] if sys.dont_write_bytecode else [])]
        command = [sys.executable, *flags, "-c", _START, *map(str, sys.path)]
        messages = None if sys.__stderr__ else subprocess.DEVNULL
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=messages)
        assert self._child.stdin
        self._tasks = self._child.stdin
        self._waiting: SimpleQueue[Answered | None] = SimpleQueue()
        threading.Thread(target=self._listen, args=[self._child.stdout], daemon=True).start()

    def send(self, work: Callable[..., object], task: object, answered: Answered) -> None:
        """`answered` is called on another thread."""
        message = pickle.dumps((work, task))
        self._waiting.put(answered)
        with suppress(OSError):  # a dead worker shows itself when its answer is read
            _write(self._tasks, message)

    def end(self) -> None:
        """Ending it twice does no harm."""
        self._child.kill()
        self._child.wait()
        self._waiting.put(None)
        with suppress(OSError):
            self._tasks.close()

    def _listen(self, answers: IO[bytes]) -> None:
        with answers:
            while (line := answers.readline()) and not line.endswith(_READY):
                pass
            while answered := self._waiting.get():
                try:
                    answered(pickle.load(answers))
                except _BROKEN_PIPE:
                    answered(None)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The answers' pipe closes only with the process, which the parent would else kill before it has said why it ends.
    tasks, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", closefd=False)
    # A plugin must neither read from the pipes nor print into them.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    # Young objects are seldom garbage. But each practice task leaves large old cycles, which must not pile up.
    gc.set_threshold(20_000, 1, 1)
    messages: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=(tasks, messages), daemon=True).start()
    with suppress(OSError):
        answers.write(_READY)
        while True:
            _write(answers, _attempt(messages.get()))


def _receive(tasks: IO[bytes], messages: SimpleQueue[bytes]) -> NoReturn:
    """However the parent ends, its end of the pipe closes. The worker then ends too, even in the middle of a task."""
    with suppress(*_BROKEN_PIPE):
        while True:
            messages.put(pickle.load(tasks))
    os._exit(1)


def _attempt(message: bytes) -> bytes:
    try:
        work, task = pickle.loads(message)
        return pickle.dumps(work(task))
    except Exception as error:
        return pickle.dumps(error)


def _write(pipe: IO[bytes], message: bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()
