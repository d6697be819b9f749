// The tab "Print": the cards as they will look, and the buttons that make a PDF or a deck of them.

import { button, download, h } from "../dom.js";
import { capitalised, language, say } from "../words.js";
import { folder } from "./folder.js";
import { addressOf, get } from "./requests.js";

const LETTER_COUNTRIES = /-(US|CA|MX)$/;

export function saveFile({ name, base64 }) {
  download(name, new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
}

export function drawCard({ name, text, picture }) {
  return h("img.card-picture", { src: addressOf("cards/picture", { id: picture }), alt: `${name}. ${text}`, loading: "lazy" });
}

export class PrintTab {
  options = { tiles: "", paper: LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4", size: "", backs: "true" };
  kinds = [];
  /** Null while they are not known. */
  cards = null;

  constructor(screen) {
    this.screen = screen;
  }

  title() {
    return say("Print");
  }

  get #query() {
    return { variant: this.screen.variant, printed_in: language(), ...this.options };
  }

  actions = {
    option: (value, { name }) => {
      this.options[name] = value;
      this.made = null;
      this.screen.withSavedFiles(() => this.#list());
    },
    pdf: () =>
      this.#make("pdf", ({ file, sheets, is_duplex: isDuplex }) => {
        saveFile(file);
        const how = isDuplex ? say("Print at actual size, on both sides, flipped on the long edge.") : say("Print at actual size.");
        return () => [h("b", file.name), h("p", say("Sheets of paper: {sheets}", { sheets })), h("p", how)];
      }),
    decks: () =>
      this.#make("decks", ({ decks }) => {
        this.pictures = decks.flatMap(({ faces, backs }) => [faces, backs]);
        const link = (file) => button(".chip", "picture", { value: file.name }, file.name);
        const deck = ({ faces, backs, columns, rows, cards }) =>
          h("p", link(faces), " ", link(backs), h("br"), `Width ${columns}, Height ${rows}, Number ${cards}`);
        return () => [h("p", say("Download both pictures, and make a Custom Deck with Unique Backs of them.")), decks.map(deck)];
      }),
    picture: (name) => saveFile(this.pictures.find((file) => file.name === name)),
  };

  async load() {
    if (this.listed?.variant !== this.screen.variant) this.options.tiles = "";
    this.cards = this.made = null;
    await folder.save();
    await this.#list();
  }

  async pulse() {
    if (!this.listed || this.listed.state === folder.savedState) return;
    this.screen.refusal = this.made = null;
    await this.#list();
  }

  async #list() {
    const query = this.#query;
    this.listed = { variant: query.variant, state: folder.savedState };
    const answer = await get("cards", query);
    if (JSON.stringify(query) === JSON.stringify(this.#query)) Object.assign(this, answer);
  }

  /** `take` returns what draws the result. */
  async #make(what, take) {
    Object.assign(this, { isMaking: true, made: null });
    this.screen.draw();
    await this.screen.withSavedFiles(async () => (this.made = take(await get(`cards/${what}`, this.#query))));
    this.isMaking = false;
    this.screen.draw();
  }

  draw() {
    const { cards } = this;
    const copies = (cards ?? []).reduce((sum, card) => sum + card.copies, 0);
    const disabled = !copies || Boolean(this.isMaking);
    const figure = (card) => h("figure", drawCard(card), h("figcaption", `${card.copies} × ${card.name}`));
    const none = h("p.aside", say("These rules add no tile and change none. Choose other tiles to print."));
    return h(
      ".printing",
      h(
        ".leaf",
        h("h2", this.title()),
        this.#drawOptions(),
        h(
          ".go",
          button(".primary", "pdf", { disabled }, say("Download the PDF")),
          button(".plain", "decks", { disabled }, say("For Tabletop Simulator")),
        ),
        this.made && h(".made", { role: "status" }, this.made()),
      ),
      h(".gallery", cards && (cards.length ? cards.map(figure) : none)),
    );
  }

  #drawOptions() {
    const query = this.#query;
    const select = (name, label, options) =>
      h(
        "label",
        h("span", label),
        h(
          "select",
          { name, "data-set": "option" },
          options.map(([value, words]) => h("option", { value, selected: value === query[name] }, words)),
        ),
      );
    const kinds = this.kinds.map(({ key, name }) => [key, capitalised(name)]);
    return h(
      ".print-options",
      select("tiles", say("Tiles"), [["", say("New and changed")], ...kinds, ["all", say("All")]]),
      select("printed_in", say("Language"), [
        ["en", "English"],
        ["de", "Deutsch"],
      ]),
      select("paper", say("Paper"), [
        ["a4", "A4"],
        ["letter", "Letter"],
      ]),
      select("size", say("Size"), [
        ["", say("By the kind of tile")],
        ["square", say("Square")],
        ["mini", say("Small card")],
        ["card", say("Playing card")],
        ["large", say("Large card")],
      ]),
      select("backs", say("Backs"), [
        ["true", say("For face-down tiles")],
        ["false", say("None")],
      ]),
    );
  }
}
