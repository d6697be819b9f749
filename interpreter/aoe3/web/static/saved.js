// The list of saved games on the start screen, and the dialogs that name and delete one.

import { button, glyph, h } from "./dom.js";
import { language, listed, say } from "./words.js";

const ICONS = { name: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4", bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13" };

const rulesOf = ({ variants }) => variants.join(" + ") || say("Base game");
const titleOf = (game) => game.name || rulesOf(game);

export function drawSaved({ games, has_more: hasMore }) {
  const more = hasMore && button(".chip", "older", {}, say("Show older games"));
  return games.length > 0 && h("nav.recent", h("h3", say("Play on")), h("div", games.map(drawGame), more));
}

function drawGame(game) {
  const { id, saved, players, winners, round, moves } = game;
  const when = new Date(saved * 1000).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const state = winners.length
    ? say("won by {winners}", { winners: listed(winners) })
    : say("Round {round}, move {moves}", { round, moves });
  const about = [originOf(game), game.name && rulesOf(game), players.join(", ")].filter(Boolean).join(" · ");
  const tool = (action, icon, label) =>
    button(".icon", action, { value: id, "aria-label": `${label}: ${titleOf(game)}`, "data-note": label }, glyph(icon));
  return h(
    ".saved",
    { "data-id": id },
    h(
      "a",
      { href: `#${id}` },
      h("b", { "data-note": rulesOf(game) }, titleOf(game)),
      h("span", state),
      h("small", about),
      h("small", when),
    ),
    tool("askName", ICONS.name, say("Name the game")),
    tool("askDelete", ICONS.bin, say("Delete the game")),
  );
}

function originOf({ origin }) {
  const origins = {
    branch: say("Branch at move {source}", origin ?? {}),
    replay: say("Replay under changed rules"),
    upload: say("Opened from {source}", origin ?? {}),
    scenario: say("Scenario: {source}", origin ?? {}),
  };
  return Object.hasOwn(origins, origin?.kind) && origins[origin.kind];
}

export function drawNaming(game) {
  const field = { value: game.name, placeholder: rulesOf(game), maxlength: 100, "aria-label": say("Name") };
  const confirm = button(".primary", "name", { type: "submit", value: game.id }, say("Confirm"));
  return [h("h2", say("Name the game")), h("form.reply", { method: "dialog" }, h("input", field), confirm)];
}

export function drawDeleting(game) {
  return [
    h("h2", say("Delete the game")),
    h("p", say("“{name}” moves to the folder `deleted` beside your saved games.", { name: titleOf(game) })),
    h(
      ".reply",
      button(".plain", "close", {}, say("Keep it")),
      button(".primary", "delete", { value: game.id }, say("Delete")),
    ),
  ];
}
