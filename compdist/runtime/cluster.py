"""A Dask cluster as the pool. Each of its threads hands batches to a child process, just as a local thread does."""

import logging
import pickle
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from compdist.model.errors import CompdistError
from compdist.runtime.executors import Pool
from compdist.runtime.folder import code_version
from compdist.runtime.worker import Worker

_CONNECT_SECONDS = 10
_WORKERLESS_SECONDS = 60  # long enough for workers to be started, or to be restarted by their nannies
_POLL_SECONDS = 2
_own = threading.local()


@dataclass(frozen=True, slots=True)
class _Cluster(Pool):
    address: str
    threads: Callable[[], dict[str, int]]  # by worker

    def submit(self, function: Callable[[Any], Any], batch: Sequence[Any], time_limit: float | None) -> Future[Any]:
        # As bytes, since Dask would search a list, item by item, for references to other tasks.
        return self.executor.submit(self.apply, code_version(), pickle.dumps((function, batch, time_limit)))

    def result(self, future: Future[Any]) -> list[Any]:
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
def cluster_pool(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise CompdistError('--scheduler needs Dask: install compdist with its "dask" extra') from None
    log = logging.getLogger("distributed")
    level = log.level
    log.setLevel(logging.CRITICAL)  # what matters reaches the user as one line
    try:
        try:
            client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise CompdistError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            width = max(sum(client.nthreads().values()), 1)
            yield _Cluster(client.get_executor(pure=False), width, _apply, address, client.nthreads)
        finally:
            client.close()
    finally:
        log.setLevel(level)


def _apply(version: bytes, request: bytes) -> bytes:
    if version != code_version():
        raise CompdistError("the cluster runs another version of compdist, of its libraries or of Python")
    if not hasattr(_own, "worker"):
        _own.worker = Worker()
    return pickle.dumps(_own.worker.apply(*pickle.loads(request)))
