// The game screen: what it has heard from the server, what a person can do there, and when the bots move.

import { findingsOf, get, getFile, post } from "./api.js";
import { drawBoxes, fitBoxes } from "./boxes.js";
import { button, download, h, show } from "./dom.js";
import { drawHeader, PACES } from "./header.js";
import { press } from "./keys.js";
import { drawLog } from "./log.js";
import { drawMap } from "./map.js";
import { aboutFiles, aboutRefusal, Notices } from "./notices.js";
import { drawPlayers } from "./players.js";
import { countsOf, drawPrompt } from "./prompt.js";
import { drawResult } from "./result.js";
import { drawKeys, drawRule, openSheet } from "./sheet.js";
import { View } from "./view.js";
import { say } from "./words.js";

const LOGGED_MOVES = 25;
const WAIT_FOR_BOT_MS = 1000;

export class GameScreen {
  /** What is being looked at. A `move` of null is the present. */
  sight = { move: null, peek: null, log: LOGGED_MOVES };
  draft = {};
  pace = Object.keys(PACES).find((name) => name === localStorage.getItem("pace")) ?? "brisk";
  unfolded = new Set();
  notices = new Notices();
  /** Counts the requests for a screen, so that an answer which a later request has overtaken is dropped. */
  asked = 0;

  constructor(root, id) {
    Object.assign(this, { root, id });
  }

  get path() {
    return `games/${encodeURIComponent(this.id)}`;
  }

  actions = {
    move: (move) => this.change("move", { move: Number(move) }),
    undo: () => this.change("undo"),
    branch: () => this.change("branch", { move: this.screen.move }, "branched"),
    replay: () => this.change("replay", {}, "replayed"),
    step: () => this.letBotsMove(),
    kind: (kind) => this.pick({ kind }),
    number: (number) => this.pick({ number }),
    count: (id, { dataset }) => {
      const counts = countsOf(this.view);
      const { most } = this.view.question.members.find((member) => member.id === id);
      this.pick({ counts: { ...counts, [id]: Math.max(0, Math.min(most, counts[id] + Number(dataset.by))) } });
    },
    goTo: (move) => this.lookAt({ move: move < this.screen.moves ? Number(move) : null, peek: null }),
    peek: (peek) => this.lookAt({ peek }),
    unfold: (fold) => {
      this.unfolded.add(fold);
      this.draw();
    },
    earlier: () => this.lookAt({ log: this.sight.log * 3 }),
    pace: (pace) => {
      localStorage.setItem("pace", (this.pace = pace));
      this.draw();
    },
    explain: (key) => this.explain({ key }, this.view.whyNot(key)),
    rule: (reference, { dataset }) => this.explain(JSON.parse(reference), dataset.note && { reason: dataset.note }),
    result: () => openSheet(drawResult(this.view)),
    keys: () => openSheet(drawKeys()),
    saveGame: () => this.download("save", `game-${this.id}.json`),
    saveScenario: () => this.download("scenario", `game-${this.id}-move-${this.screen.move}.feature`),
    leave: () => (location.hash = ""),
    dismiss: (id) => {
      this.notices.dismiss(id);
      this.draw();
    },
  };

  press(event) {
    press(event, this.root);
  }

  resize() {
    if (this.screen) this.draw();
  }

  close() {
    this.isClosed = true;
    clearTimeout(this.botTimer);
  }

  async load() {
    await this.attempt(() => this.receive(get(this.path, this.sight)));
    this.draw();
  }

  lookAt(sight) {
    Object.assign(this.sight, sight);
    return this.load();
  }

  pick(draft) {
    Object.assign(this.draft, draft);
    this.draw();
  }

  /** Send one change of the game. Until it is answered, further clicks do nothing. */
  async change(what, body = {}, news = null) {
    if (this.isChanging) return;
    Object.assign(this, { isChanging: true, refusal: null, hasBotFailed: false });
    // A bot's move that is under way would make this request stale.
    if (this.thinking) await Promise.race([this.thinking, new Promise((done) => setTimeout(done, WAIT_FOR_BOT_MS))]);
    await this.attempt(async () => {
      const request = { revision: this.screen.revision, ...body };
      const screen = await post(`${this.path}/${what}`, request, { log: LOGGED_MOVES });
      this.sight = { move: null, peek: null, log: LOGGED_MOVES };
      await this.receive(screen);
      this.news = news && !screen.notes.length && { tone: "news", texts: [say(news)] };
    });
    this.isChanging = false;
    this.draw();
  }

  async letBotsMove() {
    if (this.thinking) return;
    if (this.hasBotFailed) this.refusal = null;
    const request = { revision: this.screen.revision, rush: this.pace === "instant" };
    this.thinking = this.attempt(() => this.receive(post(`${this.path}/bots`, request, { log: this.sight.log })));
    this.hasBotFailed = !(await this.thinking) && !this.isOffline;
    this.thinking = null;
    this.draw();
  }

  async receive(answer) {
    const number = ++this.asked;
    const screen = await answer;
    if (number !== this.asked || this.isClosed) return;
    const old = this.screen;
    if (screen.revision !== old?.revision) {
      this.draft = { kind: screen.to_move === old?.to_move && this.draft.kind };
      this.isResultDue = Boolean(screen.result);
    }
    if (screen.id !== this.id) history.pushState(null, "", `#${(this.id = screen.id)}`);
    Object.assign(this, { screen, files: screen.pulse });
    this.sight.peek = screen.peek;
    if (screen.move === screen.moves) this.sight.move = null;
  }

  /** Whether the work succeeded. If not, the page says why. */
  async attempt(work) {
    try {
      await work();
      return true;
    } catch (error) {
      this.refusal = findingsOf(error);
      this.isOffline = error.status === 0;
      this.draw();
      return false;
    }
  }

  /** Notice a saved rule file, a move from another window, and a server that has come back. */
  async pulse() {
    if (!this.screen && !this.isOffline) return;
    await this.attempt(async () => {
      const asked = this.asked;
      const files = await get(`${this.path}/pulse`);
      const wasOffline = this.isOffline;
      if (asked !== this.asked || this.isChanging) return;
      if (wasOffline) Object.assign(this, { isOffline: false, refusal: null });
      if (wasOffline || (files.revision !== this.screen.revision && !this.thinking)) await this.load();
      else if (JSON.stringify(files) !== JSON.stringify(this.files)) {
        this.files = files;
        this.draw();
      }
    });
  }

  explain(reference, refusal) {
    return this.attempt(async () => {
      const rule = await get(`${this.path}/rule`, reference);
      const because =
        refusal?.rule && button(".chip", "rule", { value: JSON.stringify(refusal.rule) }, say("showRule"));
      openSheet(refusal && h("p.refusal", { is: { aside: refusal.isAside } }, refusal.reason, because), drawRule(rule));
    });
  }

  download(what, name) {
    return this.attempt(async () => download(name, await getFile(`${this.path}/${what}`, { move: this.screen.move })));
  }

  draw() {
    if (this.isClosed) return;
    if (!this.screen) {
      const offer = button(".primary", "leave", {}, say("leave"));
      return show(this.root, this.notices.draw({ ...aboutRefusal(this.refusal), offer }));
    }
    const view = (this.view = new View(this.screen, this.draft));
    const isPaused = this.pace === "paused" || this.hasBotFailed || this.isOffline;
    const parts = [
      drawHeader(view, this.pace),
      drawMap(view),
      drawBoxes(view),
      drawPrompt(view, isPaused),
      drawPlayers(view),
      drawLog(view, this.unfolded),
    ];
    const attributes = { "data-revision": this.screen.revision, "aria-busy": `${Boolean(this.isChanging)}` };
    show(this.root, h("main.game", attributes, parts), this.drawNotices());
    const layout = [innerWidth, innerHeight, view.scene.boxes.length, view.scene.round].join();
    fitBoxes(this.root, layout !== this.layout);
    this.layout = layout;
    this.wakeBots(isPaused);
    if (this.isResultDue) this.actions.result();
    this.isResultDue = false;
  }

  drawNotices() {
    const { findings, new_rules: id } = this.files;
    const { notes } = this.screen;
    return this.notices.draw(
      aboutRefusal(this.refusal),
      aboutFiles(findings),
      id && { id, tone: "news", title: say("newRules"), offer: button(".primary", "replay", {}, say("replay")) },
      notes.length > 0 && { tone: "warning", title: say("warnings"), texts: notes },
      this.news,
    );
  }

  /** The bots move only while a page watches the present, so looking back or closing the page holds them. */
  wakeBots(isPaused) {
    clearTimeout(this.botTimer);
    const { to_move: player, seats } = this.screen;
    if (player && seats[player] !== "person" && this.sight.move === null && !isPaused && !this.isChanging) {
      this.botTimer = setTimeout(
        () => this.sight.move === null && !this.isChanging && this.letBotsMove(),
        PACES[this.pace],
      );
    }
  }
}
