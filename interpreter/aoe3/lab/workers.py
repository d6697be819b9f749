"""Runs tasks on several cores, and gives their results in the order of the tasks.

Each worker has one task at a time on a pipe of its own. The standard pools cannot say which task a dead
worker had, and their workers outlive a parent that is killed.
"""

import os
import pickle
import platform
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import NoReturn, TypeVar

from aoe3.common.faults import fault
from aoe3.lab.worker_process import WorkerProcess

Task = TypeVar("Task")
Result = TypeVar("Result")

ATTEMPTS = 2
# How many results each worker may be ahead of the slowest task. This keeps memory flat.
AHEAD = 4
DEAD_WORKER_HINT = "Look for a plugin that ends its process, or a machine that is short of memory."
_HAS_GLIBC = sys.platform == "linux" and platform.libc_ver()[0] == "glibc"


def give_up(task: object) -> NoReturn:
    raise fault(None, "a worker process died again on the same task", DEAD_WORKER_HINT)


class Workers(AbstractContextManager["Workers"]):
    """Does the work in this process. Leaving the `with` block ends whatever a subclass has started."""

    # How many of this machine's it plays on.
    cores = 1

    def map(
        self, work: Callable[[Task], Result], tasks: Iterable[Task], lost: Callable[[Task], Result] = give_up
    ) -> Iterator[Result]:
        """`work`, tasks and results must pickle. A task that keeps killing its worker gives `lost(task)`."""
        return (work(task) for task in tasks)

    def release(self) -> None:
        """Free this machine's memory of them. A later `map` starts them again."""

    def halve(self) -> None:
        """Start anew with half of this machine's workers, for games that take much more memory than those so far."""

    def close(self) -> None:
        self.release()

    def __exit__(self, *error: object) -> None:
        self.close()


class Processes(Workers):
    """Starts its processes when they are first needed. One that dies is replaced, and its task tried again."""

    def __init__(self, jobs: int | None = None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.cores = self._jobs = jobs or cores or 1
        self._idle: list[WorkerProcess] = []
        self._started: set[WorkerProcess] = set()

    def map(
        self, work: Callable[[Task], Result], tasks: Iterable[Task], lost: Callable[[Task], Result] = give_up
    ) -> Iterator[Result]:
        _return_freed_memory()
        waiting = enumerate(tasks)
        busy: dict[WorkerProcess, tuple[int, Task, int]] = {}
        done: dict[int, Callable[[], Result]] = {}
        answers: SimpleQueue[tuple[WorkerProcess, bytes | None]] = SimpleQueue()
        due = 0

        def hand_out(number: int, task: Task, attempt: int) -> None:
            process = self._idle.pop() if self._idle else self._start()
            busy[process] = number, task, attempt
            process.send(work, task, lambda answer: answers.put((process, answer)))

        def collect(process: WorkerProcess, answer: bytes | None) -> None:
            number, task, attempt = busy.pop(process)
            if answer is not None:
                self._idle.append(process)
                done[number] = partial(_returned_or_raised, pickle.loads(answer))
                return
            process.end()
            if attempt < ATTEMPTS:
                hand_out(number, task, attempt + 1)
            else:
                done[number] = partial(lost, task)

        try:
            while True:
                while len(busy) < self._jobs and len(done) < AHEAD * self._jobs and (following := next(waiting, None)):
                    hand_out(*following, attempt=1)
                if due in done:
                    yield done.pop(due)()
                    due += 1
                elif busy:
                    with suppress(Empty):  # without a timeout, Windows would not deliver Ctrl-C
                        collect(*answers.get(timeout=0.5))
                else:
                    return
        finally:
            for process in busy:
                process.end()

    def release(self) -> None:
        while self._started:
            self._started.pop().end()
        self._idle.clear()

    def halve(self) -> None:
        self._jobs = (self.cores + 1) // 2
        self.release()

    def _start(self) -> WorkerProcess:
        # The process inherits this, and so prints no traceback if Ctrl-C comes while it is still importing.
        with on_ctrl_c(signal.SIG_IGN):
            process = WorkerProcess()
            self._started.add(process)
        return process


def local_workers(jobs: int | None) -> Workers:
    """One job is done in this process. None takes all cores."""
    return Workers() if jobs == 1 else Processes(jobs)


def _return_freed_memory() -> None:
    """The C library of most Linux systems would keep the 15 MB that a lesson's arrays took, while the workers grow."""
    if _HAS_GLIBC:
        import ctypes

        ctypes.CDLL(None).malloc_trim(0)


def _returned_or_raised(answer: Result | Exception) -> Result:
    if isinstance(answer, Exception):
        raise answer
    return answer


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
