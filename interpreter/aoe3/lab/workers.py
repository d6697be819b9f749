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
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import NoReturn, TypeVar

from aoe3.common.faults import fault

Task = TypeVar("Task")
Result = TypeVar("Result")

ATTEMPTS = 2
# How many results each worker may be ahead of the slowest task. This keeps memory flat.
AHEAD = 4
# Windows waits for at most 63 handles at once, and Python adds some of its own.
_PIPES_IN_A_WAIT = 60
DEAD_WORKER_HINT = "Look for a plugin that ends its process, or a machine that is short of memory."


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
        """Go on with half of this machine's workers, for games that take much more memory than those so far."""

    def close(self) -> None:
        self.release()

    def __exit__(self, *error: object) -> None:
        self.close()


class Processes(Workers):
    """Starts its processes when they are first needed. One that dies is replaced, and its task tried again."""

    def __init__(self, jobs: int | None = None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.cores = self._jobs = jobs or cores or 1
        self._idle: list[_Process] = []
        self._started: set[_Process] = set()

    def map(
        self, work: Callable[[Task], Result], tasks: Iterable[Task], lost: Callable[[Task], Result] = give_up
    ) -> Iterator[Result]:
        waiting = enumerate(tasks)
        busy: dict[object, tuple[_Process, int, Task, int]] = {}
        done: dict[int, Callable[[], Result]] = {}
        due = 0

        def hand_out(number: int, task: Task, attempt: int) -> None:
            process = self._idle.pop() if self._idle else self._start()
            busy[process.pipe] = process, number, task, attempt
            with suppress(OSError):  # a dead worker shows itself when its answer is read
                process.pipe.send((work, task))

        def collect(process: _Process, number: int, task: Task, attempt: int) -> None:
            try:
                answer: Result | Exception = process.pipe.recv()
            except (EOFError, OSError):
                process.end()
                if attempt < ATTEMPTS:
                    hand_out(number, task, attempt + 1)
                else:
                    done[number] = partial(lost, task)
            else:
                self._idle.append(process)
                done[number] = partial(_returned_or_raised, answer)

        try:
            while True:
                while len(busy) < self._jobs and len(done) < AHEAD * self._jobs and (following := next(waiting, None)):
                    hand_out(*following, attempt=1)
                if due in done:
                    yield done.pop(due)()
                    due += 1
                elif busy:
                    for pipe in _answered([process.pipe for process, *_ in busy.values()]):
                        collect(*busy.pop(pipe))
                else:
                    return
        finally:
            for process, *_ in busy.values():
                process.end()

    def release(self) -> None:
        while self._started:
            self._started.pop().end()
        self._idle.clear()

    def halve(self) -> None:
        self._jobs = (self.cores + 1) // 2
        while len(self._idle) > self._jobs:
            self._idle.pop().end()

    def _start(self) -> "_Process":
        # The process inherits this, and so prints no traceback if Ctrl-C comes while it is still importing.
        with on_ctrl_c(signal.SIG_IGN):
            process = _Process()
            self._started.add(process)
        return process


def local_workers(jobs: int | None) -> Workers:
    """One job is done in this process. None takes all cores."""
    return Workers() if jobs == 1 else Processes(jobs)


class _Process:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()

    def end(self) -> None:
        """Ending it twice does no harm."""
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _answered(pipes: list[Connection]) -> list[object]:
    groups = [pipes[start : start + _PIPES_IN_A_WAIT] for start in range(0, len(pipes), _PIPES_IN_A_WAIT)]
    # Without a timeout, Windows would not deliver Ctrl-C. Among several groups, none may keep the others waiting.
    timeout = 0.5 if len(groups) == 1 else 0.002
    return [pipe for group in groups for pipe in wait(group, timeout)]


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


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # the parent's output is its report alone
    # Young objects are seldom garbage. But each practice task leaves large old cycles, which must not pile up.
    gc.set_threshold(20_000, 1, 1)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_attempt(pipe.recv_bytes()))


def _attempt(message: bytes) -> object:
    try:
        work, task = pickle.loads(message)
        return work(task)
    except Exception as error:
        return error


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
