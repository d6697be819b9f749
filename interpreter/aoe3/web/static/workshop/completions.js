// The list of what can be typed at the cursor.

import { h, withCode } from "../dom.js";
import { latest } from "./latest.js";
import { offsetOf, placeOf } from "./text_layer.js";

const BLANK = /\\(.)|\$\{\d+:([^}]*)\}/g;
const GAP = 4;

export class Completions {
  element = h(".completions", { hidden: true });
  #items = [];
  #index = 0;
  /** The words of a template's blanks that are still to be filled in. */
  #blanks = [];

  constructor(editor) {
    this.editor = editor;
    this.element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      const index = event.target.closest("li")?.dataset.index;
      if (index) this.#take(this.#items[index]);
    });
  }

  get isOpen() {
    return !this.element.hidden;
  }

  /** Unless it `isAskedFor`, Enter still starts a new line, until an arrow has picked something. */
  open(isAskedFor) {
    Object.assign(this, { isWanted: true, isPicking: isAskedFor });
    this.asking = this.#ask();
  }

  close() {
    this.isWanted = false;
    this.element.hidden = true;
  }

  leaveBlanks() {
    this.#blanks = [];
  }

  /** Whether the key was one of its own. */
  press({ key, shiftKey }) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (!this.isOpen) return key === "Tab" && !shiftKey && this.#toNextBlank();
    if (by) {
      this.#index = (this.#index + by + this.#items.length) % this.#items.length;
      this.isPicking = true;
      this.#draw();
    } else if ((key === "Tab" && !shiftKey) || (key === "Enter" && this.isPicking)) {
      // The list may be a few letters behind. If none of it fits them, the next one is waited for.
      const item = [this.#items[this.#index], ...this.#items].find((each) => this.#stillFits(each));
      if (item) this.#take(item);
      else this.asking.then(() => this.isOpen && this.#take(this.#items[this.#index]));
    } else if (key === "Escape") this.close();
    else return false;
    return true;
  }

  #ask = latest(async () => {
    const { value, selectionEnd } = this.editor.area;
    const answer = await this.editor.ask("completions", placeOf(value, selectionEnd));
    if (!answer || !this.isWanted) return;
    const isTyped = ({ range, text, template }) => !template && value.slice(...range.map((end) => offsetOf(value, end))) === text;
    this.#items = answer.completions.some(isTyped) && !this.isPicking ? [] : answer.completions;
    this.#index = 0;
    this.askedIn = value;
    this.#draw();
  });

  #stillFits({ range, label }) {
    const { value, selectionEnd } = this.editor.area;
    const typed = value.slice(offsetOf(this.askedIn, range[0]), selectionEnd);
    return value === this.askedIn || label.toLowerCase().startsWith(typed.toLowerCase());
  }

  #take({ range, text, template }) {
    const { editor } = this;
    const [start, end] = range.map((place) => offsetOf(this.askedIn, place));
    const typedSince = editor.area.value.length - this.askedIn.length;
    editor.replace(start, Math.max(start, end + typedSince), template ? filledIn(template) : text);
    this.close();
    if (!template) return;
    this.#blanks = [...template.matchAll(BLANK)].flatMap(([, , word]) => word ?? []);
    this.#toNextBlank(start + filledIn(template.split(/\$\{\d/)[0]).length);
  }

  #toNextBlank(from = this.editor.area.selectionEnd) {
    const { area } = this.editor;
    const word = this.#blanks.shift();
    const start = word ? area.value.slice(from).split("\n")[0].indexOf(word) : -1;
    if (start >= 0) area.setSelectionRange(from + start, from + start + word.length);
    return start >= 0;
  }

  #draw() {
    const { element } = this;
    const chosen = this.#items[this.#index];
    element.hidden = !chosen;
    if (!chosen) return;
    const row = ({ label, kind, detail, fits }, index) =>
      h(
        "li",
        { role: "option", "data-index": index, "aria-selected": `${index === this.#index}`, is: { unfit: !fits } },
        h(`code.is-${kind}`, label),
        kind !== "step" && h("small", detail),
      );
    const example = chosen.kind === "step" && chosen.detail;
    const about = (example || chosen.explanation) && h("p", example && h("code.example", example), withCode(chosen.explanation));
    element.replaceChildren(h("ul", { role: "listbox" }, this.#items.map(row)), about || "");
    placeBeside(element, this.editor.layer.rectAt(chosen.range[0]));
    element.querySelector("[aria-selected=true]").scrollIntoView({ block: "nearest" });
  }
}

const filledIn = (template) => template.replace(BLANK, (_, sign, word) => sign ?? word);

/** Below a line of the text, or above it if there is no room. */
export function placeBeside(element, { left, top, bottom }) {
  element.style.left = "0";
  const { width, height } = element.getBoundingClientRect();
  element.style.left = `${Math.max(GAP, Math.min(left, innerWidth - width - GAP))}px`;
  element.style.top = `${bottom + height + GAP > innerHeight ? Math.max(0, top - height - GAP) : bottom + GAP}px`;
}
