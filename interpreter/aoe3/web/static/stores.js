// Draws piles, markers and resources, wherever they lie. `large` is for those that lie open in a box.

import { h } from "./dom.js";
import { sectionOf } from "./look.js";
import { capitalised, say } from "./words.js";

const MOST_PICTURED = 4;

/** Whether a store has anything to show. */
export const isFilled = (store) => Boolean(store.kind === "pile" ? store.count : store.value || store.is_secret);

export function drawStore(view, store, large = false) {
  if (store.kind !== "pile") return marker(view, store, large);
  if (!store.tiles) return faceDown(view, store);
  return h(
    ".pile",
    { role: "group", "aria-label": view.look.name(store.key), is: { large, idle: !store.acts } },
    store.sets.map((set) => drawSet(view, store, set)),
    store.tiles.map((tile) => drawTile(view, store, tile, large)),
  );
}

/** As `drawStore`, with the name of a pile, and of a holder that is not on the board. */
export function drawLabelled(view, store, large = false, holder = null) {
  const { look } = view;
  const names = [holder && look.name(holder), store.kind === "pile" && look.name(store.key)].filter(Boolean);
  const label = names.length > 0 && h("button.caption", view.target(store.key), capitalised(names.join(": ")));
  return h(".labelled", { is: { open: Boolean(store.tiles) } }, label, drawStore(view, store, large));
}

function marker(view, store, large) {
  const { look } = view;
  const { key, value, unit } = store;
  const aim = view.partTarget(key, store);
  if (unit && large && value > 0 && value <= MOST_PICTURED) {
    const token = () => h("span.tile.good", { style: look.paint(unit) }, look.symbol(unit));
    const attributes = { ...aim, "aria-label": look.counted(value, unit) };
    return h("button.pile.large", attributes, Array.from({ length: value }, token));
  }
  return h("button.marker", aim, look.name(key), h("b", markerValue(look, store)));
}

function markerValue(look, { value, unit, is_secret: isSecret }) {
  if (isSecret) return "?";
  if (value === null) return "–";
  if (typeof value === "boolean") return value ? "✓" : "✗";
  if (typeof value === "number") return look.amount(value, unit);
  return [sectionOf(value) === "players" && look.badge(value), look.name(value)];
}

/** The markers on a tile, and whether it is switched off. A tile that is only a picture has no room for names. */
export function drawMarks(look, { marks, is_off: isOff }, isBrief = false) {
  const mark = (store) => {
    const name = look.name(store.key);
    if (isBrief) return h("span.mark", { "data-note": name }, markerValue(look, store));
    return h("span.mark", { "data-tip": store.key }, name, store.value !== true && [": ", markerValue(look, store)]);
  };
  return [marks.map(mark), isOff && h("span.mark.off", say("switched off"))];
}

function faceDown(view, store) {
  const { key, count, holds, is_custom: isCustom } = store;
  const attributes = {
    ...view.partTarget(key, store),
    "aria-label": `${view.look.name(key)}: ${count} ${say("face down")}`,
    style: isCustom ? view.look.paint(`tile_kinds.${holds}`) : {},
    is: { custom: isCustom },
  };
  return h("button.back", attributes, count > 1 ? count : "?");
}

function drawSet(view, store, { row, payment, tiles }) {
  return h(
    "span.set",
    tiles.map((tile) => drawTile(view, store, tile, false)),
    h("button.pays", view.target(row), view.look.counted(payment, store.unit)),
  );
}

/** Nobody else can tell its holder what such a tile does, so it is drawn with its text. */
export const isHeldInSecret = (look, { key }, { face_down: isFaceDown, holder }) =>
  isFaceDown && sectionOf(holder ?? "") === "players" && sectionOf(key) !== "goods" && Boolean(look.thing(key).text);

function drawTile(view, store, tile, large) {
  const { look } = view;
  const { key, amount } = tile;
  const { name, text, kind } = look.thing(key);
  const aim = view.tileTarget(tile, store);
  const is = { ...aim.is, off: tile.is_off, seen: store.face_down };
  const attributes = { ...aim, is, style: look.paint(key), "aria-label": name };
  // A tile on offer says so if it is free. Elsewhere a 0 is left out.
  const number = (Boolean(amount) || (amount === 0 && !store.holder)) && look.amount(amount, store.unit);
  const marks = drawMarks(look, tile);
  const title = [look.emblem(key), name];
  if (kind || isHeldInSecret(look, tile, store)) {
    const face = [h("b", title), " ", text && h("span.text", text), " ", number, marks];
    return h("button.plaque", { ...attributes, "aria-label": null }, face);
  }
  if (sectionOf(key) === "buildings") {
    if (!large) return h("button.deed", attributes, title, number, marks);
    return h("button.building", attributes, h("b", title), h("span.text", text, marks), h("span.price", number));
  }
  if (["counters", "cards"].includes(sectionOf(key))) {
    is.card = sectionOf(key) === "cards";
    return h("button.find", attributes, (large || !number) && name, number, marks);
  }
  const face = [h("span.tile.good", look.symbol(key)), drawMarks(look, tile, true), number];
  return h("button.ware", attributes, face, large && h("span.caption", capitalised(name)));
}
