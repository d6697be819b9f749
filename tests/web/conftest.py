import random
import shutil
import socket
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
import uvicorn
from starlette.testclient import TestClient

from aoe3.web.app import create_app
from aoe3.web.room import Room
from aoe3.web.workshop import Workshop

COLOURS = ("red", "blue", "yellow", "green", "orange", "black")


class Visit:
    """One game, as the page talks to it. `screen` is the latest answer."""

    def __init__(self, client, name):
        self.client, self.id = client, name
        self.screen = self.get().json()

    def get(self, what="", **query):
        return self.client.get(f"/api/games/{self.id}/{what}".rstrip("/"), params=query)

    def post(self, what, **body):
        answer = self.client.post(f"/api/games/{self.id}/{what}", json={"revision": self.screen["revision"], **body})
        if answer.is_success:
            self.screen = answer.json()
            self.id = self.screen["id"]
        return answer

    def choose(self, words):
        question = self.screen["question"]
        (move,) = (each["move"] for each in question["options"] + question["actions"] if each["words"] == words)
        self.post("move", move=move).raise_for_status()

    def play(self, moves):
        """The first option for a person, and its own choice for a bot."""
        for _ in range(moves):
            answer = self.post("move", move=0) if self.screen["question"] else self.post("bots", rush=False)
            answer.raise_for_status()

    def store(self, holder, key):
        return next(store for store in self.screen["scene"]["stores"][holder] if store["key"] == key)


class Server:
    """A server's games and files in a test's own folder, with a client that needs no socket."""

    def __init__(self, saves, **flags):
        self.room = Room(Workshop(**flags), saves)
        self.app = create_app(self.room)
        self.client = TestClient(self.app, base_url="http://127.0.0.1")

    def start(self, seats=("person", "random"), variants=None, seed="1"):
        variants = self.room.workshop.default.variants if variants is None else variants
        request = {"colours": COLOURS[: len(seats)], "seats": seats, "variants": variants, "seed": seed}
        return self.visit(self.client.post("/api/games", json=request).raise_for_status().json()["id"])

    def visit(self, name):
        return Visit(self.client, name)

    def upload(self, name, content, **query):
        headers = {"Content-Type": "application/octet-stream"}
        return self.client.post("/api/uploads", params={"name": name, **query}, content=content, headers=headers)

    def open(self, name, content, **query):
        answer = self.upload(name, content, **query)
        assert answer.is_success, answer.text
        return self.visit(answer.json()["id"])

    def scenario(self, *steps):
        return self.open("position.feature", "Feature: F\n Scenario: S\n" + "".join(f"  {s}\n" for s in steps))

    def game(self, visit):
        return self.room.find(visit.id).history.games[-1]

    def play_until(self, visit, is_there):
        """Random moves for everybody, without a request for each."""
        table, chance = self.room.find(visit.id), random.Random(0)
        games = list(table.history.games)
        while not is_there(games[-1]):
            games.append(games[-1].clone())
            games[-1].choose(chance.choice(games[-1].decision.options))
        table.rewrite(table.history.revision, games)
        visit.screen = visit.get().json()

    @contextmanager
    def listening(self):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            server = uvicorn.Server(uvicorn.Config(self.app, log_level="warning", ws="none"))
            thread = threading.Thread(target=server.run, args=[[listener]])
            thread.start()
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
            finally:
                server.should_exit = True
                thread.join()


@pytest.fixture
def serve(tmp_path):
    """Starts a server. A second one finds the games of the first, as after a restart."""
    return lambda **flags: Server(tmp_path / "games", **flags)


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return write


@pytest.fixture
def frontier():
    return str(Path(__file__).with_name("frontier.yaml"))


@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("no `chromium` on the PATH, so the table is not tested in a browser")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def browse(chromium):
    """Opens a server's page on a small laptop screen. Any console error or request elsewhere fails the test."""
    troubles = []

    @contextmanager
    def browse(server, game="", locale="en-GB"):
        screen = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce", "locale": locale}
        with server.listening() as address, chromium.new_context(**screen) as context:
            context.add_init_script("localStorage.pace ??= 'instant'")
            page = context.new_page()
            page.on("console", lambda message: message.type in ("error", "warning") and troubles.append(message.text))
            page.on("pageerror", lambda error: troubles.append(error.stack))
            page.on("request", lambda request: address not in request.url and troubles.append(request.url))
            page.goto(f"{address}#{game}")
            page.wait_for_selector("main")
            yield page
        assert troubles == []

    return browse
