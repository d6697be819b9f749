// The workshop: the folder's files on the left, and beside them one tab for each thing to do with a variant.
//
// A tab is a class that is given this screen. It has a `title()`, `actions` and a `draw()`. It may have a `load()`,
// which runs whenever it is shown or the chosen files or the language change, and a `pulse()`. Its `file`, if it
// has one, is open in the editor beside it, below its `tools()`. Ctrl-Enter runs its action `go`.

import { findingsOf } from "../api.js";
import { button, h, show } from "../dom.js";
import { aboutRefusal, aboutSilence, Notices } from "../notices.js";
import { closeSheet, isSheetOpen, openSheet } from "../sheet.js";
import { say } from "../words.js";
import { Desk, drawEditorKeys } from "./desk.js";
import { EditTab } from "./edit.js";
import { drawFileList, scenariosOf } from "./file_list.js";
import { folder, isScenarios } from "./folder.js";
import { HandOverTab } from "./hand_over.js";
import { JudgeTab } from "./judge.js";
import { PrintTab } from "./print.js";
import { post } from "./requests.js";
import { addressOfWorkshop, askForStarter, askToUnpack } from "./starters.js";
import { TestTab } from "./test.js";
import { askToRenameOrDelete, showDeleted } from "./tidying.js";

const TABS = { edit: EditTab, test: TestTab, judge: JudgeTab, print: PrintTab, handOver: HandOverTab };

export class WorkshopScreen {
  notices = new Notices();
  desk = new Desk(this);
  tabs = Object.fromEntries(Object.entries(TABS).map(([name, Tab]) => [name, new Tab(this)]));

  /** `address` is like `workshop?tab=test&variant=a.yaml&scenarios=a.feature`. It may have a range to show `at`. */
  constructor(root, address) {
    const read = (text) => new URLSearchParams(text?.slice("workshop".length));
    const [chosen, last] = [read(address), read(sessionStorage.getItem("workshop"))];
    const tab = chosen.get("tab") ?? last.get("tab");
    this.tabName = Object.hasOwn(TABS, tab) ? tab : "edit";
    /** The names of the chosen files. Each is empty if there is none. */
    this.variant = chosen.get("variant") ?? last.get("variant") ?? "";
    this.scenarios = chosen.get("scenarios") ?? (chosen.has("variant") ? null : last.get("scenarios")) ?? "";
    const at = chosen.get("at")?.split(",").map(Number);
    this.rangeDue = at && [at.slice(0, 2), at.slice(2)];
    this.parts = { top: h("header.top"), files: h("nav.files"), panel: h("section.panel"), notices: h("div") };
    const { top, files, panel, notices } = this.parts;
    root.append(h("main.workshop", top, files, this.desk.element, panel), notices);
    // A picture does not tell why it is missing, so ask again.
    panel.addEventListener("error", ({ target }) => this.#explainPicture(target), true);
  }

  get tab() {
    return this.tabs[this.tabName];
  }

  get actions() {
    return { ...this.#actions, ...this.tab.actions };
  }

  #actions = {
    tab: (tabName) => this.choose({ tabName }),
    open: (name) => this.choose(this.#opening(name, this.tabName === "test")),
    reveal: (place) => this.reveal(JSON.parse(place).file, JSON.parse(place).range),
    save: () => this.withSavedFiles(() => {}),
    starter: (what) =>
      this.attempt(() =>
        askForStarter(what, this.variant, async ([name]) => {
          await folder.refresh();
          this.choose(this.#opening(name, true));
        }),
      ),
    tidy: (name) =>
      askToRenameOrDelete(name, (moves) =>
        this.choose({ variant: moves[this.variant] ?? this.variant, scenarios: moves[this.scenarios] ?? this.scenarios }),
      ),
    showDeleted: () => this.attempt(showDeleted),
    bringBack: (id) => this.openNew(async () => (await post("bring-back", {}, { id })).names[0]),
    browse: () => this.parts.files.querySelector("[type=file]").click(),
    bundleFile: (_, input) => {
      const [file] = input.files;
      input.value = "";
      if (file) this.attempt(() => askToUnpack(file));
    },
    keepBoth: (name) => this.attempt(async () => this.choose(this.#opening(await folder.saveCopy(name), true))),
    discard: (name) => {
      folder.discard(name);
      this.load();
    },
    editorKeys: () => openSheet(drawEditorKeys()),
    leave: (game) => (location.hash = game ?? ""),
    dismiss: (id) => {
      this.notices.dismiss(id);
      this.draw();
    },
  };

  press(event) {
    const action = { s: "save", S: "save", Enter: "go" }[event.key];
    if (!action || !(event.ctrlKey || event.metaKey) || isSheetOpen()) return;
    event.preventDefault();
    if (action === "save" || this.desk.editor) this.actions[action]();
  }

  close() {
    this.isClosed = true;
  }

  choose(changes) {
    Object.assign(this, changes);
    return this.load();
  }

  /** Open a file in the editor, with a range selected. */
  reveal(name, range) {
    return this.choose({ ...this.#opening(name, true), rangeDue: range });
  }

  /** Leave the dialog, and open the file whose name `make` gives. What is typed is saved first, to keep its name. */
  openNew(make) {
    closeSheet();
    return this.withSavedFiles(async () => this.choose(this.#opening(await make(), true)));
  }

  #opening(name, isToEdit) {
    if (isScenarios(name)) return { scenarios: name, tabName: "test" };
    const scenarios = name === this.variant ? this.scenarios : "";
    return { variant: name, scenarios, tabName: isToEdit ? "edit" : this.tabName };
  }

  async load() {
    this.refusal = null;
    await this.attempt(async () => {
      await folder.refresh(this.variant, this.scenarios);
      if (!folder.names.includes(this.variant)) this.variant = folder.names.find((name) => !isScenarios(name)) ?? "";
      if (!folder.names.includes(this.scenarios)) this.scenarios = scenariosOf(this.variant);
      if ([this.variant, this.scenarios].some((name) => name && folder.text(name) === undefined))
        await folder.refresh(this.variant, this.scenarios);
      if (this.isClosed) return;
      const address = addressOfWorkshop({ tab: this.tabName, variant: this.variant, scenarios: this.scenarios });
      history.replaceState(null, "", `#${address}`);
      sessionStorage.setItem("workshop", address);
      Object.assign(this, { isLoaded: true, isLocked: false });
      this.draw();
      if (this.rangeDue) this.desk.editor?.reveal(this.rangeDue);
      this.rangeDue = null;
      await this.tab.load?.();
    });
  }

  async pulse() {
    const wasCutOff = this.isOffline || this.isLocked;
    const isDone = await this.attempt(async () => {
      await folder.refresh();
      await this.tab.pulse?.();
    });
    const hasGone = [this.variant, this.scenarios].some((name) => name && !folder.names.includes(name));
    const hasCome = !this.variant && !folder.names.every(isScenarios);
    if (isDone && (wasCutOff || hasGone || hasCome)) {
      this.desk.editor?.recheck();
      await this.load();
    }
  }

  /** Whether the work succeeded. If not, the page says why. Either way it is drawn again. */
  async attempt(work) {
    try {
      await work();
    } catch (error) {
      this.fail(error);
      return false;
    }
    this.isOffline = false;
    this.draw();
    return true;
  }

  /** As `attempt`, for work that reads the files from the disk: what has been typed is saved first. */
  withSavedFiles(work) {
    this.refusal = null;
    return this.attempt(async () => {
      await folder.save();
      await work();
    });
  }

  fail(error) {
    const findings = findingsOf(error);
    Object.assign(this, { isOffline: error.status === 0, isLocked: error.status === 401 });
    if (this.isOffline || this.isLocked) this.tabs.test.forget();
    else this.refusal = findings;
    this.draw();
  }

  async #explainPicture({ src }) {
    const answer = await fetch(src).then((response) => response.json()).catch(() => null);
    this.refusal ??= answer?.findings;
    this.draw();
  }

  draw() {
    if (this.isClosed) return;
    const { top, files, panel, notices } = this.parts;
    const { tab, desk } = this;
    show(top, this.#drawTop());
    show(notices, this.#drawNotices());
    if (!this.isLoaded) return;
    show(files, drawFileList([this.variant, this.scenarios]));
    desk.draw(tab.file, tab.tools?.());
    desk.editor?.layer.setGutter(tab.gutter?.() ?? new Map());
    show(panel, tab.draw());
  }

  #drawTop() {
    const tabs = Object.entries(this.tabs).map(([name, tab]) =>
      button(".tab", "tab", { value: name, "aria-current": name === this.tabName && "page" }, tab.title()),
    );
    const game = sessionStorage.getItem("game");
    return [
      h(".brand", h("h1", say("Workshop")), h("span", { "data-note": folder.path }, folder.path?.split(/[/\\]/).at(-1))),
      h("nav.tabs", tabs),
      game && button(".plain", "leave", { value: game }, say("Back to the game")),
      button(".plain", "leave", {}, say("To the table")),
      button(".plain", "language", {}, say("Deutsch")),
    ];
  }

  #drawNotices() {
    const lasting = (title) => ({ tone: "fault", title, isLasting: true });
    const stuck = (file, title) => ({
      ...lasting(title),
      offer: [
        button(".primary", "keepBoth", { value: file }, say("Save my text as a copy")),
        button(".plain", "discard", { value: file }, say("Drop my text")),
      ],
    });
    const conflicts = folder.conflicts.map((file) =>
      stuck(file, say("{file} was changed elsewhere, and is left as it is.", { file })),
    );
    const refusal = this.refusal?.filter(({ text }) => !conflicts.some(({ title }) => title === text));
    const locked = say("Open the workshop at the long address that “aoe3 serve” has printed, the one with “token” in it.");
    const unreadable = folder.faultsOf(this.tab.file);
    return this.notices.draw(
      this.isOffline && aboutSilence(),
      this.isLocked && lasting(locked),
      folder.isStorageFull && lasting(say("The browser cannot keep this much unsaved text. Save it.")),
      conflicts,
      folder.unsavable.map((file) => stuck(file, say("{file} could not be saved.", { file }))),
      aboutRefusal(unreadable ?? (refusal?.length ? refusal : null)),
    );
  }
}
