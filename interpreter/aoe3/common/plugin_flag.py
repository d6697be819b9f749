"""Tells whether a plugin's code is running, so that a command can keep what it prints out of the results."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Each thread has its own, which a swapped `sys.stdout` would not give.
_in_plugin = ContextVar("in_plugin", default=False)


def run_as_plugin(run: Callable[Arguments, Result], /, *args: Arguments.args, **named: Arguments.kwargs) -> Result:
    token = _in_plugin.set(True)
    try:
        return run(*args, **named)
    finally:
        _in_plugin.reset(token)


def is_plugin_running() -> bool:
    return _in_plugin.get()
