// The file that is being edited: its name and state above, its faults below. Each file keeps its own editor.

import { button, h, show, withCode } from "../dom.js";
import { drawKeyTable } from "../sheet.js";
import { say } from "../words.js";
import { Editor } from "./editor.js";
import { folder } from "./folder.js";

export class Desk {
  #editors = new Map();
  #bar = h("header");
  #findings = h(".findings", { role: "status" });
  element = h("section.desk", { hidden: true }, this.#bar, this.#findings);
  /** The one that is shown, if any is. */
  editor = null;

  constructor(screen) {
    this.screen = screen;
  }

  /** `tools` are the tab's own buttons. */
  draw(file, tools) {
    this.editor = folder.text(file) === undefined ? null : this.#editorOf(file);
    this.element.hidden = !this.editor;
    for (const each of this.#editors.values()) each.element.hidden = each !== this.editor;
    if (!this.editor) return;
    this.editor.sync();
    const isUnsaved = folder.isUnsaved(file);
    show(
      this.#bar,
      h("h2", file),
      h("span.state", { is: { unsaved: isUnsaved } }, isUnsaved ? say("not saved") : say("saved")),
      h(
        ".buttons",
        button(".icon", "editorKeys", { "aria-label": say("Keys"), "data-note": say("Keys") }, "?"),
        button(".plain", "save", { disabled: !isUnsaved }, say("Save")),
        tools,
      ),
    );
    const { findings, isChecked } = this.editor;
    this.#findings.setAttribute("aria-busy", !isChecked);
    const verdict = findings ? h("p.sound", say("No faults")) : h("p", say("Checking…"));
    show(this.#findings, findings?.length ? findings.map((each) => drawFinding(each, file)) : verdict);
  }

  #editorOf(file) {
    if (!this.#editors.has(file)) {
      this.#editors.set(file, new Editor(this.screen, file));
      this.#findings.before(this.#editors.get(file).element);
    }
    return this.#editors.get(file);
  }
}

function drawFinding({ range, severity, message, hint, elsewhere }, file) {
  return button(
    `.finding.has-${severity}`,
    "reveal",
    { value: JSON.stringify(elsewhere ?? { file, range }) },
    h("b", say("Line {line}", { line: range[0][0] + 1 })),
    h("span", withCode(message), hint && h("small", withCode(hint))),
  );
}

export function drawEditorKeys() {
  const rows = [
    [say("Ctrl-Space"), say("Show what can be typed here")],
    ["Tab", say("Take the suggestion, go to its next blank, or indent")],
    ["F1", say("Explain the word at the cursor, as pointing at it does")],
    [say("F12, Ctrl-click"), say("Show where it is defined")],
    [say("Ctrl-S"), say("Save")],
    [say("Ctrl-Enter"), say("Play the variant, or run the scenarios")],
    ["Esc, Tab", say("Leave the text")],
  ];
  return drawKeyTable(rows);
}
