// The log: each move, gain and loss under its round and phase. A click on a line shows the rule behind it.

import { button, h } from "./dom.js";
import { capitalised, say } from "./words.js";

export function drawLog({ screen, look }) {
  const rows = screen.log.flatMap((line, index) => {
    const before = screen.log[index - 1];
    const isNewRound = line.round !== before?.round;
    return [
      isNewRound && h("h3", say("round", line.round)),
      (isNewRound || line.stage !== before.stage) && line.stage && h("h4", look.name(line.stage)),
      row(line, look),
    ];
  });
  const earlier = screen.log[0]?.move > 0 && button(".chip", "earlier", {}, say("earlier"));
  return h("section.log", { "aria-label": say("log") }, h("header", say("log")), h(".scroll", h(".lines", earlier, rows)));
}

function row({ kind, player, words, amount, rule, move }, look) {
  const sign = kind !== "move" && kind !== "marker" && amount !== 0 && (amount > 0 ? "+" : "−");
  const attributes = { value: JSON.stringify(rule), disabled: !rule };
  const lead = kind === "move" ? look.badge(player) : h("span.sign", { "aria-hidden": "true" }, sign || "·");
  return h(
    ".line",
    { is: { move: kind === "move", gain: sign === "+", loss: sign === "−" } },
    button(".words", "rule", attributes, lead, h("span", capitalised(words))),
    kind === "move" && button(".number", "goTo", { value: move, "data-note": say("goTo"), tabindex: -1 }, move),
  );
}
