// The card that appears at whatever is pointed at: what it is, and why it cannot be picked.

import { h } from "./dom.js";
import { capitalised } from "./words.js";

const DELAY_MS = 300;
const GAP = 8;
const tip = document.getElementById("tip");
let timer;
let anchor;

export function hideTip() {
  clearTimeout(timer);
  tip.hidden = true;
  anchor = null;
}

export function showTip(target, { view }) {
  const element = target.closest("[data-tip], [data-note]");
  if (element === anchor) return;
  hideTip();
  anchor = element;
  if (element) timer = setTimeout(() => place(element, describe(element, view)), DELAY_MS);
}

function describe({ dataset }, view) {
  if (dataset.note) return [h("p", dataset.note)];
  const thing = view?.look.things[dataset.tip];
  if (!thing) return [];
  const refusal = dataset.do === "explain" && view.whyNot(dataset.tip);
  return [
    h("b", capitalised(thing.name)),
    h("p", thing.text),
    refusal && !refusal.isAside && h("p.refusal", refusal.reason),
  ];
}

function place(element, content) {
  if (!element.isConnected || !content.length) return;
  tip.replaceChildren(...content.filter(Boolean));
  tip.hidden = false;
  const [at, own] = [element.getBoundingClientRect(), tip.getBoundingClientRect()];
  const left = Math.min(at.left + (at.width - own.width) / 2, innerWidth - own.width - GAP);
  tip.style.left = `${Math.max(GAP, left)}px`;
  tip.style.top = `${at.top > own.height + 2 * GAP ? at.top - own.height - GAP : at.bottom + GAP}px`;
}
