"""Work shared with forked copies of this process, which start in milliseconds and need nothing sent to them.

This process works too, and does whatever a copy has failed to deliver. So a copy that dies, or meets an error,
changes nothing but the time.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_MOST_CHUNKS = 256  # a ticket is one byte, so that reading one is atomic
_CHUNKS_PER_PROCESS = 32  # enough that all end at about the same time
_MOST_WAITING = 64 << 20  # bytes of results; a copy that has so many calls off the rest


def is_safe() -> bool:
    """The system libraries of macOS do not survive a fork, and nor does a lock that another thread holds."""
    return sys.platform == "linux" and threading.active_count() == 1


def shared(
    function: Callable[[Item], Outcome], items: Sequence[Item], processes: int, begun: Callable[[int], object]
) -> list[Outcome]:
    """`function(item)` in order, for all items or for some of the first. `begun` hears how many have been taken."""
    size = -(-len(items) // min(processes * _CHUNKS_PER_PROCESS, _MOST_CHUNKS))
    chunks = [items[first : first + size] for first in range(0, len(items), size)]

    def outcomes_of(ticket: int) -> list[Outcome]:
        return [function(item) for item in chunks[ticket]]

    done: dict[int, list[Outcome]] = {}
    with ExitStack() as held:
        tickets, issue = os.pipe()
        held.callback(os.close, tickets)
        os.write(issue, bytes(range(len(chunks))))
        os.close(issue)
        replies: list[int] = []
        with suppress(OSError):  # with no memory or descriptor for another copy, fewer share the work
            replies.extend(_fork(outcomes_of, tickets, held) for _ in range(min(processes, len(chunks)) - 1))
        for ticket in _drawn(tickets):
            begun(ticket * size)
            done[ticket] = outcomes_of(ticket)
        for reply in replies:
            with open(reply, "rb", closefd=False) as stream, suppress(EOFError, pickle.UnpicklingError):
                while stream.peek(1):
                    done.update([pickle.load(stream)])
    return [one for ticket in range(max(done, default=0) + 1) for one in done.get(ticket) or outcomes_of(ticket)]


def _fork(outcomes_of: Callable[[int], object], tickets: int, held: ExitStack) -> int:
    """The pipe on which the copy replies."""
    assert sys.platform == "linux"
    reply, sending = os.pipe()
    held.callback(os.close, reply)
    parent = os.getpid()
    try:
        if child := os.fork():
            held.callback(_end, child)
            return reply
        os.close(reply)
        messages: list[bytes] = []
        for ticket in _drawn(tickets):
            messages.append(pickle.dumps((ticket, outcomes_of(ticket)), pickle.HIGHEST_PROTOCOL))
            if sum(map(len, messages)) > _MOST_WAITING:
                os.read(tickets, _MOST_CHUNKS)
        with open(sending, "wb") as stream:
            stream.writelines(messages)
        os._exit(0)
    finally:
        if os.getpid() != parent:
            os._exit(1)
        os.close(sending)


def _drawn(tickets: int) -> Iterator[int]:
    while ticket := os.read(tickets, 1):
        yield ticket[0]


def _end(child: int) -> None:
    assert sys.platform == "linux"
    with suppress(ChildProcessError):  # a program that ignores SIGCHLD has none to wait for
        if not os.waitpid(child, os.WNOHANG)[0]:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
