"""Where batches of work run: in worker processes, each fed by a thread of an executor."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from compdist.runtime.worker import Worker


@dataclass(frozen=True, slots=True)
class Pool:
    executor: Executor
    width: int  # how many batches can run at once
    apply: Callable[..., Any]  # runs in the executor's threads, and hands a batch to a worker process

    def submit(self, function: Callable[[Any], Any], batch: Sequence[Any], time_limit: float | None) -> Future[Any]:
        return self.executor.submit(self.apply, function, batch, time_limit)

    def result(self, future: Future[Any]) -> list[Any]:
        outcomes: list[Any] = future.result()
        return outcomes


@contextmanager
def local_pool(width: int) -> Iterator[Pool]:
    workers = [Worker() for _ in range(width)]
    idle = workers.copy()

    def apply(function: Callable[[Any], Any], batch: Sequence[Any], time_limit: float | None) -> list[Any]:
        worker = idle.pop()
        try:
            return worker.apply(function, batch, time_limit)
        finally:
            idle.append(worker)

    with ThreadPoolExecutor(width) as threads:
        try:
            yield Pool(threads, width, apply)
        finally:
            for worker in workers:
                worker.close()
