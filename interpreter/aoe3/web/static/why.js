// Why the rules did or did not act on a region, building or box.

import { button, h } from "./dom.js";
import { capitalised, say } from "./words.js";

const asking = (key, round) => ({ value: JSON.stringify({ key, round }) });

export const whyButton = (key) => h(".why-ask", button(".chip", "why", asking(key), say("Why, or why not?")));

export function drawWhy({ key, name, round, rounds, reasons }) {
  const times = [null, ...Array.from({ length: rounds }, (_, index) => index + 1)];
  const tab = (each) =>
    button(
      ".chip",
      "why",
      { ...asking(key, each), "aria-pressed": `${each === round}` },
      each ? say("Round {round}", { round: each }) : say("Lately"),
    );
  return [
    h("h2", capitalised(name)),
    h(".why-ask", times.map(tab)),
    h(
      ".why",
      reasons.map((reason, index) => [
        !round && reason.round !== reasons[index - 1]?.round && h("h3", say("Round {round}", reason)),
        drawReason(reason),
      ]),
    ),
  ];
}

function drawReason({ words, acted, details, rule, source, variants }) {
  const [, file, line] = source.match(/^(.*?)(?::(\d+))?$/);
  return h(
    ".reason",
    { is: { idle: !acted } },
    h(
      "p",
      words,
      variants.map((variant) => h("span.source", variant)),
      button(".source", "rule", { value: JSON.stringify({ key: rule, file, line }) }, source),
    ),
    details.map((detail) => h("p.detail", detail)),
  );
}
