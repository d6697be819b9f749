// The final score: the ranking, and which rules the points came from.

import { button, h } from "./dom.js";
import { listed, say } from "./words.js";

const SHADES = ["#3f6283", "#c28f2c", "#87404a", "#4f7358", "#6d5a8c", "#8a7a5c"];

export function verdict({ screen, look }) {
  const winners = screen.result.players.filter(({ rank }) => rank === 1).map(({ key }) => look.name(key));
  if (winners.length > 1) return say("{winners} share the win", { winners: listed(winners) });
  return say("{winner} wins", { winner: listed(winners) });
}

export function drawResult(view) {
  const { look, screen } = view;
  const { players, sources, measures, ties, seed } = screen.result;
  const shade = (index) => ({ "--colour": SHADES[index % SHADES.length] });
  const longest = Math.max(
    1,
    ...players.map((player) => player.sources.reduce((sum, points) => sum + Math.max(points, 0), 0)),
  );
  const bar = (points, index) =>
    points > 0 && h("i", { style: { ...shade(index), width: `${(100 * points) / longest}%` } });
  const row = (player) =>
    h(
      "tr",
      { is: { winner: player.rank === 1 } },
      h("td.rank", player.rank),
      h("th", { scope: "row" }, look.badge(player.key), look.name(player.key)),
      h("td.bars", h("div", player.sources.map(bar))),
      player.sources.map((points) => h("td", points)),
      h("td.total", player.measures[0]),
    );
  const heads = sources.map((name, index) => h("th", { scope: "col" }, h("i", { style: shade(index) }), name));
  const facts = [...(screen.layers.length ? screen.layers : [say("Base game")]), `${say("Seed")} ${seed}`];
  return h(
    ".result",
    h("p.kicker", say("Final score")),
    h("h2", verdict(view)),
    ties.map((words) => h("p", words)),
    h(
      "table",
      h("thead", h("tr", h("td", { colspan: 3 }), heads, h("th", { scope: "col" }, look.name(measures[0])))),
      h("tbody", players.map(row)),
    ),
    h(
      "footer",
      h("span.aside", facts.join(" · ")),
      button(".plain", "close", {}, say("Look at the board")),
      button(".primary", "leave", {}, say("New game")),
    ),
  );
}
