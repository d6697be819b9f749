// The event boxes, in the order in which they resolve, each with its spaces and what lies beside it.

import { h } from "./dom.js";
import { drawLabelled, drawStore, isFilled } from "./stores.js";
import { capitalised, say } from "./words.js";

/** The room that each part of a box takes, in rem. */
const ROOM = { least: 10, edges: 1, space: 2.25, named: 3.9, pool: 12, goods: 14, marker: 3 };

const isShort = (name) => [...name].length <= 2;

export function drawBoxes(view) {
  const { stores, strays } = view.scene;
  const loose = (stores.table ?? []).filter((store) => store.kind !== "pile" || (store.count && !store.is_custom));
  const lying = [
    ...loose.map((store) => drawLabelled(view, store, Boolean(store.tiles))),
    ...strays.filter(isFilled).map((store) => drawLabelled(view, store, false, store.holder)),
  ];
  const table = h("section.box.loose", h("header", h("span.name", say("On the table"))), h(".body", lying));
  return h(
    ".boxes",
    view.scene.boxes.map((box, index) => drawBox(view, box, index)),
    lying.length > 0 && table,
  );
}

/** The common piles of a designer's own tiles, such as the round's event, in a strip above the board. */
export function drawShelf(view) {
  const piles = (view.scene.stores.table ?? []).filter((store) => store.is_custom && store.count);
  const rank = ({ tiles, acts }) => (!tiles ? 2 : acts ? 0 : 1);
  const ranked = piles.toSorted((one, other) => rank(one) - rank(other));
  return h(
    "section.shelf",
    { "aria-label": say("On the table"), hidden: piles.length === 0 },
    ranked.map((store) => drawLabelled(view, store)),
  );
}

function drawBox(view, box, index) {
  const { look, scene } = view;
  const aim = view.target(box.key);
  const beside = scene.stores[box.key] ?? [];
  const stores = beside.filter(isFilled);
  const isWide = beside.some(({ holds, face_down }) => holds === "buildings" && !face_down);
  const isSupply = (store) => store.kind === "pile" && !store.tiles;
  const isOpen = aim.is.legal && view.question.places;
  const closure = view.closure(box);
  const next = isOpen && box.numbered.find((space) => !space.figure);
  const { glyph, colour } = look.thing(box.key);
  const style = { ...(colour && look.paint(box.key)), "--width": `${widthOf(box, beside, look)}rem` };
  const is = { ...aim.is, wide: isWide, closed: closure && !isOpen, current: scene.stage === box.key };
  return h(
    "section.box",
    { ...aim, "data-tip": null, style, is },
    h(
      "header",
      h("span.order", index + 1),
      h("button.name", aim, glyph && look.symbol(box.key), look.name(box.key)),
      stores.filter(isSupply).map((store) => drawStore(view, store)),
    ),
    h(
      ".body",
      h(
        ".spaces",
        box.numbered.map((space, n) => numberedSpace(view, space, n + 1, space === next)),
        box.figures && pool(view, box.figures, isOpen),
        box.named.map((space) => namedSpace(view, space)),
      ),
      stores.filter((store) => !isSupply(store)).map((store) => drawStore(view, store, true)),
      closure && h("p.refusal", closure.reason),
    ),
  );
}

/** A width that does not depend on what lies in the box just now, so that the boxes keep their places. */
function widthOf(box, beside, look) {
  const named = ({ key }) => (isShort(look.name(key)) ? ROOM.space : ROOM.named);
  const store = ({ kind, holds, face_down }) =>
    kind === "marker" ? ROOM.marker : holds === "goods" && !face_down ? ROOM.goods : 0;
  const parts = [
    box.numbered.length * ROOM.space,
    box.figures ? ROOM.pool : 0,
    ...box.named.map(named),
    ...beside.map(store),
  ];
  return Math.max(
    ROOM.least,
    parts.reduce((sum, part) => sum + part, ROOM.edges),
  );
}

function numberedSpace(view, { key, figure }, number, isNext) {
  const aim = view.target(key);
  const content = figure ? view.look.figure(figure) : isNext ? "+" : number;
  return aim.is.legal ? h("button.space", aim, content) : h("span.space", { is: { next: isNext } }, content);
}

function namedSpace(view, { key, figure }) {
  const aim = view.target(key);
  const name = view.look.name(key);
  const isNext = aim.is.legal && !figure;
  const content = figure ? view.look.figure(figure) : isNext ? "+" : isShort(name) && name;
  const space = h("span.space", { is: { next: isNext } }, content);
  return h(
    "button.named",
    { ...aim, "aria-label": name },
    space,
    !isShort(name) && h("span.caption", capitalised(name)),
  );
}

function pool(view, figures, isOpen) {
  const troops = view.look.troops(figures);
  const space = h(
    "span.space",
    { is: { next: isOpen }, "data-note": say("any number of figures") },
    isOpen ? "+" : "∞",
  );
  return h(".pool", space, h(".troops", troops));
}
