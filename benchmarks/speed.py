"""Time `compdist scan` beside compare50, Dolos, copydetect and SIM, as whole processes.

Each FOLDER holds one program a file. Without one, two classes are generated.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import synthetic
from stopwatch import COMPDIST, Timing, api, cold, heading, median, once, row

RUNNERS = Path(__file__).with_name("peers")
PYTHON_PEERS = ["compare50==1.2.15", "copydetect==0.5.0"]
NODE_PEERS = ["@dodona/dolos-lib@3.5.1"]
SIM = {".c": "sim_c", ".cpp": "sim_c++", ".java": "sim_java"}


def install(peers: Path) -> None:
    """Into a folder of their own. A peer that cannot be installed shows as failed."""
    print(f"Installing the peers into {peers}", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", peers / "venv"], check=True)
    subprocess.run([peers / "venv/bin/python", "-m", "pip", "install", "--quiet", *PYTHON_PEERS], stdout=sys.stderr)
    if npm := shutil.which("npm"):
        # Its parsers are compiled, with the headers that lie beside Node.js.
        environment = {"npm_config_nodedir": str(Path(npm).parents[1])} | dict(os.environ)
        subprocess.run([npm, "install", "--prefix", peers, *NODE_PEERS], env=environment, stdout=sys.stderr)


def time_peers(folder: Path, peers: Path) -> dict[str, Timing]:
    python = peers / "venv/bin/python"
    commands: dict[str, list[object]] = {
        "compare50": [python, RUNNERS / "run_compare50.py", folder],
        "compare50, one process": [python, RUNNERS / "run_compare50.py", folder, "--one-process"],
        "Dolos": ["node", RUNNERS / "run_dolos.mjs", folder, peers],
        "copydetect": [python, RUNNERS / "run_copydetect.py", folder],
    }
    return {name: timing for name, command in commands.items() if (timing := attempt(name, command))}


def attempt(name: str, command: list[object]) -> Timing | None:
    try:
        timing = median(lambda: once(command))
    except RuntimeError as error:
        row(name, f"failed: {str(error).splitlines()[-1]}", "", "", "")
        return None
    row(name, *timing.cells(), "")
    return timing


def time_late(folder: Path) -> Timing:
    """A scan after one more submission has come in: the one of median size."""
    files = sorted(folder.iterdir(), key=lambda file: file.stat().st_size)

    def run() -> Timing:
        with tempfile.TemporaryDirectory() as cache:
            once([*COMPDIST, "scan", folder, "--exclude", files[len(files) // 2].name], Path(cache))
            return once([*COMPDIST, "scan", folder], Path(cache))

    return median(run)


def time_class(folder: Path, title: str, peers: Path | None) -> None:
    suffixes = Counter(file.suffix for file in folder.iterdir())
    heading(f"{title}: {suffixes.total():,} files", "tool", "wall s", "CPU s", "peak MB", "times the fastest peer")
    ranked = time_peers(folder, peers) if peers else {}
    if peers:
        attempt("SIM, best matches only", [SIM.get(suffixes.most_common(1)[0][0], "sim_text"), "-p", "-R", folder])
    fastest = min(ranked.values(), default=None)
    for name, timing in (
        ("compdist, cold", cold([*COMPDIST, "scan", folder])),
        ("compdist, one late submission", time_late(folder)),
        ("compdist, cold, JSON with passages", cold([*COMPDIST, "scan", folder, "--json"])),
        ("`compdist.scan`, cold, with passages", cold(api(f"scan({str(folder)!r})"))),
    ):
        row(name, *timing.cells(), f"{fastest.wall / timing.wall:.1f}" if fastest else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument(
        "--peers",
        type=Path,
        default=Path.home() / ".cache/compdist-peers",
        help="where the peers are installed; pip and npm fill it if it is missing (default: %(default)s)",
    )
    parser.add_argument("--no-peers", action="store_true", help="time compdist alone")
    arguments = parser.parse_args()
    peers = None if arguments.no_peers else arguments.peers.absolute()
    if peers and not peers.exists():
        install(peers)
    for folder in arguments.folders:
        time_class(folder, "/".join(folder.absolute().parts[-2:]), peers)
    for count, lines in () if arguments.folders else ((250, 300), (400, 100)):
        with tempfile.TemporaryDirectory() as scratch:
            texts = (synthetic.program(random.Random(seed), lines) for seed in range(count))
            time_class(synthetic.write(Path(scratch), texts, ".cpp"), f"Generated C++ of {lines} lines", peers)


if __name__ == "__main__":
    main()
