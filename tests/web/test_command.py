import socket
import subprocess
import sys

import httpx

from support import run_aoe3


def test_the_command_listens_on_loopback_under_its_rule_options_even_with_a_typo(tmp_path, write):
    words = ["serve", "--port", "0", "--no-browser", "--saves", str(tmp_path), "--variant", "short-game"]
    words += ["--variant", write("mine.yaml", "settings: {startin_money: 1}")]
    with subprocess.Popen([sys.executable, "-m", "aoe3", *words], stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            screen = httpx.get(f"{address}api/start", trust_env=False, timeout=60).json()
            assert screen["variants"] == ["short-game", "mine"]
            assert "mine.yaml:1:12" in screen["findings"][0]["text"]
        finally:
            process.terminate()


def test_a_port_that_is_taken_is_a_wrong_call():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run_aoe3("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert done.returncode == 2
    assert "is taken" in done.stderr


def test_a_typo_in_an_option_is_a_fault():
    done = run_aoe3("serve", "--no-browser", "--port", 0, "--set", "settings.startin_money=1")
    assert done.returncode == 1
    assert "starting_money" in done.stderr
