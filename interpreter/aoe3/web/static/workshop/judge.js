// The tab "Judge": the list of reports, and beside it the questions or one report.

import { button, download, h } from "../dom.js";
import { closeSheet, openSheet } from "../sheet.js";
import { say } from "../words.js";
import { folder } from "./folder.js";
import { Questions } from "./questions.js";
import { drawDeleting, drawEntry, drawReport } from "./report.js";
import { get, getFile, post } from "./requests.js";

const MORE = 30;

export class JudgeTab {
  questions = new Questions();
  reports = [];
  count = MORE;
  /** The id of the report that is shown. Empty for the questions, and null until the page or the user has chosen. */
  shown = sessionStorage.getItem("report");
  /** The rules as they were, while they are shown in place of the report. */
  rules = null;
  /** Counts the listings, so that one which another has overtaken is dropped. */
  #listings = 0;

  constructor(screen) {
    this.screen = screen;
  }

  title() {
    return say("Judge");
  }

  get report() {
    return this.reports.find(({ id }) => id === this.shown);
  }

  actions = {
    fillIn: (value, { name }) => {
      this.questions.fillIn(name, value);
      this.screen.draw();
    },
    ask: (kind) => this.#ask(() => this.questions.question(kind)),
    askAgain: () => this.#ask(() => this.report.question),
    askThoroughly: () => this.#ask(() => ({ ...this.report.question, is_thorough: "yes", games: "" })),
    showReport: (id) => {
      this.#show(id);
      return id ? this.screen.draw() : this.screen.load();
    },
    olderReports: () => this.#do(() => (this.count += MORE)),
    stopRun: () => this.#do(() => this.#post("stop")),
    endRun: () => this.#do(() => this.#post("end")),
    askDeleteReport: () => openSheet(...drawDeleting()),
    deleteReport: () => {
      closeSheet();
      return this.#do(() => this.#post("delete"));
    },
    showRules: (name) => this.#do(() => this.#readRules(name)),
    hideRules: () => this.actions.showReport(this.shown),
    restoreRules: () => this.#keepFile("restore", { file: this.rules.name }),
    keepAnswer: () => this.#keepFile("answer"),
    openReportGame: (name) =>
      this.screen.attempt(async () => (location.hash = (await this.#post("game", { name })).id)),
    downloadReport: (name) =>
      this.screen.attempt(async () => {
        const { id, question } = this.report;
        download(`${question.kind}-${id}-${name}`, await getFile("report/download", { id, name }));
      }),
  };

  async load() {
    await this.#list();
    // The verdict on another variant could be taken for that on the one just chosen.
    const { variant } = this.screen;
    if (this.report && ![this.loadedFor, this.report.question.variant].includes(variant)) this.#show("");
    this.loadedFor = variant;
    // A second window opens on the run that is under way.
    this.shown ??= this.reports.findLast(({ progress }) => progress)?.id ?? "";
    this.screen.draw();
    await this.#suggest();
  }

  async pulse() {
    await this.#list();
    if (!this.report && folder.state !== this.suggestedFor) await this.#suggest();
  }

  async #suggest() {
    const { variant } = this.screen;
    this.suggestedFor = folder.state;
    const choices = await get("questions", { variant });
    if (variant === this.screen.variant) this.questions.take(variant, choices);
  }

  async #list() {
    const listing = ++this.#listings;
    const { reports, has_more: hasMore } = await get("reports", { count: this.count });
    if (listing < this.listed) return;
    const changed = JSON.stringify(this.report?.changed);
    Object.assign(this, { reports, hasMore, listed: listing });
    if (this.rules && this.report && changed !== JSON.stringify(this.report.changed)) {
      await this.#readRules(this.rules.name);
    }
  }

  async #readRules(name) {
    const id = this.shown;
    const rules = await get("report/rules", { id, name });
    if (id === this.shown) this.rules = rules;
  }

  #show(id) {
    Object.assign(this, { shown: id, rules: null, saved: null });
    this.screen.refusal = null;
    sessionStorage.setItem("report", id);
  }

  #post(what, query) {
    return post(`report/${what}`, {}, { id: this.shown, ...query });
  }

  #do(work) {
    this.screen.refusal = null;
    return this.screen.attempt(async () => {
      await work();
      await this.#list();
    });
  }

  #keepFile(what, query) {
    return this.#do(async () => (this.saved = (await this.#post(what, query)).name));
  }

  async #ask(question) {
    if (this.isAsking) return;
    this.isAsking = true;
    this.screen.draw();
    await this.screen.withSavedFiles(async () => {
      // What has just been saved may have other tiles and numbers, or a fault.
      if (!this.report && folder.state !== this.suggestedFor) await this.#suggest();
      const asked = question();
      if (!asked) return;
      const { id } = await post("reports", { question: asked });
      await this.#list();
      this.#show(id);
    });
    this.isAsking = false;
    this.screen.draw();
  }

  draw() {
    const { report, reports } = this;
    return h(
      ".judge",
      { "aria-busy": this.isAsking && "true" },
      h(
        "nav.reports",
        { "aria-label": say("Reports") },
        button(".option", "showReport", { value: "", "aria-pressed": String(!report) }, say("Ask a question")),
        h("h3", say("Reports")),
        reports.length === 0 && h("p.aside", say("Each answer is kept here, with the rules that it judged.")),
        reports.map((each) => drawEntry(each, each === report)),
        this.hasMore && button(".chip", "olderReports", {}, say("Show older reports")),
      ),
      report ? drawReport(report, this) : this.questions.draw(this.isAsking),
    );
  }
}
