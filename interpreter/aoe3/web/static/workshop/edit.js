// The tab "Edit". Beside the text are the cards that it makes, the rules to look up, or the cookbook.

import { button, h } from "../dom.js";
import { capitalised, say } from "../words.js";
import { drawNumber, openRule, setNumber } from "./changing.js";
import { folder } from "./folder.js";
import { latest } from "./latest.js";
import { drawCard } from "./print.js";
import { drawRecipes, openRecipe } from "./recipes.js";
import { get, post } from "./requests.js";
import { starters } from "./starters.js";

const folded = (text) => text.toLowerCase().replaceAll("_", " ");

export class EditTab {
  /** Null until the file has loaded without a fault. They stay while it has one. */
  tiles = null;
  rules = [];
  recipes = [];
  search = "";
  /** What is being typed into a number's field, which the server's older answer must not replace. */
  typed = {};

  constructor(screen) {
    this.screen = screen;
  }

  title() {
    return say("Edit");
  }

  get file() {
    return this.screen.variant;
  }

  get side() {
    const side = this.chosenSide ?? "cards";
    return side === "cards" && !this.tiles?.length ? "rules" : side;
  }

  actions = {
    go: () =>
      this.screen.withSavedFiles(async () => {
        location.hash = (await post("play", {}, { variant: this.file })).id;
      }),
    side: (side) => {
      Object.assign(this, { chosenSide: side, search: "" });
      this.screen.attempt(() => this.#fillSide());
    },
    search: (search) => {
      this.search = search;
      this.screen.draw();
    },
    showRule: (key) => this.screen.attempt(() => openRule(this.screen, key)),
    showRecipe: (file) => openRecipe(this.#recipe(file)),
    tryRecipe: (file) => this.screen.openNew(async () => (await post("copy", { text: this.#recipe(file).text }, { file })).name),
    number: (value, input) => {
      this.typed = { [input.name]: input.type === "checkbox" ? input.checked : value };
      this.screen.attempt(() => setNumber(input, { file: this.file }));
    },
  };

  async load() {
    if (this.loaded !== this.file) Object.assign(this, { tiles: null, chosenSide: null, loaded: this.file });
    await this.#preview();
  }

  /** The editor's text has been checked. */
  checked() {
    this.screen.attempt(this.#preview);
  }

  #preview = latest(async () => {
    const { file } = this;
    const { tiles } = file ? await post("preview", { unsaved: folder.unsaved }, { file }) : { tiles: [] };
    if (file !== this.file) return;
    Object.assign(this, { tiles: tiles ?? this.tiles, isStale: !tiles });
    await this.#fillSide();
  });

  #recipe(file) {
    return this.recipes.find((each) => each.file === file);
  }

  async #fillSide() {
    if (this.side === "recipes" && !this.recipes.length) this.recipes = (await get("recipes")).recipes;
    if (this.side === "rules") this.rules = (await post("rules", { unsaved: folder.unsaved }, { file: this.file })).rules;
  }

  tools() {
    return button(".primary", "go", { "data-note": say("Save, and start a game under this variant") }, say("Play"));
  }

  draw() {
    if (!this.file) return h(".halves", drawWelcome(), this.#drawSide());
    return this.#drawSide();
  }

  #drawSide() {
    const choice = (side, label, disabled) =>
      button(".option", "side", { value: side, disabled, "aria-pressed": `${side === this.side}` }, label);
    return h(
      ".side",
      h(
        ".switch",
        // Even without a card, or the other two would move under the pointer when one comes.
        this.file ? choice("cards", say("Card"), !this.tiles?.length) : null,
        choice("rules", say("Rules")),
        choice("recipes", say("Recipes")),
      ),
      this.side === "cards" ? this.#drawCard() : this.side === "rules" ? this.#drawRules() : this.#drawRecipes(),
    );
  }

  /** The one in which the cursor stands. */
  #drawCard() {
    const { tiles, file } = this;
    const [line] = this.screen.desk.editor?.cursor ?? [0];
    const tile = tiles.findLast((each) => each.line <= line) ?? tiles[0];
    const field = (each) => {
      const isTyping = document.activeElement.name === each.key && each.key in this.typed;
      return drawNumber(isTyping ? { ...each, value: this.typed[each.key] } : each, { "data-set": "number" });
    };
    const other = ({ name, line: at }) =>
      button(".chip", "reveal", { value: revealing(file, at), "aria-pressed": `${at === tile.line}` }, name);
    return h(
      ".preview",
      { is: { stale: this.isStale } },
      drawCard(tile),
      h(".numbers", tile.numbers.map(field)),
      tiles.length > 1 && h(".why-ask", tiles.map(other)),
    );
  }

  #drawRules() {
    const search = folded(this.search.trim());
    const rank = ({ key, name, text }) => [name, key, text].findIndex((each) => folded(each).includes(search));
    const found = this.rules.filter((rule) => rank(rule) >= 0).sort((one, other) => rank(one) - rank(other));
    const row = ({ key, name, text }) =>
      button(".rule-row", "showRule", { value: key }, h("b", capitalised(name)), h("code", key.split(".")[0]), text && h("small", text));
    return [
      this.#drawSearch(say("Find a rule to read or change")),
      h(".rule-list", found.map(row), search && !found.length && h("p.aside", say("No rule has these words."))),
    ];
  }

  #drawRecipes() {
    return [this.#drawSearch(say("Find a recipe")), drawRecipes(this.recipes, this.search.toLowerCase().split(/\s+/))];
  }

  #drawSearch(label) {
    return h("input", { type: "search", "data-set": "search", value: this.search, placeholder: label, "aria-label": label });
  }
}

/** The value of a button that goes to the start of a line, counted from 0. */
export const revealing = (file, line) => JSON.stringify({ file, range: [0, 0].map((column) => [line, column]) });

function drawWelcome() {
  const starter = ([what, name, text]) => button(".starter", "starter", { value: what }, h("h3", name), h("span", text));
  return h(
    ".leaf.welcome",
    h("p.kicker", say("From an idea to a printed card")),
    h("h2", say("What would you like to make?")),
    h(".starters", starters().map(starter)),
    h("p", say("Each starts as a small file that works. Or pick a rule from the list, and change that.")),
    h("p.aside", say("Your files are in {folder}", { folder: folder.path })),
  );
}
