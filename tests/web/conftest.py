import random
import shutil
import socket
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import uvicorn
from starlette.testclient import TestClient

from aoe3.ruleset.selection import Selection
from aoe3.web.app import create_app
from aoe3.workbench.designer_folder import DesignerFolder
from aoe3.workbench.game_folder import GameFolder
from aoe3.workbench.live_rules import RuleFiles

COLOURS = ("red", "blue", "yellow", "green", "orange", "black")
TOKEN = "the-token"
LAPTOP = {"width": 1366, "height": 768}
# Only a failing test waits so long.
PATIENCE_MS = 90_000
SHOW = """({game, locale, pace, token}) => {
    for (const storage of [localStorage, sessionStorage]) storage.clear();
    Object.assign(localStorage, {pace}, token && {token});
    Object.defineProperty(navigator, "language", {value: locale, configurable: true});
    delete document.hidden;
    history.replaceState(null, "", `#${game}`);
    dispatchEvent(new HashChangeEvent("hashchange"));
}"""
REST = """() => {
    Object.defineProperty(document, "hidden", {value: true, configurable: true});
    history.replaceState(null, "", "#");
    dispatchEvent(new HashChangeEvent("hashchange"));
}"""
COUNT_REQUESTS = """{
    const plain = fetch;
    window.underWay = 0;
    window.fetch = (...request) => (underWay++, plain(...request).finally(() => underWay--));
}"""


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

    def __init__(self, saves, rules=None, workshop=None, **layers):
        own = DesignerFolder(workshop) if workshop else None
        self.folder = GameFolder(saves, RuleFiles(Selection(rules).plus(**layers), own))
        self.app = create_app(self.folder, TOKEN)
        self.client = TestClient(self.app, base_url="http://127.0.0.1")

    def start(self, seats=("person", "random"), variants=None, seed="1"):
        variants = self.folder.rule_files.default.variants if variants is None else variants
        request = {"colours": COLOURS[: len(seats)], "seats": seats, "variants": variants, "seed": seed}
        return self.visit(self.client.post("/api/games", json=request).raise_for_status().json()["id"])

    def ask(self, what, body=None, **query):
        """A request to the workshop. One with a body is posted."""
        address, query = f"/api/workshop/{what}", {"token": TOKEN, **query}
        if isinstance(body, bytes):
            headers = {"Content-Type": "application/octet-stream"}
            return self.client.post(address, params=query, content=body, headers=headers)
        return self.client.request("GET" if body is None else "POST", address, params=query, json=body)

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
        return self.folder.find(visit.id).timeline.games[-1]

    def play_until(self, visit, is_there):
        """Random moves for everybody, without a request for each."""
        session, chance = self.folder.find(visit.id), random.Random(0)
        games = list(session.timeline.games)
        while not is_there(games[-1]):
            games.append(games[-1].clone())
            games[-1].choose(chance.choice(games[-1].decision.options))
        session.rewrite(session.timeline.revision, games)
        visit.screen = visit.get().json()

    def listening(self):
        return listening(self.app)


@contextmanager
def listening(app):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config = uvicorn.Config(app, log_level="warning", ws="none", lifespan="off", interface="asgi3")
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join()


class Window:
    """One page at one address, behind which the servers take turns. Loading the page costs more than most tests."""

    def __init__(self, page):
        self.page, self.address, self.app, self.troubles = page, "", None, []
        page.on("console", self._note)
        page.on("pageerror", lambda error: self.troubles.append(error.stack))
        page.on("request", lambda request: self.address not in request.url and self.troubles.append(request.url))

    async def __call__(self, scope, receive, send):
        await self.app(scope, receive, send)

    def _note(self, message):
        if message.type in ("error", "warning"):
            self.troubles.append(f"{message.text} at {message.location['url']}")

    def show(self, server, game, locale, pace, loads):
        page, token, self.app = self.page, TOKEN if server.folder.rule_files.own else "", server.app
        self.troubles.clear()
        page.set_viewport_size(LAPTOP)
        page.mouse.move(0, 0)
        if loads or page.url == "about:blank":
            page.goto("about:blank")
            page.goto(self.address + (token and f"?token={token}"))
            page.wait_for_selector("main")
            token = page.evaluate("localStorage.token")
        page.evaluate(SHOW, {"game": game, "locale": locale, "pace": pace, "token": token})
        page.wait_for_selector("main")

    def rest(self):
        """On the start screen, and hidden, so that it does not ask the next test's server about these variants."""
        self.page.evaluate(REST)
        self.page.wait_for_function("() => document.querySelector('main.start') && underWay === 0", polling=20)


@pytest.fixture
def serve(tmp_path):
    """Starts a server. A second one finds the games of the first, as after a restart."""
    return lambda **flags: Server(tmp_path / "games", **flags)


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def desk(tmp_path):
    """The folder of `workshop`."""
    (tmp_path / "desk").mkdir()
    return tmp_path / "desk"


@pytest.fixture
def workshop(serve, desk):
    return serve(workshop=desk)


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
def window():
    """For one module only, as Playwright keeps an event loop running that would be in other tests' way."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("no `chromium` on the PATH, so the table is not tested in a browser")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=PATIENCE_MS)
    with api.sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        window = Window(browser.new_page(viewport=LAPTOP, reduced_motion="reduce", locale="en-GB"))
        window.page.add_init_script(COUNT_REQUESTS)
        window.page.set_default_timeout(PATIENCE_MS)
        with listening(window) as window.address:
            yield window
            window.page.close()


@pytest.fixture
def browse(window):
    """Shows a server's page on a small laptop screen. Any console error or request elsewhere fails the test.

    `refusals` are the HTTP statuses that the test means to bring about. With `loads`, it begins at the printed address.
    """

    @contextmanager
    def browse(server, game="", locale="en-GB", pace="instant", refusals=(), loads=False):
        # Leaving the client ends the server's jobs.
        with server.client:
            try:
                window.show(server, game, locale, pace, loads)
                yield window.page
                window.rest()
            except BaseException:
                with suppress(Exception):
                    window.page.goto("about:blank")
                raise
        expected = [f"status of {status}" for status in refusals]
        assert [each for each in window.troubles if not any(words in each for words in expected)] == []

    return browse
