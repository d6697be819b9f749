"""Jobs in real processes. Their work is in a script of its own, which a new process can import."""

import subprocess
import sys

import pytest

SERVER = """
import os, time
from functools import partial
from pathlib import Path
from aoe3.lab.workers import Processes
from aoe3.workbench.judging.jobs import Jobs

def heeds(name, tell, stop):
    tell("Playing", 1, 4)
    stop.wait()
    Path(name).write_text("so far")

def hangs(tell, stop):
    with Processes(1) as workers:
        for _ in workers.map(time.sleep, [0, 600]):
            tell("Playing", 1, 4)

def running(name):
    while not jobs.progress()[name].step:
        time.sleep(0.02)
    return jobs.progress()[name]

if __name__ == "__main__":
    jobs = Jobs()
"""


@pytest.fixture
def server(tmp_path):
    def start(*lines):
        (tmp_path / "server.py").write_text(SERVER + "".join(f"    {line}\n" for line in lines))
        return subprocess.Popen([sys.executable, "server.py"], cwd=tmp_path, stdout=subprocess.PIPE, text=True)

    return start


def test_jobs_take_turns_and_wind_up_when_they_are_stopped_or_the_server_closes(server, tmp_path):
    with server(
        "for name in 'abcd': jobs.add(name, partial(heeds, name))",
        "print(running('a').done, jobs.progress()['b'].is_waiting)",
        "jobs.stop('b'); jobs.stop('a'); running('c'); jobs.close()",
        "print(jobs.progress())",
    ) as process:
        assert process.communicate(timeout=120)[0].splitlines() == ["1 True", "{}"]
    assert sorted(path.name for path in tmp_path.glob("?")) == ["a", "c"]


@pytest.mark.parametrize("ending", ["jobs.end('a')", "os._exit(1)"], ids=["the job is ended", "the server dies"])
def test_no_process_is_left_of_a_job_that_hangs_with_its_worker(server, ending):
    with server("jobs.add('a', hangs)", "print(running('a').task, flush=True)", ending) as process:
        # They all hold the pipe, which closes only when the last has gone.
        assert process.communicate(timeout=120)[0] == "Playing\n"
