"""The same tasks on a Dask cluster. Rules, plugins and weights travel with each task."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from importlib import metadata
from itertools import islice
from typing import Any

from aoe3.lab.workers import AHEAD, Result, Task, Workers, give_up
from aoe3.language.faults import fault

_ADDRESS = re.compile(r"((tcp|tls)://)?[\w.:\[\]-]+:[0-9]{1,5}")


class Cluster(Workers):
    """Waits for a scheduler and a worker for as long as Dask's `distributed.comm.timeouts.connect` says."""

    def __init__(self, address: str) -> None:
        try:
            import dask
            import distributed
        except ImportError:
            raise fault(None, "--scheduler needs Dask", 'Install it with: pip install "aoe3[cluster]"') from None
        dask_api: Any = distributed
        self._killed = distributed.KilledWorker
        self._patience = dask.config.get("distributed.comm.timeouts.connect")
        hint = "Give the address that `dask scheduler` printed, such as tcp://HOST:8786."
        if not _ADDRESS.fullmatch(address):
            raise fault(None, f"`{address}` is not the address of a Dask scheduler", hint)
        try:
            self._client = dask_api.Client(address, set_as_default=False)
        except (OSError, ValueError, TypeError):  # the last is what tls:// gives without certificates
            raise fault(None, f"no Dask scheduler answers at {address}", hint) from None
        try:
            self._await_worker()
            self._check_versions()
        except BaseException:
            self.close()
            raise

    def map(
        self, work: Callable[[Task], Result], tasks: Iterable[Task], lost: Callable[[Task], Result] = give_up
    ) -> Iterator[Result]:
        waiting = iter(tasks)
        running: deque[tuple[Task, Any]] = deque()
        try:
            while True:
                room = AHEAD * max(1, sum(self._client.nthreads().values())) - len(running)
                for task in islice(waiting, max(room, 0)):
                    running.append((task, self._client.submit(work, task, pure=False)))
                if not running:
                    return
                task, future = running.popleft()
                try:
                    result = self._result(future)
                except self._killed:
                    result = lost(task)
                yield result
        except (OSError, CancelledError) as error:
            raise fault(None, f"the Dask cluster has stopped answering: {error}", "Start it again.") from None

    def close(self) -> None:
        self._client.close()

    def _result(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=2)
            except TimeoutError:
                self._await_worker()

    def _await_worker(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=self._patience)
        except TimeoutError:
            raise fault(None, "the Dask cluster has no workers", "Start some with `dask worker ADDRESS`.") from None

    def _check_versions(self) -> None:
        ours = metadata.version("aoe3")
        for worker, theirs in self._client.run(metadata.version, "aoe3", on_error="return").items():
            if theirs != ours:
                found = f"aoe3 {theirs}" if isinstance(theirs, str) else "no aoe3"
                raise fault(None, f"the Dask worker {worker} has {found}", f"Install aoe3 {ours} on every worker.")
