// The tab "Hand over": a variant as one file to give away, and such a file from somebody else.

import { button, h, withCode } from "../dom.js";
import { say } from "../words.js";
import { folder, isScenarios } from "./folder.js";
import { saveFile } from "./print.js";
import { get } from "./requests.js";

export class HandOverTab {
  constructor(screen) {
    this.screen = screen;
  }

  title() {
    return say("Hand over");
  }

  actions = {
    // A file that is not open may have changed, so it is packed anew.
    bundle: () =>
      this.screen.withSavedFiles(async () => {
        await this.#pack();
        saveFile(this.packed.file);
      }),
  };

  async load() {
    this.packed = null;
    await folder.save();
    await this.#pack();
  }

  async #pack() {
    this.state = folder.savedState;
    const { variant } = this.screen;
    const packed = variant && (await get("bundle", { file: variant }));
    if (variant === this.screen.variant) this.packed = packed;
  }

  async pulse() {
    if (!this.state || this.state === folder.savedState) return;
    this.screen.refusal = this.packed = null;
    await this.#pack();
  }

  draw() {
    const { packed } = this;
    const contents = packed && [
      h("h3", packed.file.name),
      h(
        "ul.packed",
        packed.names.map((name) => h("li", name)),
      ),
      !packed.names.some(isScenarios) && h("p.aside", say("It has no scenarios yet.")),
      packed.notes.map((note) => h("p.aside", withCode(note))),
    ];
    return h(
      ".handing",
      h(
        ".leaf",
        h("h2", this.title()),
        h("p", say("A bundle is one file with a variant, all that it requires, and its scenarios. It holds no code.")),
        contents ? h(".made", contents) : !this.screen.variant && h("p.aside", say("There is no variant to pack yet.")),
        h(".go", button(".primary", "bundle", { disabled: !packed }, say("Download the bundle"))),
      ),
      h(
        ".leaf",
        h("h2", say("Take over")),
        h("p", say("Open a bundle that you were given. You see what it holds, and choose where its files go.")),
        h(".go", button(".plain", "browse", {}, say("Open a bundle…"))),
      ),
    );
  }
}
