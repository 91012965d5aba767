"""`--scheduler`, with a real scheduler and two worker processes on this machine."""

import socket
import subprocess
import sys

import pytest
from material import before_each_reading, docx, essay, importing
from sentence_model import translated, write_model
from support import cli, refusal, spawn, write_tree

distributed = pytest.importorskip("distributed")

# The first reader of 5.docx kills the Dask worker that started it.
KILL = """
    if b"KILL" in file.data and not os.path.exists("killed"):
        open("killed", "w").close()
        os.kill(os.getppid(), 9)
"""


@pytest.fixture
def cluster(here):
    local = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
        "protocol": "tcp://",
    }
    with distributed.LocalCluster(n_workers=0, scheduler_port=0, **local) as scheduler:
        address = scheduler.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--local-directory", here / "dask"]
        environment = importing(before_each_reading(here / "faults", KILL))
        workers = [subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            scheduler.wait_for_workers(2, timeout=60)
            yield address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_gives_the_same_bytes_also_when_a_worker_is_killed(here, cluster):
    address, workers = cluster
    write_tree(
        here, {f"class/{number}.docx": docx(essay(number % 11) + "KILL" * (number == 5)) for number in range(12)}
    )
    write_tree(here, {"foreign.txt": translated(essay(3))})
    model = write_model(here / "model", essay(3))
    for command in (
        ("compare", "foreign.txt", "class/3.docx", "--model", model),
        ("check", "class/0.docx", "class/1.docx", "--against", "class", "--exclude", "5.docx"),
        ("scan", "class", "--measure", "ncd"),
    ):
        assert [worker.poll() for worker in workers] == [None, None]
        local = cli(*command, "--json", "--no-cache")
        assert cli(*command, "--json", "--no-cache", "--scheduler", address).out == local.out
    assert [worker.poll() for worker in workers].count(None) == 1

    (here / "upgraded/pygments-99.dist-info").mkdir(parents=True)
    run = spawn("scan", "class", "--no-cache", "--scheduler", address, env=importing(here / "upgraded"))
    assert run.returncode == 2 and b"another version" in run.stderr


def test_a_scheduler_that_does_not_answer_gets_one_line(here):
    write_tree(here, {"class/a.txt": essay(1), "class/b.txt": essay(2)})
    with socket.socket() as unanswering:
        unanswering.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswering.getsockname()[1]}"
        assert address in refusal("scan", "class", "--scheduler", address)
