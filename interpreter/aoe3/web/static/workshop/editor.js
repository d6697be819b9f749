// One file's text area, with its colours, its marked faults, and help at the cursor and at the pointer.

import { h, withCode } from "../dom.js";
import { drawRule, openSheet } from "../sheet.js";
import { language } from "../words.js";
import { Completions, placeBeside } from "./completions.js";
import { folder } from "./folder.js";
import { goHome, indent, newLine } from "./indenting.js";
import { latest } from "./latest.js";
import { post } from "./requests.js";
import { offsetOf, placeOf, shared, TextLayer } from "./text_layer.js";

const CHECK_AFTER_MS = 60;
const HOVER_AFTER_MS = 350;
const STARTS_COMPLETION = /^[\p{L}_.{ ]$/u;
const LEAVES_THE_WORD = ["ArrowLeft", "ArrowRight", "End", "PageUp", "PageDown"];

export class Editor {
  layer = new TextLayer();
  completions = new Completions(this);
  /** Null until the server has answered. */
  findings = null;
  #hover = h(".hover", { role: "tooltip", hidden: true });

  constructor(screen, file) {
    Object.assign(this, { screen, file });
    const plainText = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", translate: "no" };
    const area = (this.area = h("textarea", { "aria-label": file, ...plainText }));
    this.element = h(".editor", h(".stack", this.layer.element, area), this.completions.element, this.#hover);
    area.addEventListener("input", (event) => this.#typed(event));
    area.addEventListener("keydown", (event) => this.#press(event) && event.preventDefault());
    area.addEventListener("mousemove", (event) => this.#point(event));
    area.addEventListener("mouseleave", () => this.#point(null));
    area.addEventListener("blur", () => this.completions.close());
    area.addEventListener("click", ({ ctrlKey, metaKey }) => {
      this.completions.close();
      this.completions.leaveBlanks();
      if (ctrlKey || metaKey) this.#goToDefinition();
    });
    this.element.addEventListener("wheel", () => this.#point(null), { passive: true });
    for (const moved of ["keyup", "click"]) area.addEventListener(moved, () => screen.draw());
  }

  get cursor() {
    return placeOf(this.area.value, this.area.selectionEnd);
  }

  /** Whether the findings are those of the text as it stands. */
  get isChecked() {
    return this.checked === this.#state;
  }

  get #state() {
    return language() + folder.state;
  }

  /** Catch up with the folder. Faults can also come and go through another file. */
  sync() {
    const { area } = this;
    const text = folder.text(this.file);
    if (area.value !== text) {
      const [head, tail] = shared(area.value, text);
      area.setRangeText(text.slice(head, text.length - tail), head, area.value.length - tail);
      if (this.shown === undefined) area.setSelectionRange(0, 0);
    }
    if (this.shown !== text) {
      this.layer.setText((this.shown = text));
      this.#colour();
    }
    if (this.due !== this.#state) {
      this.due = this.#state;
      clearTimeout(this.checkTimer);
      this.checkTimer = setTimeout(this.#check, CHECK_AFTER_MS);
    }
  }

  /** For when the server was out of reach. */
  recheck() {
    this.due = null;
    this.#colour();
  }

  /** The server's answer, or null if there is none or the text has changed since. */
  async ask(what, [line, column] = []) {
    if (this.screen.isClosed) return null;
    const text = this.area.value;
    // Even a saved text is sent, as its file may be renamed or deleted before the server gets to this.
    const body = { unsaved: { ...folder.unsaved, [this.file]: text }, line, column };
    const answer = await post(what, body, { file: this.file }).catch((error) => this.screen.fail(error));
    return text === this.area.value ? answer : null;
  }

  /** As if it had been typed, so that it can be undone. No other call does that. */
  replace(start, end, text) {
    this.area.setSelectionRange(start, end);
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  reveal([start, end]) {
    const { area, element } = this;
    area.focus({ preventScroll: true });
    area.setSelectionRange(offsetOf(area.value, start), offsetOf(area.value, end));
    element.scrollTop += this.layer.rectAt(start).top - element.getBoundingClientRect().top - element.clientHeight / 3;
  }

  #colour = latest(async () => {
    const answer = await this.ask("colours");
    if (answer) this.layer.setColours(answer.tokens);
  });

  #check = latest(async () => {
    const state = this.#state;
    const answer = await this.ask("faults");
    if (!answer) return;
    this.layer.setFindings((this.findings = answer.findings));
    this.checked = state;
    this.screen.draw();
    if (this.isChecked) this.screen.tab.checked?.();
  });

  #typed({ inputType, data }) {
    folder.type(this.file, this.area.value);
    this.#point(null);
    this.screen.refusal = null;
    this.screen.draw();
    const hasWords = /\S/.test(this.area.value.slice(0, this.area.selectionEnd).split("\n").at(-1));
    const goesOn = inputType === "deleteContentBackward" && this.completions.isOpen;
    if (hasWords && (goesOn || STARTS_COMPLETION.test(data ?? ""))) this.completions.open(false);
    else this.completions.close();
  }

  /** Whether the key is dealt with. */
  #press(event) {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (event.isComposing || key === "Shift") return false;
    // Escape and then Tab leads out of the text.
    const mayLeave = this.wasEscape;
    this.wasEscape = key === "Escape";
    if (key === " " && ctrlKey) this.completions.open(true);
    else if (key === "F12") this.#goToDefinition();
    else if (key === "F1") this.#explain(this.cursor);
    else if (ctrlKey || metaKey || altKey || (key === "Tab" && mayLeave)) return false;
    else if (this.completions.press(event)) return true;
    else if (key === "Tab") indent(this, shiftKey);
    else if (key === "Enter") {
      this.completions.leaveBlanks();
      newLine(this);
    } else if (key === "Home") {
      this.completions.close();
      goHome(this, shiftKey);
    } else {
      if (LEAVES_THE_WORD.includes(key) || /^(Arrow|Escape)/.test(key)) this.completions.close();
      this.#point(null);
      return false;
    }
    return true;
  }

  #point(event) {
    clearTimeout(this.hoverTimer);
    this.#hover.hidden = true;
    this.pointed = null;
    if (!event || event.buttons || this.completions.isOpen) return;
    this.hoverTimer = setTimeout(() => this.#explain(this.layer.placeAt(event.clientX, event.clientY)), HOVER_AFTER_MS);
  }

  async #explain(place) {
    if (!place) return;
    this.pointed = place;
    const { hover } = (await this.ask("hover", place)) ?? {};
    const [line, column] = place;
    const isHere = ({ range: [start, end] }) => start[0] === line && start[1] <= column && column <= end[1];
    const findings = (this.findings ?? []).filter(isHere);
    if (this.pointed !== place || !(hover || findings.length)) return;
    const about = hover && [h("b", hover.title), hover.paragraphs.map((paragraph) => h("p", withCode(paragraph)))];
    const faults = findings.map(({ message, hint }) => h("p.refusal", withCode(`${message}\n${hint}`.trim())));
    this.#hover.replaceChildren(h("div", faults, about));
    this.#hover.hidden = false;
    placeBeside(this.#hover, this.layer.rectAt(hover?.range[0] ?? place));
  }

  async #goToDefinition() {
    const { own, sheet } = (await this.ask("definition", this.cursor)) ?? {};
    if (own) this.screen.reveal(own.file, own.range);
    if (sheet) openSheet(drawRule(sheet));
  }
}
