// The log: each move, gain and loss under its round and phase. A click on a line shows the rule behind it.

import { button, h } from "./dom.js";
import { capitalised, say } from "./words.js";

const FOLDED_FROM = 2;

/** `unfolded` holds the ids of the folds that have been opened. */
export function drawLog({ screen, look }, unfolded) {
  const lines = folded(screen.log, unfolded);
  const rows = lines.flatMap((line, index) => {
    const before = lines[index - 1];
    const isNewRound = line.round !== before?.round;
    return [
      isNewRound && h("h3", say("Round {round}", { round: line.round })),
      (isNewRound || line.stage !== before.stage) && line.stage && h("h4", look.name(line.stage)),
      line.fold
        ? button(
            ".line.folded.aside",
            "unfold",
            { value: line.fold },
            `▸ ${say("{count} steps of housekeeping", { count: line.count })}`,
          )
        : row(line, look),
    ];
  });
  const earlier = screen.log[0]?.move > 0 && button(".chip", "earlier", {}, say("Show earlier moves"));
  return h(
    "section.log",
    { "aria-label": say("Log") },
    h("header", button("", "toLog", { "aria-keyshortcuts": "L" }, say("Log"))),
    h(".scroll", h(".lines", earlier, rows)),
  );
}

/** The lines, with each run of chores, such as dealing tiles, folded into one. */
function folded(log, unfolded) {
  const runs = [];
  for (const line of log) {
    const last = runs.at(-1)?.[0];
    if (last?.chore && line.chore && last.stage === line.stage) runs.at(-1).push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run) => {
    const fold = `${run[0].move} ${run[0].stage}`;
    return run.length < FOLDED_FROM || unfolded.has(fold) ? run : { ...run[0], fold, count: run.length };
  });
}

function row({ kind, player, words, amount, rule, move }, look) {
  const sign = kind !== "move" && kind !== "marker" && amount !== 0 && (amount > 0 ? "+" : "−");
  const attributes = { value: JSON.stringify(rule), disabled: !rule };
  const lead = kind === "move" ? look.badge(player) : h("span.sign", { "aria-hidden": "true" }, sign || "·");
  return h(
    ".line",
    { is: { move: kind === "move", gain: sign === "+", loss: sign === "−" } },
    button(".words", "rule", attributes, lead, h("span", capitalised(words))),
    kind === "move" &&
      button(
        ".number",
        "goTo",
        { value: move, "data-note": say("Show the board after this move"), tabindex: -1 },
        move,
      ),
  );
}
