"""Real processes: any number of workers, failing games, killed workers, Ctrl-C and a Dask cluster."""

import json
import os
import pickle
import shlex
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import CancelledError
from importlib import metadata
from pathlib import Path
from unittest.mock import Mock

import dask
import psutil
import pytest
from distributed import LocalCluster
from typer.testing import CliRunner

import aoe3
from aoe3.cli.main import build_app
from aoe3.common.faults import fault
from aoe3.lab.cluster import Cluster
from aoe3.lab.experiments.simulation import simulate
from aoe3.lab.runs import STRIDE, Run
from aoe3.lab.workers import Processes, Workers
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


def here(*words, **environment):
    """The command in this process, with one job unless a cluster plays."""
    words = [*map(str, words), *([] if "--scheduler" in words else ["--jobs", "1"])]
    return CliRunner().invoke(build_app(words[0]), words, catch_exceptions=False, env=environment)


def own_bot(folder, line="pass"):
    """The options for a bot from a plugin, which runs a line of Python at the start of each game."""
    (folder / "own.py").write_text(BOT.format(line), encoding="utf-8")
    return [*QUICK, "--plugin", str(folder / "own.py"), "--bot", "own"]


@pytest.mark.long
def test_the_bytes_are_the_same_for_any_number_of_jobs_even_if_a_worker_is_killed(tmp_path):
    once = f"if (mark := pathlib.Path({str(tmp_path / 'mark')!r})).exists(): mark.unlink(missing_ok=True); os._exit(9)"
    words = ["compare", "tournament", "--games", 12, *own_bot(tmp_path, once), "--bot", "own,random"]
    one = here(*words)
    (tmp_path / "mark").touch()
    two = run_aoe3(*words, "--jobs", 2, PYTHONHASHSEED="2")
    assert not (tmp_path / "mark").exists()
    assert (two.returncode, two.stdout) == (0, one.stdout)
    assert json.loads(one.stdout)["games"] == 12


class Pickling(Workers):
    """Plays in this process, but hands back what a worker's pipe would."""

    def map(self, work, tasks, lost):
        return (pickle.loads(pickle.dumps(work(task))) for task in tasks)


def test_a_failed_game_is_saved_and_its_command_fails_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "toll.yaml").write_text(TOLL, encoding="utf-8")
    monkeypatch.setattr("aoe3.lab.launch.local_workers", lambda jobs: Pickling())
    result = here("compare", "toll.yaml", "--games", 8, "--no-second-opinion", *QUICK)
    data, rules = json.loads(result.stdout), aoe3.load_rules()
    seeds = [seed for seed in range(1, 8 * STRIDE, STRIDE) if aoe3.Game(rules, 2, seed).turn_order[0] == "Blue"]
    assert (result.exit_code, data["games"], data["failed"]) == (1, 8 - len(seeds), len(seeds))
    assert [(each["seed"], each["file"], each["line"]) for each in data["failures"]] == [
        (s, "toll.yaml", 6) for s in seeds
    ]
    last = data["failures"][-1]
    assert f"seed {last['seed']}, toll: saved as {last['saved']}" in result.stderr
    assert aoe3.Game.load(tmp_path / last["saved"]).seed == last["seed"]

    assert "--no-second-opinion" in last["command"]
    again = here(*shlex.split(last["command"])[1:])
    assert again.exit_code == 1
    assert "toll.yaml:6:" in again.stderr


def test_all_failures_are_counted_and_only_the_first_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = Run(("random",) * 2, 30)
    assert simulate(run, rules_with(TOLL.replace("$11", "$99"))) is None
    assert (run.failed, len(run.failures), len(list(tmp_path.glob("failed-games/*.json")))) == (30, 20, 20)


def test_failed_games_of_two_runs_with_one_seed_are_both_kept_and_a_repeat_is_kept_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved = []
    for toll in ("$98", "$99", "$98"):
        run = Run(("random",) * 2, 1)
        simulate(run, rules_with(TOLL.replace("$11", toll)))
        saved.append(Path(run.failures[0].saved_as))
    assert saved[0] == saved[2]
    assert ["pays $98" in path.read_text(encoding="utf-8") for path in saved] == [True, False, True]


def test_a_folder_that_cannot_be_written_does_not_cost_the_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("failed-games").touch()
    report = simulate(Run(("random",) * 2, 8), rules_with(TOLL))
    assert {each["saved"] for each in report.data["failures"]} == {None}
    assert "failed game" in report.warnings[0]


def test_a_task_that_always_kills_its_worker_is_named():
    with Processes(2) as workers:
        assert list(workers.map(os._exit, [7, 8], lost=lambda task: f"lost {task}")) == ["lost 7", "lost 8"]
        assert list(workers.map(abs, range(0, -50, -1))) == list(range(50))
        with pytest.raises(TypeError):
            list(workers.map(abs, ["text"]))


def test_what_a_worker_prints_as_it_starts_does_no_harm_and_why_it_exits_is_shown(tmp_path, monkeypatch, capfd):
    (tmp_path / "sitecustomize.py").write_text("print('hello', end='', flush=True)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with Processes(1) as workers:
        assert list(workers.map(abs, [-3])) == [3]
        assert list(workers.map(sys.exit, ["no more"], lost=len)) == [7]
    assert "no more" in capfd.readouterr().err


def test_a_script_needs_no_guard_to_use_workers_and_what_they_print_stays_out_of_its_output(tmp_path):
    (tmp_path / "script.py").write_text(
        "import os\nfrom functools import partial\nfrom aoe3.lab.workers import Processes\n"
        "with Processes(2) as workers:\n    print(*workers.map(partial(os.write, 1), [b'ab', b'abc']))\n"
    )
    ran = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert ran.stdout == "2 3\n"
    assert ran.stderr in ("ababc", "abcab")


def test_workers_that_are_lost_for_good_leave_the_report_of_the_games_so_far():
    class Failing(Workers):
        def map(self, work, tasks, lost):
            yield work(next(tasks))
            raise fault(None, "the cluster has gone")

    run = Run(("random",) * 2, 40, workers=Failing())
    assert simulate(run, aoe3.load_rules()).warnings[0] == "Stopped early: this covers 1 of the 40 games asked for."
    assert [each.message for each in run.stopped_by] == ["the cluster has gone"]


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
        wait_until(lambda: log.exists() and log.stat().st_size > 30)
        yield parent, psutil.Process(parent.pid).children(recursive=True)
    finally:
        parent.kill()
        parent.communicate()


@pytest.mark.long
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


@pytest.mark.long
@pytest.mark.skipif(os.name == "nt", reason="needs a process group")
def test_workers_end_with_a_parent_that_is_killed(long_run):
    parent, children = long_run
    assert len(children) >= 2
    parent.kill()
    wait_until(lambda: all(map(is_gone, children)))


def local_cluster(workers, **more):
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=workers, threads_per_worker=1, protocol="tcp://", **loopback, **more)


@pytest.mark.long
def test_a_dask_cluster_gives_the_same_bytes_with_files_that_its_workers_cannot_find(tmp_path, monkeypatch):
    (tmp_path / "rich.yaml").write_text("settings: {starting_money: 30}", encoding="utf-8")
    own_bot(tmp_path, "pathlib.Path(os.environ['PLAYED_IN'], str(os.getpid())).touch()")
    words = ["compare", "rich.yaml", "--games", 6, *QUICK, "--plugin", "own.py", "--bot", "own"]
    (played := tmp_path / "played").mkdir()
    with local_cluster(1, env={"PLAYED_IN": str(played)}, local_directory=str(tmp_path)) as cluster:
        monkeypatch.chdir(tmp_path)  # only now, so that the worker stays in another folder
        there = here(*words, "--scheduler", cluster.scheduler_address)
        workers = {str(worker.pid) for worker in cluster.workers.values()}
    assert {path.name for path in played.iterdir()} == workers
    assert (there.exit_code, there.stdout) == (0, here(*words, PLAYED_IN=str(tmp_path)).stdout)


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


@pytest.fixture
def newer_cluster(monkeypatch):
    """A client whose scheduler and worker have a later Dask. It connects to nothing."""
    ours = {"packages": {"dask": "2025.1.0", "distributed": "2025.1.0", "python": "3.11.7.final.0"}}
    theirs = {"packages": ours["packages"] | {"dask": "2026.11.0", "python": "3.11.9.final.0"}}
    client = Mock()
    client.get_versions.return_value = {"client": ours, "scheduler": theirs, "workers": {"a": theirs, "b": theirs}}
    client.run.return_value = {"a": metadata.version("aoe3")}
    monkeypatch.setattr("distributed.Client", lambda *_, **__: client)
    return client


DIFFERING = "the Dask cluster has other versions: dask is 2025.1.0 here, but 2026.11.0 on the scheduler and a worker"


@pytest.mark.parametrize(
    ("call", "error"), [("submit", CancelledError), ("run", TypeError), ("wait_for_workers", TimeoutError)]
)
def test_versions_that_differ_are_named_first(newer_cluster, call, error):
    getattr(newer_cluster, call).side_effect = error
    with pytest.raises(aoe3.RulesError) as caught:
        Cluster("127.0.0.1:1", warn=Mock())
    assert caught.value.faults[0].message == DIFFERING
    assert "Start it again" not in str(caught.value)


def test_versions_that_differ_but_work_together_are_only_a_warning(newer_cluster):
    warnings = []
    Cluster("127.0.0.1:1", warn=warnings.append).close()
    assert [DIFFERING in each for each in warnings] == [True]
