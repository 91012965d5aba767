"""Batches run on a Dask cluster. Each Dask thread hands them to a worker process, as a local thread does."""

import logging
import pickle
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from compdist.model.errors import CompdistError
from compdist.runtime.batches import BATCHES_AHEAD
from compdist.runtime.folder import code_version
from compdist.runtime.worker import Worker

_CONNECT_SECONDS = 10
_WORKERLESS_SECONDS = 60  # long enough for workers to be started, or to be restarted by their nannies
_POLL_SECONDS = 2
_thread_state = threading.local()


@dataclass(frozen=True, slots=True)
class Cluster:
    executor: Executor
    address: str
    threads: Callable[[], dict[str, int]]  # by Dask worker

    def map(
        self, function: Callable[[Any], Any], batches: Iterable[Sequence[Any]], time_limit: float | None
    ) -> Iterator[Any]:
        """`function(item)` or `Lost` for each item of each batch, in order."""
        running: deque[Future[bytes]] = deque()
        most_running = max(sum(self.threads().values()), 1) * BATCHES_AHEAD
        for batch in batches:
            # As bytes, since Dask would search a list, item by item, for references to other tasks.
            running.append(self.executor.submit(_apply, code_version(), pickle.dumps((function, batch, time_limit))))
            if len(running) >= most_running:
                yield from self._result(running.popleft())
        while running:
            yield from self._result(running.popleft())

    def _result(self, future: Future[bytes]) -> list[Any]:
        from distributed import KilledWorker

        last_seen = time.monotonic()
        try:
            while wait([future], _POLL_SECONDS).not_done:
                if self.threads():
                    last_seen = time.monotonic()
                elif time.monotonic() - last_seen > _WORKERLESS_SECONDS:
                    raise CompdistError(f"the cluster at {self.address} has no workers")
            outcomes: list[Any] = pickle.loads(future.result())
        except KilledWorker:
            raise CompdistError(f"one task killed several workers of {self.address}; do they lack memory?") from None
        except (CancelledError, OSError):
            raise CompdistError(f"lost the scheduler at {self.address}") from None
        return outcomes


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    try:
        from distributed import Client
    except ImportError:
        raise CompdistError('--scheduler needs Dask: install compdist with its "dask" extra') from None
    log = logging.getLogger("distributed")
    level = log.level
    log.setLevel(logging.CRITICAL)  # failures are raised as one-line errors instead
    try:
        try:
            client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise CompdistError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            yield Cluster(client.get_executor(pure=False), address, client.nthreads)
        finally:
            client.close()
    finally:
        log.setLevel(level)


def _apply(version: bytes, request: bytes) -> bytes:
    if version != code_version():
        raise CompdistError("the cluster runs another version of compdist, of its libraries or of Python")
    if not hasattr(_thread_state, "worker"):
        _thread_state.worker = Worker()
    return pickle.dumps(_thread_state.worker.apply(*pickle.loads(request)))
