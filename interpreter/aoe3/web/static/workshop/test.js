// The tab "Test". Beside the scenarios are their verdicts, one ruling in full, and the lines that none reaches.

import { button, download, h } from "../dom.js";
import { say } from "../words.js";
import { revealing } from "./edit.js";
import { folder, isScenarios } from "./folder.js";
import { addressOf, getFile, post } from "./requests.js";

const SIGNS = { passed: "✓", failed: "✕", skipped: "–" };

export class TestTab {
  /** The server's answer, with the `texts` that it was about. */
  run = null;
  chosen = 0;

  constructor(screen) {
    this.screen = screen;
  }

  title() {
    return say("Test");
  }

  get file() {
    return this.screen.scenarios;
  }

  actions = {
    go: () => this.#run([this.file]),
    runAll: () => this.#run(folder.names.filter(isScenarios)),
    outcome: async (number) => {
      const { file, line, failed_at: failedAt } = this.run.outcomes[(this.chosen = Number(number))];
      await this.screen.reveal(file, JSON.parse(revealing(file, (failedAt ?? line) - 1)).range);
    },
    toTable: () =>
      this.screen.withSavedFiles(async () => {
        const { file, name } = this.run.outcomes[this.chosen];
        location.hash = (await post("scenarios/to-table", { name }, { file })).id;
      }),
    saveRulings: () =>
      this.screen.attempt(async () => download("rulings.html", await getFile("scenarios/rulings", { run: this.run.run }))),
  };

  async load() {
    const isAboutThem = this.run?.variant === this.screen.variant && this.run.texts.has(this.file);
    if (!isAboutThem) this.run = null;
  }

  /** A server that starts again no longer has the rulings. */
  forget() {
    this.run = null;
  }

  async #run(files) {
    if (this.isRunning) return;
    this.isRunning = true;
    this.screen.draw();
    await this.screen.withSavedFiles(async () => {
      const { variant } = this.screen;
      await folder.refresh(...files);
      const texts = new Map([...files, variant].map((name) => [name, folder.text(name)]));
      this.run = { ...(await post("scenarios/run", { files }, { variant })), texts, variant };
      this.chosen = Math.max(
        0,
        this.run.outcomes.findIndex(({ status }) => status === "failed"),
      );
    });
    this.isRunning = false;
    this.screen.draw();
  }

  get #isStale() {
    return [...this.run.texts].some(([name, text]) => folder.text(name) !== text);
  }

  /** The classes for the editor's lines. */
  gutter() {
    const own = this.run && !this.#isStale ? this.run.outcomes.filter(({ file }) => file === this.file) : [];
    // The rows of an outline can share a line, and then a failure counts.
    const sorted = own.toSorted((one, other) => (one.status === "failed") - (other.status === "failed"));
    return new Map(sorted.flatMap(({ line, failed_at: at, status }) => [line, at ?? line].map((each) => [each - 1, status])));
  }

  tools() {
    const disabled = Boolean(this.isRunning);
    return [
      folder.names.filter(isScenarios).length > 1 && button(".plain", "runAll", { disabled }, say("Run all")),
      button(".primary", "go", { disabled }, say("Run")),
    ];
  }

  draw() {
    if (this.run && this.file) return this.#drawRun();
    const { variant } = this.screen;
    const start = variant ? say("Write scenarios for {file}", { file: variant }) : say("Write scenarios");
    return h(
      ".leaf.verdicts",
      h("h2", say("Does it do what you mean?")),
      h("p", say("A scenario sets up a position, plays a little, and says what must then be true.")),
      h("p", say("Run it to see the verdict, its reasons, and the lines of your rules that no scenario reaches.")),
      h("p.aside", say("A scenario can also begin from a moment at the table: see the menu “Game” there.")),
      !this.file && h("div", button(".primary", "starter", { value: "scenario" }, start)),
    );
  }

  #drawRun() {
    const { run, outcomes, coverage } = this.run;
    const count = (status) => outcomes.filter((each) => each.status === status).length;
    const [passed, failed] = [count("passed"), count("failed")];
    const row = ({ name, status, file }, number) =>
      button(
        `.outcome.has-${status}`,
        "outcome",
        { value: number, "aria-current": number === this.chosen && "true" },
        h("b", SIGNS[status]),
        h("span", name),
        file !== this.file && h("small", file),
      );
    return h(
      ".verdicts.run",
      { "aria-busy": `${Boolean(this.isRunning)}`, is: { stale: this.#isStale } },
      h(
        "header",
        h(`h3.has-${failed || !passed ? "failed" : "passed"}`, say("{passed} passed, {failed} failed", { passed, failed })),
        this.#isStale && h("span.aside", say("The files have changed since.")),
      ),
      h(".outcomes", outcomes.map(row), coverage.map(drawCoverage)),
      h(".framed", h("iframe", { "data-id": `${run} ${this.chosen}`, title: say("The ruling"), src: addressOf("scenarios/rulings", { run, number: this.chosen }) })),
      h(
        "footer",
        button(".plain", "toTable", { disabled: !outcomes[this.chosen]?.has_position }, say("Open it at the table")),
        button(".plain", "saveRulings", {}, say("Download the rulings")),
      ),
    );
  }
}

function drawCoverage({ file, lines, gaps }) {
  const words = (branch) =>
    ({ "": say("never runs"), holds: say("never true"), fails: say("never false") })[branch] ??
    say("never “{branch}”", { branch });
  const gap = ({ line, text, branch }) =>
    button(
      ".outcome.has-warning",
      "reveal",
      { value: revealing(file, line - 1) },
      h("b", line),
      h("code", text),
      h("small", words(branch)),
    );
  const reached = lines - gaps.filter(({ branch }) => !branch).length;
  return [h("h4", say("{file}: {reached} of {lines} lines of rules reached", { file, reached, lines })), gaps.map(gap)];
}
