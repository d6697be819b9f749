// The lab's questions as cards. Each field starts with what suits the variant, so that one click will do.

import { button, h } from "../dom.js";
import { language, say } from "../words.js";
import { scenariosOf } from "./file_list.js";
import { folder, isScenarios } from "./folder.js";

const EVEN_SEATS = "even-seats";
const OWN_TARGET = "own";

export const headings = () => ({
  compare: say("What does my variant change?"),
  worth: say("Is this tile fair?"),
  fit: say("Which number makes it so?"),
  sweep: say("Try these values"),
  strategies: say("Is anything broken?"),
  position: say("Who wins from this position?"),
  simulate: say("How does it play?"),
});

const explanations = () => ({
  compare: say("The same games with it and without it."),
  worth: say("A player is made to take it, and then each of its peers."),
  fit: say("Searches for the value that reaches your aim, and checks it."),
  sweep: say("Each value against the rules as they stand."),
  strategies: say("Looks for an exploit, and for a box that nobody can do without."),
  position: say("Bots play on from there, with all that is hidden dealt afresh."),
  simulate: say("Who wins, where the VP come from, and what is used."),
});

/** These suit one variant, and the rest of the form any. */
const ownFields = (name) => name.includes(".");
/** Choosing the first brings new suggestions for the others. */
const FOLLOWERS = {
  "fit.number": ["fit.values", "fit.target"],
  "sweep.number": ["sweep.values"],
  "position.start": ["position.move"],
};

export class Questions {
  /** What the user has chosen or typed, by the fields' names. */
  #filled = {};

  take(variant, choices) {
    if (variant !== this.variant) this.#forget(Object.keys(this.#filled).filter(ownFields));
    Object.assign(this, { variant, choices });
  }

  fillIn(name, value) {
    this.#forget(FOLLOWERS[name] ?? []);
    this.#filled[name] = value;
  }

  #forget(names) {
    for (const name of names) delete this.#filled[name];
  }

  /** As the server takes it. Nothing while the rules have a fault. */
  question(kind) {
    if (this.choices.findings.length) return null;
    const fields = [...this.#common(), ...this.#fields(kind)];
    const { start, aim, ...asked } = Object.fromEntries(
      fields.map(({ name, value }) => [name.split(".").pop(), value]),
    );
    return {
      kind,
      variant: this.variant,
      ...asked,
      ...(start && JSON.parse(start)),
      ...(aim !== undefined && { target: aim }),
    };
  }

  /** `options` are `[value, words, group]`. A choice that is no longer among them gives way to the usual one. */
  #choice(name, label, options, usual = options[0]?.[0]) {
    const isOffered = options.some(([value]) => value === this.#filled[name]);
    return { name, label, options, value: (isOffered ? this.#filled[name] : usual) ?? "" };
  }

  #text(name, label, usual = "", placeholder = null) {
    return { name, label, placeholder, value: this.#filled[name] ?? usual };
  }

  #common() {
    const { bots, counts, players } = this.choices;
    const asOptions = (values) => values.map((each) => [String(each), String(each)]);
    return [
      this.#choice("is_thorough", say("Care"), [
        ["", say("Quick look: a minute or two")],
        ["yes", say("Thorough: many minutes")],
      ]),
      this.#choice("players", say("Players"), asOptions(counts), String(players)),
      this.#choice("bot", say("Bots"), [["", say("to suit")], ...asOptions(bots)]),
      this.#text("games", say("Games"), "", say("to suit")),
      this.#text("seed", say("Seed"), "", "1"),
    ];
  }

  #fields(kind) {
    const { tiles, numbers } = this.choices;
    const group = ({ is_own: isOwn }) => (isOwn ? this.variant : say("Other rules"));
    if (kind === "compare") return [this.#choice("compare.against", say("Against"), this.#rivals())];
    if (kind === "position") return this.#position();
    if (kind === "worth") {
      const options = tiles.map((each) => [each.key, each.name, group(each)]);
      return [this.#choice("worth.tile", say("Tile"), options)];
    }
    if (kind !== "fit" && kind !== "sweep") return [];
    const options = numbers.map((each) => [each.key, `${each.name} (${each.present})`, group(each)]);
    const number = this.#choice(`${kind}.number`, say("Number"), options);
    const { values, span, target } = numbers.find(({ key }) => key === number.value) ?? {};
    if (kind === "sweep") return [number, this.#text("sweep.values", say("Values"), values, "5, 10, 20")];
    const aims = [
      [EVEN_SEATS, say("No seat has an edge")],
      [OWN_TARGET, say("A figure of my own")],
      ...tiles.map((each) => [`fair:${each.key}`, say("{tile} is fair", { tile: each.name }), group(each)]),
    ];
    const aim = this.#choice("fit.target", say("So that"), aims, target);
    const own = aim.value === OWN_TARGET ? [this.#text("fit.aim", say("Figure to reach"), "", "metrics.wars=3")] : [];
    return [number, this.#text("fit.values", say("Among"), span, "0..20"), aim, ...own];
  }

  #rivals() {
    const files = folder.names.filter((name) => !isScenarios(name) && name !== this.variant);
    return [["", say("The rules without it")], ["base", say("Base game")], ...files.map((name) => [name, name])];
  }

  #position() {
    const { games, scenarios } = this.choices;
    const ofGame = ({ id, name, variants, round, moves, saved }) => {
      const when = new Date(saved * 1000).toLocaleString(language(), { dateStyle: "short", timeStyle: "short" });
      const words = [
        name || variants.join(" + ") || say("Base game"),
        say("Round {round}, move {moves}", { round, moves }),
      ];
      return [JSON.stringify({ game: id }), [...words, when].join(" · "), say("Saved games")];
    };
    const isOwn = ({ file }) => file === scenariosOf(this.variant);
    const start = this.#choice("position.start", say("From"), [
      ...games.toSorted((a, b) => Boolean(a.winners.length) - Boolean(b.winners.length)).map(ofGame),
      ...scenarios.toSorted((a, b) => isOwn(b) - isOwn(a)).map(({ file, name }) => [JSON.stringify({ scenarios: file, scenario: name }), name, file]),
    ]);
    const game = start.value && games.find(({ id }) => id === JSON.parse(start.value).game);
    if (!game) return start.value ? [start] : [];
    const usual = game.winners.length ? String(Math.floor(game.moves / 2)) : "";
    return [start, this.#text("position.move", say("After move"), usual, say("the latest"))];
  }

  /** Why the question cannot be asked yet, if so. */
  #lack(kind, fields) {
    if (kind === "compare" && !this.variant) return say("Start a variant first.");
    return kind === "position" && !fields.length && say("Play a game or write a scenario first.");
  }

  draw(isAsking) {
    if (!this.choices)
      return h(".leaf.questions", { "data-id": "questions" }, h("p.aside", say("Reading the rules …")));
    const { findings } = this.choices;
    const title = h("h2", say("Ask the bots about {rules}", { rules: this.variant || say("the base game") }));
    const content = findings.length
      ? [h("p", say("Mend these faults first.")), findings.map(({ text }) => h("pre", text))]
      : [
          h(".common", this.#common().map(drawField)),
          h(
            ".asks",
            Object.keys(headings()).map((kind) => this.#drawCard(kind, isAsking)),
          ),
        ];
    return h(".leaf.questions", { "data-id": "questions" }, title, content);
  }

  #drawCard(kind, isAsking) {
    const fields = this.#fields(kind);
    const lack = this.#lack(kind, fields);
    const attributes = { value: kind, disabled: Boolean(isAsking || lack), "aria-describedby": `ask-${kind}` };
    return h(
      "section.ask",
      { "data-id": kind },
      h("h3", { id: `ask-${kind}` }, headings()[kind]),
      button(".primary", "ask", attributes, say("Ask")),
      h("p", explanations()[kind]),
      lack ? h("p.aside", lack) : fields.length > 0 && h(".fields", fields.map(drawField)),
    );
  }
}

function drawField({ name, label, value, options, placeholder }) {
  const shared = { name, "data-set": "fillIn" };
  if (!options) return h("label", h("span", label), h("input", { ...shared, value, placeholder, autocomplete: "off" }));
  const option = ([each, words]) => h("option", { value: each, selected: each === value }, words);
  const groups = [...new Set(options.map(([, , group]) => group))].map((group) => {
    const members = options.filter((each) => each[2] === group).map(option);
    return group ? h("optgroup", { label: group }, members) : members;
  });
  return h("label", h("span", label), h("select", shared, groups));
}
