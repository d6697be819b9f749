"""The same tasks on a Dask cluster. Rules, plugins and weights travel with each task."""

import logging
import re
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import CancelledError
from importlib import metadata
from itertools import islice
from typing import Any, cast

from aoe3.common.faults import RulesError, fault
from aoe3.common.translation import listed
from aoe3.lab.workers import AHEAD, Result, Task, Workers, give_up

_ADDRESS = re.compile(r"((tcp|tls)://)?[\w.:\[\]-]+:[0-9]{1,5}")
# By Dask's names for them. Tasks travel in forms that only equal versions of these are sure to share.
_PACKAGES = {"dask": "dask", "distributed": "distributed", "python": "Python"}
_VERSIONS_HINT = "Install the same versions here, on the scheduler and on every worker."


class Cluster(Workers):
    """Waits for a scheduler and a worker for as long as Dask's `distributed.comm.timeouts.connect` says.

    If the cluster has other versions of Dask or Python but can run a task, `warn` is told of them.
    """

    cores = 0

    def __init__(self, address: str, warn: Callable[[str], None] = warnings.warn) -> None:
        try:
            import dask
            import distributed
        except ImportError:
            raise fault(None, "--scheduler needs Dask", 'Install it with: pip install "aoe3[cluster]"') from None
        self._killed = distributed.KilledWorker
        self._patience = dask.config.get("distributed.comm.timeouts.connect")
        hint = "Give the address that `dask scheduler` printed, such as tcp://HOST:8786."
        if not _ADDRESS.fullmatch(address):
            raise fault(None, f"`{address}` is not the address of a Dask scheduler", hint)
        # `_note_versions` says it shorter. Dask warns from a thread of its own, each time that it connects again.
        warnings.filterwarnings("ignore", "Mismatched versions")
        try:
            self._client = distributed.Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, TypeError):  # the last is what tls:// gives without certificates
            raise fault(None, f"no Dask scheduler answers at {address}", hint) from None
        self._mismatch = ""
        try:
            self._check_cluster(warn)
        except BaseException:
            self.close()
            raise

    def map(
        self, work: Callable[[Task], Result], tasks: Iterable[Task], lost: Callable[[Task], Result] = give_up
    ) -> Iterator[Result]:
        waiting = iter(tasks)
        running: deque[tuple[Task, Callable[..., Result]]] = deque()
        try:
            while True:
                threads = sum(self._client.nthreads().values())  # type: ignore[no-untyped-call]
                room = AHEAD * max(1, threads) - len(running)
                for task in islice(waiting, max(room, 0)):
                    running.append((task, self._client.submit(work, task, pure=False).result))
                if not running:
                    return
                task, fetch = running.popleft()
                try:
                    result = self._result(fetch)
                except self._killed:
                    result = lost(task)
                yield result
        except (OSError, CancelledError) as error:
            raise self._failure(error) from None

    def close(self) -> None:
        self._client.close()  # type: ignore[no-untyped-call]
        if self._mismatch:
            logging.disable(logging.NOTSET)

    def _check_cluster(self, warn: Callable[[str], None]) -> None:
        try:
            # Workers may still be on their way, but the scheduler's versions can be told at once.
            self._note_versions()
            self._await_worker()
            self._note_versions()
            if self._mismatch:
                self._client.submit(abs, 0, pure=False).result(timeout=self._patience)
                warn(f"Warning: {self._mismatch}. {_VERSIONS_HINT}")
            self._check_aoe3()
        except RulesError as error:
            if self._mismatch:
                raise RulesError(*fault(None, self._mismatch, _VERSIONS_HINT).faults, *error.faults) from None
            raise
        except Exception as error:  # between unequal versions, Dask fails in many ways
            raise self._failure(error) from None

    def _note_versions(self) -> None:
        found = cast("Mapping[str, Any]", self._client.get_versions())  # only an asynchronous client gives a coroutine
        if differing := list(_differing_versions(found)):
            self._mismatch = f"the Dask cluster has other versions: {'; '.join(differing)}"
            logging.disable(logging.ERROR)  # Dask would log a traceback for each message that it cannot read

    def _failure(self, error: Exception) -> RulesError:
        if self._mismatch:
            return fault(None, self._mismatch, f"It could not run a task from here. {_VERSIONS_HINT}")
        return fault(None, f"the Dask cluster has stopped answering: {error}", "Start it again.")

    def _result(self, fetch: Callable[..., Result]) -> Result:
        while True:
            try:
                return fetch(timeout=2)
            except TimeoutError:
                self._await_worker()

    def _await_worker(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=self._patience)
        except TimeoutError:
            raise fault(None, "the Dask cluster has no workers", "Start some with `dask worker ADDRESS`.") from None

    def _check_aoe3(self) -> None:
        ours = metadata.version("aoe3")
        for worker, theirs in self._client.run(metadata.version, "aoe3", on_error="return").items():
            if theirs != ours:
                found = f"aoe3 {theirs}" if isinstance(theirs, str) else "no aoe3"
                raise fault(None, f"the Dask worker {worker} has {found}", f"Install aoe3 {ours} on every worker.")


def _differing_versions(found: Mapping[str, Any]) -> Iterator[str]:
    """`found` is what `Client.get_versions` gives."""
    machines = [("the scheduler", found["scheduler"]), *(("a worker", each) for each in found["workers"].values())]
    for package, name in _PACKAGES.items():
        ours = _version(found["client"], package)
        theirs: dict[str, dict[str, None]] = {}
        for who, machine in machines:
            theirs.setdefault(_version(machine, package), {})[who] = None
        if others := [f"{version} on {listed(list(who))}" for version, who in theirs.items() if version != ours]:
            yield f"{name} is {ours} here, but {', and '.join(others)}"


def _version(machine: Mapping[str, Any], package: str) -> str:
    """Python's is cut to two numbers, as its smaller releases work together."""
    version = str(machine["packages"].get(package) or "missing")
    return ".".join(version.split(".")[:2]) if package == "python" else version
