// The one dialog of the page, and the rule as it is shown there.

import { button, h } from "./dom.js";
import { capitalised, say } from "./words.js";

const dialog = document.getElementById("sheet");

export const isSheetOpen = () => dialog.open;
export const closeSheet = () => dialog.close();

export function openSheet(...content) {
  dialog.replaceChildren(
    button(".dismiss", "close", { "aria-label": say("close") }, "×"),
    h(".content", { tabindex: -1 }, content),
  );
  if (!dialog.open) dialog.showModal();
  dialog.lastChild.focus();
  dialog.querySelector(".marked")?.scrollIntoView({ block: "nearest" });
}

export function drawRule({ name, texts, excerpts }) {
  return [
    h("h2", capitalised(name)),
    texts.map(({ text, source }) => h("p", text, source && h("span.source", say(source)))),
    excerpts.map(excerpt),
  ];
}

function excerpt({ file, first, lines, marked }) {
  const row = (text, index) =>
    h("div", { is: { marked: first + index === marked } }, h("span", first + index), h("code", text));
  const isMarked = marked >= first && marked < first + lines.length;
  return h("figure.excerpt", h("figcaption", `${file}:${isMarked ? marked : first}`), lines.map(row));
}

export function drawKeys() {
  const rows = say("keyHelp")
    .split("\n")
    .map((line) => line.split("|"));
  return [
    h("h2", say("keys")),
    h(
      "dl.keys",
      rows.map(([keys, does]) => [h("dt", keys), h("dd", does)]),
    ),
  ];
}
