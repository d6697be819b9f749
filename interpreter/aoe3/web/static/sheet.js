// The one dialog of the page, and the rule as it is shown there.

import { button, h } from "./dom.js";
import { whyButton } from "./why.js";
import { capitalised, say } from "./words.js";

const dialog = document.getElementById("sheet");

export const isSheetOpen = () => dialog.open;
export const closeSheet = () => dialog.close();

export function openSheet(...content) {
  dialog.replaceChildren(
    button(".dismiss", "close", { "aria-label": say("Close") }, "×"),
    h(".content", { tabindex: -1 }, content),
  );
  if (!dialog.open) dialog.showModal();
  const source = dialog.querySelector(".excerpts");
  (dialog.querySelector(".reply input") ?? source ?? dialog.lastChild).focus({ preventScroll: true });
  // Only the source scrolls, so that the words above it stay in sight.
  const marked = source?.querySelector(".marked");
  if (marked) source.scrollTop = marked.offsetTop + marked.offsetHeight - 0.7 * source.clientHeight;
}

export function drawRule({ key, name, texts, excerpts }) {
  const sources = {
    "short-rules": say("short rules"),
    rulebook: say("rulebook"),
    assumption: say("assumption"),
    "house-rule": say("house rule"),
  };
  return [
    h("h2", capitalised(name)),
    texts.map(({ text, source }) => h("p", text, source && h("span.source", sources[source]))),
    key && whyButton(key),
    h(".excerpts", { tabindex: 0 }, excerpts.map(excerpt)),
  ];
}

function excerpt({ file, lines, marked }) {
  const row = ([number, text]) => h("div", { is: { marked: number === marked } }, h("span", number), h("code", text));
  const [shown] = lines.find(([number]) => number === marked) ?? lines[0];
  return h("figure.excerpt", h("figcaption", `${file}:${shown}`), lines.map(row));
}

export function drawKeys() {
  const rows = [
    ["← → ↑ ↓", say("Go from one legal target to the next")],
    ["Enter", say("Take it")],
    ["1 … 9", say("Pick a figure from your hand")],
    ["D", say("Decline")],
    ["L", say("Go to the log, where ↑ and ↓ go from line to line")],
    ["U", say("Undo")],
    ["R", say("Redo")],
    [", .", say("One move back or on")],
    [say("Home, End"), say("To the start or the present")],
    ["Tab", say("Reach anything else")],
    ["Esc", say("Close")],
  ];
  return drawKeyTable(rows);
}

export function drawKeyTable(rows) {
  return [
    h("h2", say("Keys")),
    h(
      "dl.keys",
      rows.map(([keys, does]) => [h("dt", keys), h("dd", does)]),
    ),
  ];
}
