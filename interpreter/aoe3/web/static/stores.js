// Draws piles, markers and resources, wherever they lie. `large` is for those that lie open in a box.

import { h } from "./dom.js";
import { sectionOf } from "./look.js";
import { capitalised, say } from "./words.js";

const MOST_PICTURED = 4;

/** Whether a store has anything to show. */
export const isFilled = (store) => Boolean(store.kind === "pile" ? store.count : store.value);

export function drawStore(view, store, large = false) {
  if (store.kind !== "pile") return marker(view, store, large);
  if (!store.tiles) return faceDown(view, store);
  return h(
    ".pile",
    { role: "group", "aria-label": view.look.name(store.key), is: { large } },
    store.sets.map((set) => drawSet(view, store, set)),
    store.tiles.map((tile) => drawTile(view, store, tile, large)),
  );
}

function marker(view, { key, value, unit }, large) {
  const { look } = view;
  if (unit && large && value > 0 && value <= MOST_PICTURED) {
    const token = () => h("span.tile.good", { style: look.paint(unit) }, look.symbol(unit));
    const attributes = { ...view.target(key), "aria-label": look.counted(value, unit) };
    return h("button.pile.large", attributes, Array.from({ length: value }, token));
  }
  const shown = typeof value === "boolean" ? (value ? "✓" : "✗") : look.amount(value, unit);
  return h("button.marker", view.target(key), look.name(key), h("b", shown));
}

function faceDown(view, { key, count }) {
  const label = `${view.look.name(key)}: ${count} ${say("faceDown")}`;
  return h("button.back", { ...view.target(key), "aria-label": label }, count > 1 ? count : "?");
}

function drawSet(view, store, { row, payment, tiles }) {
  return h(
    "span.set",
    tiles.map((key) => drawTile(view, store, { key: key ?? row, amount: null }, false)),
    h("button.pays", view.target(row), view.look.counted(payment, store.unit)),
  );
}

function drawTile(view, store, { key, amount }, large) {
  const { look } = view;
  const { name, text } = look.thing(key);
  const attributes = { ...view.target(key, store), style: look.paint(key), "aria-label": name };
  const number = Boolean(amount) && look.amount(amount, store.unit);
  const marks = (view.scene.stores[key] ?? []).filter(isFilled);
  const marked = marks.map((mark) =>
    h("span.mark", { "data-note": look.name(mark.key) }, mark.value === true ? "✓" : mark.value),
  );
  if (sectionOf(key) === "buildings") {
    const own = look.thing(key).glyph && look.symbol(key);
    if (!large) return h("button.deed", attributes, own, name, number, marked);
    return h("button.building", attributes, h("b", own, name), h("span.text", text), h("span.price", marked, number));
  }
  if (["counters", "cards"].includes(sectionOf(key))) {
    const is = { ...attributes.is, seen: store.face_down, card: sectionOf(key) === "cards" };
    return h("button.find", { ...attributes, is }, (large || !number) && name, number);
  }
  const face = [h("span.tile.good", look.symbol(key)), marked, number];
  return h("button.ware", attributes, face, large && h("span.caption", capitalised(name)));
}
