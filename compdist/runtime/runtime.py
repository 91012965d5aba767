"""What every command works with: the cache, the worker processes and the progress callback."""

import hashlib
import os
import sys
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Self, TypeVar

from compdist.model.errors import CompdistError
from compdist.model.settings import Progress
from compdist.runtime import forks
from compdist.runtime.cache import Cache
from compdist.runtime.folder import cache_folder, code_version

if TYPE_CHECKING:
    from concurrent.futures import Future

    from compdist.runtime.executors import Pool

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_WORTH_PROCESSES = 1.0  # seconds of work; starting a worker and feeding it costs about a quarter of that
_SECONDS_PER_FORK = 0.04  # of work, for a fork to pay: both processes then fault on every page that they write
_ROUND_SECONDS = 2.0  # forks deliver this often
_ROUND_ITEMS = 8  # for each fork at least, so that little is lost in waiting for the last
_BATCH_SECONDS = 0.2  # long beside the 9 ms that a Dask task costs, short enough to share the work evenly
_BATCHES_AHEAD = 3  # for each worker: enough to keep it busy, few enough to bound the memory
_WRITE_BYTES = 16 << 20  # an interrupted run loses no more than this of its cache entries
_KEY_BYTES = 16


class Runtime:
    def __init__(
        self,
        jobs: int | None = None,
        no_cache: bool = False,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        if jobs is not None and jobs < 0:
            raise CompdistError(f"--jobs must be 0 (all cores) or more, not {jobs}")
        self.jobs = jobs or _usable_cores()
        self.folder = None if no_cache else cache_folder()
        self.cache = Cache(self.folder) if self.folder else None
        self.progress: Progress = progress or (lambda stage, done, total: None)
        self._scheduler = scheduler
        self._open = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._open.close()

    def map(
        self, function: Callable[[Item], Outcome], items: Sequence[Item], *, stage: str, seconds: float
    ) -> Iterator[Outcome]:
        """`function(item)` in order. `seconds` estimates all the work, and decides whether processes pay."""
        worth_starting = self.jobs > 1 and len(items) > 1 and seconds >= _WORTH_PROCESSES
        if self._scheduler or (worth_starting and not forks.is_safe()):
            return self.map_isolated(function, items, stage=stage, seconds=seconds, lost=_give_up)
        return self.spread(function, items, seconds, stage)

    def spread(
        self, function: Callable[[Item], Outcome], items: Sequence[Item], seconds: float, stage: str = "Comparing"
    ) -> Iterator[Outcome]:
        """As `map`, for a function that draws on too much to be sent. Only forks can share such work."""
        processes = min(self.jobs, int(seconds / _SECONDS_PER_FORK), len(items))
        if processes < 2 or not forks.is_safe():
            yield from self.reported(map(function, items), stage, len(items))
            return
        size = max(int(len(items) * _ROUND_SECONDS * processes / seconds), _ROUND_ITEMS * processes)
        first = 0
        while first < len(items):
            report = partial(self._report_from, stage, first, len(items))
            done = forks.shared(function, items[first : first + size], processes if forks.is_safe() else 1, report)
            first += len(done)
            yield from done
            done.clear()
        self.progress(stage, len(items), len(items))

    def map_isolated(
        self,
        function: Callable[[Item], Outcome],
        items: Sequence[Item],
        *,
        stage: str,
        seconds: float,
        lost: Callable[[], Outcome],
        time_limit: float | None = None,
    ) -> Iterator[Outcome]:
        """As `map`, but never in this process. An item that crashes or hangs gives `lost()`."""
        if not items:
            return iter(())
        from compdist.runtime.worker import Lost

        outcomes = self._in_batches(function, items, seconds, time_limit)
        return self.reported((lost() if isinstance(o, Lost) else o for o in outcomes), stage, len(items))

    def cached(self, kind: str, keys: Sequence[bytes], compute: Callable[[list[int]], Iterable[bytes]]) -> list[bytes]:
        """The bytes of each key. `compute` is given one index for each distinct key that the cache lacks."""
        return self.cached_records(kind, keys, compute, bytes)

    def cached_records(
        self,
        kind: str,
        keys: Sequence[bytes],
        compute: Callable[[list[int]], Iterable[bytes]],
        decode: Callable[[bytes], Outcome],
        passing: Container[bytes] = (),
    ) -> list[Outcome]:
        """As `cached`, with each value decoded. Values in `passing` are never stored."""
        if not keys:
            return []
        prefix = hashlib.sha256(code_version() + kind.encode()).digest()
        keys = [hashlib.sha256(prefix + key).digest()[:_KEY_BYTES] for key in keys]
        values = {key: decode(data) for key, data in self.cache.get(keys)} if self.cache else {}
        missing = {key: index for index, key in enumerate(keys) if key not in values}
        unwritten: dict[bytes, bytes] = {}
        size = 0
        for key, data in zip(missing, compute(list(missing.values())) if missing else (), strict=True):
            values[key] = decode(data)
            if self.cache and data not in passing:
                unwritten[key] = data
                size += len(data)
                if size >= _WRITE_BYTES:
                    self.cache.put(unwritten)
                    unwritten, size = {}, 0
        if self.cache and unwritten:
            self.cache.put(unwritten)
        return [values[key] for key in keys]

    def reported(self, outcomes: Iterable[Outcome], stage: str, total: int) -> Iterator[Outcome]:
        for done, outcome in enumerate(outcomes, 1):
            self.progress(stage, done, total)
            yield outcome

    def _report_from(self, stage: str, first: int, total: int, more: int) -> None:
        self.progress(stage, first + more, total)

    @cached_property
    def _cluster(self) -> "Pool":
        from compdist.runtime.cluster import cluster_pool

        assert self._scheduler
        return self._open.enter_context(cluster_pool(self._scheduler))

    def _in_batches(
        self, function: Callable[[Item], Any], items: Sequence[Item], seconds: float, time_limit: float | None
    ) -> Iterator[Any]:
        from compdist.runtime.executors import local_pool

        size = max(1, min(len(items), int(len(items) * _BATCH_SECONDS / max(seconds, _BATCH_SECONDS))))
        running: deque[Future[Any]] = deque()
        # Local workers end with their stage, as their threads would rule out forks. So do they with a failed run.
        with self._open.enter_context(ExitStack()) as stage:
            pool = self._cluster if self._scheduler else stage.enter_context(local_pool(self.jobs))
            for first in range(0, len(items), size):
                running.append(pool.submit(function, items[first : first + size], time_limit))
                if len(running) >= pool.width * _BATCHES_AHEAD:
                    yield from pool.result(running.popleft())
            while running:
                yield from pool.result(running.popleft())


def _give_up() -> Any:
    raise CompdistError("a worker process died twice on the same task, perhaps for lack of memory; try --jobs 1")


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
