// The event boxes, in the order in which they resolve, each with its spaces and what lies beside it.

import { h } from "./dom.js";
import { drawStore, isFilled } from "./stores.js";
import { capitalised, say } from "./words.js";

export function drawBoxes(view) {
  const loose = (view.scene.stores.table ?? []).filter((store) => store.kind !== "pile" || store.count);
  const table = h("section.box", h("header", h("span.name", say("table"))), h(".body", loose.map((store) => drawStore(view, store, store.tiles))));
  return h(".boxes", view.scene.boxes.map((box, index) => drawBox(view, box, index)), loose.length > 0 && table);
}

function drawBox(view, box, index) {
  const { look, scene } = view;
  const aim = view.target(box.key);
  const stores = (scene.stores[box.key] ?? []).filter((store) => isFilled(store) || (store.kind === "marker" && !store.unit));
  const isSupply = (store) => store.kind === "pile" && !store.tiles;
  const isOpen = aim.is.legal && view.question.places;
  const next = isOpen && box.numbered.find((space) => !space.figure);
  const { glyph, colour } = look.thing(box.key);
  return h(
    "section.box",
    { ...aim, "data-tip": null, style: colour ? look.paint(box.key) : {}, is: { ...aim.is, current: scene.stage === box.key } },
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
    ),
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
  const isShort = [...name].length <= 2;
  const isNext = aim.is.legal && !figure;
  const content = figure ? view.look.figure(figure) : isNext ? "+" : isShort && name;
  const space = h("span.space", { is: { next: isNext } }, content);
  return h("button.named", { ...aim, "aria-label": name }, space, !isShort && h("span.caption", capitalised(name)));
}

function pool(view, figures, isOpen) {
  const troops = view.look.troops(figures);
  const space = h("span.space", { is: { next: isOpen }, "data-note": say("anyNumber") }, isOpen ? "+" : "∞");
  return h(".pool", space, h(".troops", troops));
}
