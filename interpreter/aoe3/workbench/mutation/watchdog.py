"""Cuts off work that takes too much processor time, on every platform."""

import _thread
import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# The signal is only simulated. It cannot be that of Ctrl-C, which workers ignore.
_SIGNAL = signal.SIGABRT
_LOOK_EVERY = 0.1


class CutOff(BaseException):
    """It is no `Exception`, so that nothing on its way takes it for a plugin's fault."""


@contextmanager
def watchdog() -> Iterator[Callable[[float], None]]:
    """Gives a function that grants so many seconds from now. When they are used up, `CutOff` is raised."""
    deadline, done = math.inf, threading.Event()

    def grant(seconds: float) -> None:
        nonlocal deadline
        deadline = time.process_time() + seconds

    def watch() -> None:
        while not done.wait(_LOOK_EVERY):
            if time.process_time() > deadline:
                _thread.interrupt_main(_SIGNAL)

    def cut_off(*_: object) -> None:
        if not done.is_set():
            raise CutOff

    usual = signal.signal(_SIGNAL, cut_off)
    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield grant
    finally:
        done.set()
        thread.join()
        signal.signal(_SIGNAL, signal.SIG_DFL if usual is None else usual)
