"""A bounded store of bytes by key, in SQLite. Whatever goes wrong with it reads as a miss."""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from compdist.runtime.folder import is_foreign, make_private

LIMIT = 1 << 30  # bytes; holds the tokens of about 100,000 first-year programs
_FILE = "cache.sqlite3"
_EVICTED_SHARE = 4  # a full cache drops its oldest quarter, so that it is not full again at the next write
_LOCK_WAIT = 2.0  # seconds; after that, doing the work again is quicker than waiting
_KEYS_PER_QUERY = 900  # older SQLite allows 999 parameters
_PAGE_SIZE = 16384  # entries are tens of kilobytes
_SCHEMA = "CREATE TABLE IF NOT EXISTS entries (key BLOB UNIQUE, checksum INTEGER, value BLOB)"
# Not the errors of a busy, full or read-only database, but those of a damaged or foreign one.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Cache:
    def __init__(self, folder: Path, limit: int = LIMIT) -> None:
        self._path = folder / _FILE
        self._limit = limit

    def get(self, keys: Sequence[bytes]) -> Iterator[tuple[bytes, bytes]]:
        """The keys that are there, each with its value."""
        with suppress(OSError, sqlite3.Error, UnicodeError), self._connection() as db:
            for first in range(0, len(keys), _KEYS_PER_QUERY):
                some = keys[first : first + _KEYS_PER_QUERY]
                query = f"SELECT key, checksum, value FROM entries WHERE key IN ({','.join('?' * len(some))})"
                for key, checksum, value in db.execute(query, some).fetchall():
                    if isinstance(key, bytes) and isinstance(value, bytes) and checksum == _checksum(key, value):
                        yield key, value

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        rows = [(key, _checksum(key, value), value) for key, value in entries.items()]
        with suppress(OSError, sqlite3.Error, UnicodeError), self._connection() as db:
            # Taking the write lock first lets SQLite wait for it; upgrading a read lock would fail at once.
            db.execute("BEGIN IMMEDIATE")
            db.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
            self._evict(db)
            db.execute("COMMIT")

    def count(self) -> int:
        with suppress(OSError, sqlite3.Error, UnicodeError):
            if self._path.exists():
                with self._connection() as db:
                    return int(db.execute("SELECT count(*) FROM entries").fetchone()[0])
        return 0

    def size(self) -> int:
        return sum(file.stat().st_size for file in self._files() if file.is_file())

    def clear(self) -> None:
        for file in self._files():
            with suppress(FileNotFoundError, NotADirectoryError):
                file.unlink()

    def _files(self) -> list[Path]:
        return [self._path.with_name(f"{_FILE}-journal"), self._path]

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """A connection for one operation, so that no lock is held while the run computes."""
        self._create_private()
        try:
            with closing(sqlite3.connect(self._path, timeout=_LOCK_WAIT, isolation_level=None)) as db:
                # No waiting for the disk: the checksums catch what a power cut may leave. The rollback journal
                # stays, since WAL needs shared memory, which home folders on a network lack.
                db.execute("PRAGMA synchronous = OFF")
                db.execute(f"PRAGMA page_size = {_PAGE_SIZE}")
                db.execute(_SCHEMA)
                yield db
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                self.clear()
            raise

    def _create_private(self) -> None:
        if not self._path.exists():
            make_private(self._path.parent)
            # SQLite would create it readable by all. It gives the journal the database's mode.
            os.close(os.open(self._path, os.O_CREAT | os.O_WRONLY, 0o600))
        elif is_foreign(self._path):
            raise PermissionError(self._path)

    def _evict(self, db: sqlite3.Connection) -> None:
        used = f"SELECT (page_count - freelist_count) * {_PAGE_SIZE} FROM pragma_page_count, pragma_freelist_count"
        oldest = "SELECT rowid FROM entries ORDER BY rowid LIMIT 1 + (SELECT count(*) FROM entries) / ?"
        while db.execute(used).fetchone()[0] > self._limit:
            if not db.execute(f"DELETE FROM entries WHERE rowid IN ({oldest})", [_EVICTED_SHARE]).rowcount:
                break


def _checksum(key: bytes, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key))
