"""Runs tasks on several cores, and gives their results in the order of the tasks.

Each worker has one task at a time on a pipe of its own. The standard pools cannot say which task a dead
worker had, and their workers outlive a parent that is killed.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from typing import Any, Self, TypeVar

from aoe3.language.faults import fault

Task = TypeVar("Task")
Result = TypeVar("Result")

ATTEMPTS = 2
# How many results each worker may be ahead of the slowest task. This keeps memory flat.
AHEAD = 4


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def give_up(task: object) -> Any:
    hint = "Look for a plugin that ends its process, or a machine that is short of memory."
    raise fault(None, "a worker process died again on the same task", hint)


class Workers:
    """Does the work in this process. Leaving the `with` block ends whatever a subclass has started."""

    def map(
        self, work: Callable[[Task], Result], tasks: Iterable[Task], lost: Callable[[Task], Result] = give_up
    ) -> Iterator[Result]:
        """`work`, tasks and results must pickle. A task that keeps killing its worker gives `lost(task)`."""
        return (work(task) for task in tasks)

    def close(self) -> None:
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class Processes(Workers):
    """Starts its processes when they are first needed. One that dies is replaced, and its task tried again."""

    def __init__(self, jobs: int | None = None) -> None:
        self._jobs = jobs or all_cores()
        self._idle: list[_Process] = []
        self._started: set[_Process] = set()

    def map(
        self, work: Callable[[Task], Result], tasks: Iterable[Task], lost: Callable[[Task], Result] = give_up
    ) -> Iterator[Result]:
        waiting = enumerate(tasks)
        busy: dict[Any, tuple[_Process, int, Task, int]] = {}
        done: dict[int, Callable[[], Result]] = {}
        due = 0

        def hand_out(number: int, task: Task, attempt: int) -> None:
            process = self._idle.pop() if self._idle else self._start()
            busy[process.pipe] = process, number, task, attempt
            with suppress(OSError):  # a dead worker shows itself when its answer is read
                process.pipe.send((work, task))

        def collect(process: _Process, number: int, task: Task, attempt: int) -> None:
            try:
                answer: _Answer = process.pipe.recv()
            except (EOFError, OSError):
                self._end(process)
                if attempt < ATTEMPTS:
                    hand_out(number, task, attempt + 1)
                else:
                    done[number] = lambda: lost(task)
            else:
                self._idle.append(process)
                done[number] = answer.result

        try:
            while True:
                while len(busy) < self._jobs and len(done) < AHEAD * self._jobs and (following := next(waiting, None)):
                    hand_out(*following, attempt=1)
                if due in done:
                    yield done.pop(due)()
                    due += 1
                elif busy:
                    # Without a timeout, Windows would not deliver Ctrl-C.
                    for pipe in wait(list(busy), timeout=0.5):
                        collect(*busy.pop(pipe))
                else:
                    return
        finally:
            for process, *_ in busy.values():
                self._end(process)

    def close(self) -> None:
        for process in list(self._started):
            self._end(process)
        self._idle.clear()

    def _start(self) -> "_Process":
        # The process inherits this, and so prints no traceback if Ctrl-C comes while it is still importing.
        with on_ctrl_c(signal.SIG_IGN):
            process = _Process()
            self._started.add(process)
        return process

    def _end(self, process: "_Process") -> None:
        process.end()
        self._started.discard(process)


class _Process:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


class _Answer:
    def __init__(self, value: Any = None, error: Exception | None = None) -> None:
        self._value, self._error = value, error

    def result(self) -> Any:
        if self._error:
            raise self._error
        return self._value


@contextmanager
def on_ctrl_c(handler: Callable[..., None] | signal.Handlers) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # the parent's output is its report alone
    gc.set_threshold(20_000, 20, 20)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            message = pipe.recv_bytes()
            pipe.send(_attempt(message))


def _attempt(message: bytes) -> _Answer:
    try:
        work, task = pickle.loads(message)
        return _Answer(work(task))
    except Exception as error:
        return _Answer(error=error)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
