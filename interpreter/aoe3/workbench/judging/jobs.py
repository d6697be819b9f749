"""Long jobs, one at a time, each in a process of its own. So the server stays quick, and a job can always be ended."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

# Takes the step that is being done, and how much of how much of it is finished.
Tell = Callable[[str, int, int], None]
# It must pickle, and should wind up soon after the event is set.
Work = Callable[[Tell, threading.Event], None]

_SECONDS_TO_WIND_UP = 15


@dataclass(frozen=True)
class Progress:
    """`step` counts from 1, and is 0 until the job has told of any. `seconds_left` is for that step alone."""

    is_waiting: bool = True
    is_stopping: bool = False
    step: int = 0
    task: str = ""
    done: int = 0
    total: int = 0
    seconds_left: int | None = None


@dataclass
class _Job:
    work: Work
    progress: Progress = field(default_factory=Progress)
    running: tuple[BaseProcess, Connection] | None = None
    has_ended: threading.Event = field(default_factory=threading.Event)
    step_began: float = 0

    def note(self, task: str, done: int, total: int) -> None:
        last, now = self.progress, time.monotonic()
        is_new = task != last.task or done < last.done
        self.step_began = now if is_new else self.step_began
        left = round((now - self.step_began) * (total - done) / done) if done and not is_new else None
        self.progress = replace(last, step=last.step + is_new, task=task, done=done, total=total, seconds_left=left)


class Jobs:
    """A job goes by a name, and is forgotten when it ends. What it finds, it must write down itself."""

    def __init__(self) -> None:
        self._jobs: dict[str, _Job] = {}
        self._lock = threading.RLock()

    def add(self, name: str, work: Work) -> None:
        with self._lock:
            self._jobs[name] = _Job(work)
            self._start_next()

    def progress(self) -> dict[str, Progress]:
        with self._lock:
            return {name: job.progress for name, job in self._jobs.items()}

    def stop(self, name: str) -> None:
        """Asks it to wind up. One that is still waiting never starts."""
        with self._lock:
            job = self._jobs.get(name)
            if job and job.running:
                job.progress = replace(job.progress, is_stopping=True)
                with suppress(OSError):  # it has just ended
                    job.running[1].send("stop")
            elif job:
                del self._jobs[name]

    def end(self, name: str, patience: float = 0) -> None:
        """Returns when its process is gone, which is killed unless it winds up within so many seconds."""
        with self._lock:
            self.stop(name)
            job = self._jobs.get(name)
        if job and job.running and not job.has_ended.wait(patience):
            job.running[0].kill()
            job.has_ended.wait()

    def close(self) -> None:
        for name in reversed(self.progress()):
            self.end(name, _SECONDS_TO_WIND_UP)

    def _start_next(self) -> None:
        name, job = next(iter(self._jobs.items()), ("", None))
        if job is None or job.running:
            return
        context = multiprocessing.get_context("spawn")
        pipe, far_end = context.Pipe()
        # A daemon is ended when Python ends, and not waited for.
        process = context.Process(target=_work, args=(job.work, far_end), daemon=True)
        try:
            with far_end:
                process.start()
        except OSError:
            del self._jobs[name]
            raise
        job.running, job.progress = (process, pipe), Progress(is_waiting=False)
        threading.Thread(target=self._follow, args=(name, job, process, pipe), daemon=True).start()

    def _follow(self, name: str, job: _Job, process: BaseProcess, pipe: Connection) -> None:
        with suppress(EOFError, OSError):
            while True:
                told = pipe.recv()
                with self._lock:
                    job.note(*told)
        process.join()
        with self._lock:
            pipe.close()
            del self._jobs[name]
            job.has_ended.set()
            self._start_next()


def _work(work: Work, pipe: Connection) -> None:
    # Ctrl-C in the server's window is for the server, which then asks the job to stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    stop = threading.Event()
    threading.Thread(target=_listen, args=(pipe, stop), daemon=True).start()
    work(lambda *told: pipe.send(told), stop)
    # Python would take seconds to clear up after the lab, and the next job would wait for that.
    sys.stdout.flush()
    os._exit(0)


def _listen(pipe: Connection, stop: threading.Event) -> None:
    """However the server ends, its side of the pipe closes."""
    with suppress(EOFError, OSError):
        while pipe.recv():
            stop.set()
    os._exit(1)
