// How the things of the rules look. Whatever has no display hint gets a colour and letters of its own.

import { glyph, h } from "./dom.js";

const DARK = "#241c12";

export class Look {
  /** `things` is the server's catalogue, and `colours` the keys of all players that the rules have. */
  constructor(things, colours) {
    this.things = things;
    this.letters = new Map();
    for (const key of colours) {
      const name = [...this.name(key).toUpperCase()];
      const taken = new Set(this.letters.values());
      this.letters.set(key, [name[0], name.at(-1), ...name].find((each) => !taken.has(each)) ?? `${taken.size + 1}`);
    }
  }

  thing(key) {
    return this.things[key] ?? { name: idOf(key) };
  }

  name(key) {
    return this.thing(key).name;
  }

  colour(key) {
    const { colour, age, kind } = this.thing(key);
    if (colour || age || kind) return colour ?? this.colour(age ?? kind);
    if (this.letters.has(key) && CSS.supports("color", idOf(key))) return idOf(key);
    const hue = [...key].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 7);
    return key.startsWith("regions.") ? `hsl(${hue} 35% 74%)` : `hsl(${hue} 42% 40%)`;
  }

  /** The style that gives an element a thing's colour, with an ink that can be read on it. */
  paint(key) {
    const colour = this.colour(key);
    return { "--colour": colour, "--on-colour": isLight(colour) ? DARK : "#fff" };
  }

  symbol(key) {
    const { glyph: path, name } = this.thing(key);
    return path ? glyph(path) : h("span.initials", { "aria-hidden": "true" }, [...name].slice(0, 2).join(""));
  }

  /** The glyph that the hints give a tile or its kind, if any. */
  emblem(key) {
    const { glyph: own, kind } = this.thing(key);
    const path = own ?? (kind && this.thing(kind).glyph);
    return path && glyph(path);
  }

  badge(player) {
    return h(
      "span.badge",
      { style: this.paint(player), role: "img", "aria-label": this.name(player) },
      this.letters.get(player),
    );
  }

  figure({ owner, kind }) {
    const label = `${this.name(owner)} ${this.name(kind)}`;
    const attributes = {
      style: this.paint(owner),
      role: "img",
      "aria-label": label,
      "data-id": label,
      "data-tip": kind,
    };
    return h("span.figure", attributes, this.symbol(kind), h("b", this.letters.get(owner)));
  }

  /** One player's figures in one place: their letter, their number, and the glyphs of those that are not plain. */
  troop(owner, kinds) {
    const entries = Object.entries(kinds);
    const total = entries.reduce((sum, [, count]) => sum + count, 0);
    const label = `${this.name(owner)}: ${entries.map(([kind, count]) => this.counted(count, kind)).join(", ")}`;
    const special = entries.filter(([kind]) => !this.thing(kind).plain);
    return h(
      "span.troop",
      { style: this.paint(owner), role: "img", "aria-label": label, "data-id": label, "data-note": label },
      h("b", this.letters.get(owner)),
      h("strong", total),
      special.map(([kind, count]) => h("span", this.symbol(kind), count > 1 && h("small", count))),
    );
  }

  troops(figures) {
    const strength = ([, kinds]) => Object.values(kinds).reduce((sum, count) => sum + count);
    const strongestFirst = Object.entries(figures).sort((one, other) => strength(other) - strength(one));
    return strongestFirst.map(([owner, kinds]) => this.troop(owner, kinds));
  }

  /** `$5`, `2 ships`, or the bare number if there is no unit. */
  counted(count, unit) {
    if (!unit) return `${count}`;
    const { symbol, name, plural } = this.thing(unit);
    return symbol ? `${count < 0 ? "−" : ""}${symbol}${Math.abs(count)}` : `${count} ${count === 1 ? name : plural}`;
  }

  /** As `counted`, but with the unit's glyph for its name. */
  amount(count, unit) {
    const path = unit && !this.thing(unit).symbol && this.thing(unit).glyph;
    const parts = path ? [glyph(path), count] : this.counted(count, unit);
    return h("span.amount", { role: "img", "aria-label": this.counted(count, unit) }, parts);
  }
}

export const sectionOf = (key) => key.split(".")[0];
const idOf = (key) => key.split(".").at(-1);

const probe = new OffscreenCanvas(1, 1).getContext("2d");

function isLight(colour) {
  // A canvas turns any way of writing a colour into #rrggbb.
  probe.fillStyle = colour;
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(probe.fillStyle.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 145;
}
