// The game screen: what it has heard from the server, what a person can do there, and when the bots move.

import { findingsOf, get, getFile, post } from "./api.js";
import { drawBoxes, drawShelf } from "./boxes.js";
import { button, download, h, show } from "./dom.js";
import { fit } from "./fit.js";
import { drawHeader, PACES } from "./header.js";
import { LOG_LINES, press } from "./keys.js";
import { drawLog } from "./log.js";
import { drawMap } from "./map.js";
import { aboutFiles, aboutRefusal, aboutSilence, Notices } from "./notices.js";
import { drawPlayers } from "./players.js";
import { countsOf, drawPrompt } from "./prompt.js";
import { drawResult } from "./result.js";
import { drawKeys, drawRule, openSheet } from "./sheet.js";
import { View } from "./view.js";
import { drawWhy } from "./why.js";
import { language, say } from "./words.js";
import { offerChanges } from "./workshop/changing.js";
import { askForMoment } from "./workshop/starters.js";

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
    redo: () => this.change("redo"),
    branch: () =>
      this.change("branch", { move: this.screen.move }, say("This is a new game. The one that it came from is kept.")),
    replay: () => this.change("replay", {}, say("All moves fit. This is a new game under the new rules, and the old one is kept.")),
    playOn: () => this.change("play-on"),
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
    toLog: () => [...this.root.querySelectorAll(LOG_LINES)].at(-1)?.focus(),
    pace: (pace) => {
      localStorage.setItem("pace", (this.pace = pace));
      this.draw();
    },
    explain: (key) => this.explain({ key }, this.view.whyNot(key)),
    rule: (reference, { dataset }) => this.explain(JSON.parse(reference), dataset.note && { reason: dataset.note }),
    why: (question) =>
      this.attempt(async () => openSheet(drawWhy(await get(`${this.path}/why`, { ...this.sight, ...JSON.parse(question) })))),
    result: () => openSheet(drawResult(this.view)),
    keys: () => openSheet(drawKeys()),
    saveGame: () => this.download("save", `game-${this.id}.json`),
    saveScenario: () => this.download("scenario", `game-${this.id}-move-${this.screen.move}.feature`),
    beginScenario: () => askForMoment(this.id, this.screen.move),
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
    if (!this.hasBotFailed) this.refusal = null;
    return this.load();
  }

  pick(draft) {
    Object.assign(this.draft, draft);
    this.draw();
  }

  /** Send one change of the game. Until it is answered, further clicks do nothing. */
  async change(what, body = {}, news = null) {
    if (this.isChanging) return;
    Object.assign(this, { isChanging: true, refusal: null, news: null, hasBotFailed: false });
    // A bot's move that is under way would make this request stale.
    if (this.thinking) await Promise.race([this.thinking, new Promise((done) => setTimeout(done, WAIT_FOR_BOT_MS))]);
    const isDone = await this.attempt(async () => {
      const request = { revision: this.screen.revision, ...body };
      const screen = await post(`${this.path}/${what}`, request, { log: this.sight.log });
      Object.assign(this.sight, { move: null, peek: null });
      await this.receive(screen);
      this.news = news && !screen.notes.length && { tone: "news", texts: [news] };
    });
    // The server may be back before anybody has looked, so this outlasts the silence.
    if (!isDone && this.isOffline)
      this.news = { tone: "warning", texts: [say("Your last click got no answer. The log shows whether it counted.")] };
    this.isChanging = false;
    this.draw();
  }

  async letBotsMove() {
    if (this.thinking) return;
    if (this.hasBotFailed) this.refusal = null;
    const request = { revision: this.screen.revision, rush: this.pace === "instant" };
    const { log, peek } = this.sight;
    this.thinking = this.attempt(() => this.receive(post(`${this.path}/bots`, request, { log, peek })));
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
    this.screen = screen;
    // The workshop leads back to it.
    sessionStorage.setItem("game", screen.id);
    this.hearOf(screen.pulse);
    this.sight.peek = screen.peek;
    if (screen.move === screen.moves) this.sight.move = null;
  }

  /** Once the rule files have changed, what was said under the old ones no longer holds. */
  hearOf(files) {
    const state = (each) => JSON.stringify([each.findings, each.new_rules]);
    if (this.files && state(files) !== state(this.files)) {
      this.news = null;
      if (!this.hasBotFailed) this.refusal = null;
    }
    this.files = files;
  }

  /** Whether the work succeeded. If not, the page says why. */
  async attempt(work) {
    try {
      await work();
      return true;
    } catch (error) {
      this.isOffline = error.status === 0;
      if (!this.isOffline) this.refusal = findingsOf(error);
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
      this.isOffline = false;
      if (wasOffline || (files.revision !== this.screen.revision && !this.thinking)) await this.load();
      else if (JSON.stringify(files) !== JSON.stringify(this.files)) {
        this.hearOf(files);
        this.draw();
      }
    });
  }

  explain(reference, refusal) {
    return this.attempt(async () => {
      const rule = await get(`${this.path}/rule`, { ...this.sight, ...reference });
      const because =
        refusal?.rule && button(".chip", "rule", { value: JSON.stringify(refusal.rule) }, say("Show the rule"));
      openSheet(refusal && h("p.refusal", { is: { aside: refusal.isAside } }, refusal.reason, because), drawRule(rule));
      offerChanges(rule.key, this.id);
    });
  }

  download(what, name) {
    return this.attempt(async () => download(name, await getFile(`${this.path}/${what}`, { move: this.screen.move })));
  }

  draw() {
    if (this.isClosed) return;
    if (!this.screen) {
      const offer = button(".primary", "leave", {}, say("New or other game"));
      return show(this.root, this.notices.draw({ ...(aboutRefusal(this.refusal) ?? aboutSilence()), offer }));
    }
    const view = (this.view = new View(this.screen, this.draft));
    const isPaused = this.pace === "paused" || this.hasBotFailed || this.isOffline;
    const parts = [
      drawHeader(view, this.pace),
      drawShelf(view),
      drawMap(view),
      drawBoxes(view),
      drawPrompt(view, isPaused),
      drawPlayers(view),
      drawLog(view, this.unfolded),
    ];
    const attributes = { "data-revision": this.screen.revision, "aria-busy": `${Boolean(this.isChanging)}` };
    const is = { peeking: Boolean(this.screen.peek) };
    show(this.root, h("main.game", { ...attributes, is }, parts), this.drawNotices());
    const { boxes, round, stage } = view.scene;
    const { clientWidth, clientHeight } = this.root.firstChild;
    const layout = [clientWidth, clientHeight, language(), this.screen.peek, boxes.length, round, stage].join();
    fit(this.root, layout !== this.layout);
    this.layout = layout;
    this.wakeBots(isPaused);
    if (this.isResultDue) this.actions.result();
    this.isResultDue = false;
  }

  drawNotices() {
    const { findings, new_rules: id } = this.files;
    const { notes } = this.screen;
    return this.notices.draw(
      this.isOffline && aboutSilence(),
      aboutRefusal(this.refusal),
      aboutFiles(findings),
      id && {
        id,
        tone: "news",
        title: say("The rule files differ from the rules of this game."),
        offer: button(".primary", "replay", {}, say("Replay the game under them")),
      },
      notes.length > 0 && { tone: "warning", title: say("Please note"), texts: notes },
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
