"""Installs aoe3 from a wheel, an sdist and a git URL, each into a clean environment, and uses it from elsewhere."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
# The least friendly console there is.
ENVIRONMENT = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": ""}
COMMANDS = (
    "--version",
    "check",
    "simulate --games 4 --jobs 2",
    "test",
    "new building inn",
    "check --variant inn.yaml --plugin dice-battles",
    "new rules copy",
    "rulebook --rules copy --language de",
)


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=ENVIRONMENT, capture_output=True, timeout=900)
    if done.returncode:
        sys.exit(f"{command} failed:\n{(done.stdout + done.stderr).decode(errors='replace')[-4000:]}")


def check_wheel(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    packages = {name.partition("/")[0] for name in names if ".dist-info/" not in name}
    if packages != {"aoe3"} or "aoe3/py.typed" not in names:
        sys.exit(f"The wheel must hold just `aoe3`, with py.typed. It holds {sorted(packages)}.")
    if not any(name.endswith(".po") for name in names):
        sys.exit("The wheel lacks the translations.")


def check_serve(aoe3, desk):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [aoe3, "serve", "--port", str(port), "--no-browser", "--saves", "saves"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, cwd=desk, env=ENVIRONMENT, stdout=subprocess.DEVNULL) as server:
        try:
            for _ in range(120):
                try:
                    if b"<script" in direct.open(f"http://127.0.0.1:{port}/", timeout=5).read():
                        return
                except OSError:
                    time.sleep(0.5)
            sys.exit("`aoe3 serve` did not give its page.")
        finally:
            server.terminate()


def check_source(label, source, folder):
    environment, desk = folder / "environment", folder / "my desk"
    desk.mkdir(parents=True)
    venv.create(environment, with_pip=True)
    run(environment / SCRIPTS / "python", "-m", "pip", "install", "--quiet", source, cwd=desk)
    aoe3 = environment / SCRIPTS / "aoe3"
    for command in COMMANDS:
        run(aoe3, *command.split(), cwd=desk)
    check_serve(aoe3, desk)
    print(f"Installed from {label}: every command works.", flush=True)


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        ENVIRONMENT["AOE3_CACHE"] = str(scratch / "cache")
        run(sys.executable, "-m", "build", "--outdir", scratch / "dist", ROOT, cwd=scratch)
        (wheel,), (sdist,) = (scratch / "dist").glob("*.whl"), (scratch / "dist").glob("*.tar.gz")
        check_wheel(wheel)
        for label, source in {"wheel": wheel, "sdist": sdist, "git": f"git+{ROOT.as_uri()}"}.items():
            check_source(label, source, scratch / label)


if __name__ == "__main__":
    main()
