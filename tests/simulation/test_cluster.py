"""A real Dask scheduler and real workers, on loopback."""

import socket
import sys
import threading

import psutil
import pytest
from distributed import Client, LocalCluster

from tests.support import run
from upcard.errors import SimulationError
from upcard.simulation import simulate
from upcard.simulator import cluster as on_cluster

COUNTER = {"rules": "downtown", "count": "hi-lo", "plays": "none", "spread": "1-8", "seed": 3}


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        # Without a dashboard the scheduler still serves its health pages, on a fixed port.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as cluster, pytest.MonkeyPatch.context() as patch:
        patch.setattr(on_cluster, "PATIENCE", 60)  # The cluster shares its cores with other tests.
        yield cluster


def test_a_cluster_gives_the_same_figures_though_a_worker_is_killed(cluster):
    here = simulate(**COUNTER, rounds=16e6)
    with Client(cluster, set_as_default=False) as client:
        workers = list(client.run(lambda: psutil.Process().pid).values())
    killed_at = []

    def kill_one(done):
        if done and not killed_at:
            psutil.Process(workers[0]).kill()
            killed_at.append(done)

    there = simulate(**COUNTER, rounds=16e6, scheduler=cluster.scheduler_address, progress=kill_one)
    assert 0 < killed_at[0] < 1
    assert (there.tally, there.ev, there.stderr) == (here.tally, here.ev, here.stderr)


def test_within_ends_at_the_same_round_on_a_cluster(cluster):
    here = simulate(**COUNTER, within="0.015%")
    there = simulate(**COUNTER, within="0.015%", scheduler=cluster.scheduler_address)
    assert here.rounds > 2**20
    assert (there.rounds, there.ev, there.stopped) == (here.rounds, here.ev, False)


def test_a_run_on_a_cluster_can_be_stopped(cluster):
    stop = threading.Event()
    result = simulate(
        **COUNTER,  # Whose kernel the workers have compiled already.
        rounds=5e8,
        scheduler=cluster.scheduler_address,
        progress=lambda done: done and stop.set(),
        stop=stop,
    )
    assert 0 < result.rounds < 5e8


def test_workers_with_another_version_are_refused(cluster, monkeypatch):
    monkeypatch.setattr("upcard.__version__", "0.0.0")
    with pytest.raises(SimulationError, match="same version"):
        simulate(rounds=10, scheduler=cluster.scheduler_address)


def test_another_version_of_dask_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("distributed.__version__", "2025.0.0")
    with pytest.raises(SimulationError, match=r"The scheduler has Dask .* this is 2025\.0\.0"):
        simulate(rounds=10, scheduler=cluster.scheduler_address)


def test_machines_without_upcard_are_named(cluster, monkeypatch):
    monkeypatch.setattr(on_cluster, "__name__", "upcard_is_not_here")
    with pytest.raises(SimulationError, match="The scheduler lacks Upcard"):
        simulate(rounds=10, scheduler=cluster.scheduler_address)
    monkeypatch.setitem(sys.modules, "upcard_is_not_here", on_cluster)  # The scheduler is in here.
    with pytest.raises(SimulationError, match="A worker lacks Upcard"):
        simulate(rounds=10, scheduler=cluster.scheduler_address)


def test_when_every_worker_has_gone_the_rounds_played_are_kept(cluster, monkeypatch):
    """This uses the cluster up."""
    monkeypatch.setattr(on_cluster, "WAIT_FOR_WORKERS", 0.2)
    with pytest.raises(SimulationError, match="Every worker has left") as failure:
        simulate(
            **COUNTER,
            rounds=5e8,
            scheduler=cluster.scheduler_address,
            progress=lambda done: done and cluster.scale(0),
        )
    assert 0 < failure.value.result.rounds < 5e8


def test_a_scheduler_without_workers_is_refused(monkeypatch):
    monkeypatch.setattr(on_cluster, "WAIT_FOR_WORKERS", 0.2)
    monkeypatch.setattr(on_cluster, "PATIENCE", 60)
    with local_cluster(0) as idle, pytest.raises(SimulationError, match="has no workers"):
        simulate(rounds=10, scheduler=idle.scheduler_address)


@pytest.mark.parametrize("listens", [False, True])
def test_a_scheduler_that_does_not_answer_is_refused_in_one_line(listens, monkeypatch):
    monkeypatch.setattr(on_cluster, "PATIENCE", 0.3)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listens:
            held.listen()
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        done = run("simulate", "--scheduler", address)
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert f"No Dask scheduler answers at '{address}'" in line
