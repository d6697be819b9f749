"""Real processes: any number of workers, failing games, killed workers, Ctrl-C and a Dask cluster."""

import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import dask
import psutil
import pytest
from distributed import LocalCluster

import aoe3
from aoe3.lab.cluster import Cluster
from aoe3.lab.running import STRIDE, Run
from aoe3.lab.simulation import simulate
from aoe3.lab.workers import Processes
from support import rules_with, run_aoe3

QUICK = ["--players", "2", "--bot", "random", "--variant", "short-game", "--json"]
# Blue starts with $11 in about half of the games, and with $10 in the others.
TOLL = "rules:\n  toll:\n    name: Toll\n    when:\n      after set_up: |\n        blue pays $11\n"
BOT = """
import os, pathlib, random
import aoe3

class Bot:
    def __init__(self, rules, seed):
        self.chance = random.Random(seed)
        print("a bot that talks")
        {}

    def choose(self, view):
        return self.chance.choice(view.decision.options)

@aoe3.hookimpl
def aoe3_bots():
    return {{"own": Bot}}
"""


def own_bot(folder, line="pass"):
    """The options for a bot from a plugin, which runs a line of Python at the start of each game."""
    (folder / "own.py").write_text(BOT.format(line), encoding="utf-8")
    return [*QUICK, "--plugin", str(folder / "own.py"), "--bot", "own"]


def test_the_bytes_are_the_same_for_any_number_of_jobs(tmp_path):
    words = ["compare", "tournament", "--games", 30, *own_bot(tmp_path), "--bot", "own,random"]
    one, three = (run_aoe3(*words, "--jobs", jobs, PYTHONHASHSEED=str(jobs)) for jobs in (1, 3))
    assert one.stdout == three.stdout
    assert json.loads(one.stdout)["games"] == 30


def test_a_failed_game_is_saved_and_its_command_fails_again(tmp_path):
    (tmp_path / "toll.yaml").write_text(TOLL, encoding="utf-8")
    result = run_aoe3("compare", "toll.yaml", "--games", 8, "--jobs", 2, *QUICK, cwd=tmp_path)
    data, rules = json.loads(result.stdout), aoe3.load_rules()
    seeds = [seed for seed in range(1, 8 * STRIDE, STRIDE) if aoe3.Game(rules, 2, seed).turn_order[0] == "Blue"]
    assert (result.returncode, data["games"], data["failed"]) == (1, 8 - len(seeds), len(seeds))
    assert [(each["seed"], each["file"], each["line"]) for each in data["failures"]] == [
        (s, "toll.yaml", 6) for s in seeds
    ]
    last = data["failures"][-1]
    assert f"seed {last['seed']}, toll: saved as {last['saved']}" in result.stderr
    assert aoe3.Game.load(tmp_path / last["saved"]).seed == last["seed"]

    again = run_aoe3(*shlex.split(last["command"])[1:], "--jobs", 1, cwd=tmp_path)
    assert again.returncode == 1
    assert "toll.yaml:6:" in again.stderr
    assert "Traceback" not in again.stderr


def test_all_failures_are_counted_and_only_the_first_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = Run(("random",) * 2, 30)
    assert simulate(run, rules_with(TOLL.replace("$11", "$99"))) is None
    assert (run.failed, len(run.failures), len(list(tmp_path.glob("failed-games/*.json")))) == (30, 20, 20)


def test_a_folder_that_cannot_be_written_does_not_cost_the_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("failed-games").touch()
    report = simulate(Run(("random",) * 2, 8), rules_with(TOLL))
    assert {each["saved"] for each in report.data["failures"]} == {None}
    assert "failed game" in report.warnings[0]


def test_a_worker_that_is_killed_is_replaced_and_no_game_is_lost(tmp_path):
    once = f"if (mark := pathlib.Path({str(tmp_path / 'mark')!r})).exists(): mark.unlink(missing_ok=True); os._exit(9)"
    words = ["simulate", "--games", 6, *own_bot(tmp_path, once)]
    undisturbed = run_aoe3(*words, "--jobs", 1)
    (tmp_path / "mark").touch()
    result = run_aoe3(*words, "--jobs", 2)
    assert not (tmp_path / "mark").exists()
    assert (result.returncode, result.stdout) == (0, undisturbed.stdout)


def test_a_task_that_always_kills_its_worker_is_named():
    with Processes(2) as workers:
        assert list(workers.map(os._exit, [7, 8], lost=lambda task: f"lost {task}")) == ["lost 7", "lost 8"]
        assert list(workers.map(abs, range(0, -50, -1))) == list(range(50))
        with pytest.raises(TypeError):
            list(workers.map(abs, ["text"]))


class Fragile(Processes):
    """Loses every batch that holds one of the seeds, as if its worker had died."""

    def __init__(self, seeds):
        super().__init__()
        self.seeds = set(seeds)

    def map(self, work, tasks, lost):
        return (lost(task) if self.seeds & set(task.seeds) else work(task) for task in tasks)


def test_a_game_that_kills_its_worker_fails_alone_and_three_such_end_the_run():
    deadly = [1 + n * STRIDE for n in (4, 9, 10, 12)]
    report = simulate(Run(("random",) * 2, 40, workers=Fragile(deadly)), aoe3.load_rules())
    assert [each["seed"] for each in report.data["failures"]] == deadly[:3]
    assert report.warnings[0] == "Stopped early: this covers 8 of the 40 games asked for."


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def long_run(tmp_path):
    """An endless simulation that has finished some games, and the processes that it has started."""
    log = tmp_path / "log"
    options = own_bot(tmp_path, f"with open({str(log)!r}, 'a') as log: log.write('.')")
    command = [sys.executable, "-m", "aoe3", "simulate", "--games", "9000000", "--jobs", "2", *options]
    with (tmp_path / "errors").open("w") as errors:
        parent = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        wait_until(lambda: log.exists() and log.stat().st_size > 60)
        yield parent, psutil.Process(parent.pid).children(recursive=True)
    finally:
        parent.kill()
        parent.communicate()


@pytest.mark.skipif(os.name == "nt", reason="needs a process group")
def test_ctrl_c_reports_the_games_so_far_and_leaves_no_worker(long_run, tmp_path):
    parent, children = long_run
    os.killpg(parent.pid, signal.SIGINT)
    data = json.loads(parent.communicate(timeout=120)[0])
    assert (parent.returncode, data["interrupted"]) == (130, True)
    assert data["games"] > 0
    assert sum(each["win_rate"] for each in data["players"].values()) == pytest.approx(1)
    assert "Traceback" not in (tmp_path / "errors").read_text()
    wait_until(lambda: all(map(is_gone, children)))


@pytest.mark.skipif(os.name == "nt", reason="needs a process group")
def test_workers_end_with_a_parent_that_is_killed(long_run):
    parent, children = long_run
    assert len(children) >= 2
    parent.kill()
    wait_until(lambda: all(map(is_gone, children)))


def local_cluster(workers, **more):
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=workers, threads_per_worker=1, protocol="tcp://", **loopback, **more)


def test_a_dask_cluster_gives_the_same_bytes_with_files_that_its_workers_cannot_find(tmp_path):
    (tmp_path / "rich.yaml").write_text("settings: {starting_money: 30}", encoding="utf-8")
    own_bot(tmp_path, "pathlib.Path(os.environ['PLAYED_IN'], str(os.getpid())).touch()")
    words = ["compare", "rich.yaml", "--games", 12, *QUICK, "--plugin", "own.py", "--bot", "own"]
    here = run_aoe3(*words, "--jobs", 1, cwd=tmp_path, PLAYED_IN=str(tmp_path))
    (played := tmp_path / "played").mkdir()
    with local_cluster(2, env={"PLAYED_IN": str(played)}, local_directory=str(tmp_path)) as cluster:
        there = run_aoe3(*words, "--scheduler", cluster.scheduler_address, cwd=tmp_path)
        workers = {str(worker.pid) for worker in cluster.workers.values()}
    assert (there.returncode, there.stdout) == (0, here.stdout)
    assert set() < {path.name for path in played.iterdir()} <= workers


@pytest.mark.parametrize("address", ["", "scheduler", "http://127.0.0.1:1"])
def test_what_is_no_address_is_refused_before_connecting(address):
    with pytest.raises(aoe3.RulesError, match="is not the address"):
        Cluster(address)


def test_a_cluster_that_is_not_there_or_has_no_workers_is_a_clear_fault():
    with dask.config.set({"distributed.comm.timeouts.connect": "1s"}):
        with socket.socket() as silent, pytest.raises(aoe3.RulesError, match="no Dask scheduler answers"):
            silent.bind(("127.0.0.1", 0))
            Cluster(f"tcp://127.0.0.1:{silent.getsockname()[1]}")
        with local_cluster(0) as cluster, pytest.raises(aoe3.RulesError, match="has no workers"):
            Cluster(cluster.scheduler_address)
