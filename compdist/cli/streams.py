"""Standard output, for results, and standard error, for progress and warnings."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from compdist.model.errors import CompdistError
from compdist.render.safe import visible

_SECONDS_BEFORE_PROGRESS = 1.0  # shorter work is over before a bar could be read


def is_watched() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def tell(message: str) -> None:
    """One line on standard error. A run does not fail because nobody listens."""
    if sys.stderr:
        with suppress(OSError):
            print(f"compdist: {visible(message)}", file=sys.stderr, flush=True)


def write_result(data: bytes) -> None:
    if sys.stdout is None:
        raise CompdistError("cannot write the result: standard output is closed")
    try:
        # Under `python -u` the stream is raw, and one write may take only a part.
        left = memoryview(data)
        while left:
            left = left[sys.stdout.buffer.write(left) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL):
            raise BrokenPipeError from None
        raise CompdistError(f"cannot write the result: {error.strerror}") from None


class _Bars:
    """One tqdm bar at a time, once the run has proved long."""

    def __init__(self) -> None:
        self._shown_from = time.monotonic() + _SECONDS_BEFORE_PROGRESS
        self._bar: Any = None
        self._stage = ("", 0)

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self._bar is not None and self._stage == (stage, total):
            self._bar.update(done - self._bar.n)
        elif time.monotonic() >= self._shown_from:
            from tqdm import tqdm

            self.close()
            self._stage = (stage, total)
            self._bar = tqdm(desc=stage, total=total, initial=done, leave=False, unit="", dynamic_ncols=True)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextmanager
def progress(quiet: bool) -> Iterator[_Bars | None]:
    bars = _Bars()
    try:
        yield bars if is_watched() and not quiet else None
    finally:
        bars.close()
