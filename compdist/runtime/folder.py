"""Where the cache lives, and the code version that its entries are keyed by."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path

# The packages whose source determines what is stored.
_PACKAGES = (
    "analysis",
    "collect",
    "detect",
    "embed",
    "extract",
    "indexing",
    "measure",
    "model",
    "normalize",
    "runtime",
)
# Likewise for libraries, as prefixes of their .dist-info folders.
_LIBRARIES = ("beautifulsoup4-", "chardet-", "pygments-", "pypdfium2-", "zstandard-")


def cache_folder() -> Path:
    if moved := os.environ.get("COMPDIST_CACHE_DIR"):
        return Path(moved).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("compdist", appauthor=False)


def make_private(folder: Path) -> None:
    """Create `folder`, and any missing parent, for this user alone."""
    if not folder.parent.exists() and folder.parent != folder:
        make_private(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)


def is_foreign(path: Path) -> bool:
    """Another user owns it, and so could read what is kept there, or plant entries."""
    return sys.platform != "win32" and path.stat().st_uid != os.getuid()


@cache
def code_version() -> bytes:
    """A hash that changes with any edit of the code or upgrade of a library."""
    version = hashlib.sha256(f"{sys.version_info[:2]} {sys.byteorder} {_library_versions()}".encode())
    root = os.path.dirname(os.path.dirname(__file__))
    for package in _PACKAGES:
        for folder, inner, names in os.walk(os.path.join(root, package)):
            inner[:] = sorted(set(inner) - {"__pycache__"})
            for name in sorted(names):
                if name.endswith(".py"):
                    with open(os.path.join(folder, name), "rb") as source:
                        version.update(source.read())
    return version.digest()


def _library_versions() -> list[str]:
    # Importing the libraries, or importlib.metadata, would cost more than a small run takes.
    names = (name.lower() for folder in sys.path if os.path.isdir(folder) for name in os.listdir(folder))
    return sorted({name for name in names if name.startswith(_LIBRARIES)})
