// Each player's mat, in turn order.

import { button, h } from "./dom.js";
import { drawStore, isFilled } from "./stores.js";
import { capitalised, say } from "./words.js";

export function drawPlayers(view) {
  return h(
    "section.mats",
    { "aria-label": say("players") },
    view.scene.turn_order.map((player, index) => mat(view, player, index + 1)),
  );
}

function mat(view, player, place) {
  const { look, scene, screen } = view;
  const stores = scene.stores[player] ?? [];
  const aim = view.target(player);
  const seat = screen.seats[player];
  const isToMove = screen.to_move === player;
  return h(
    "article.mat",
    {
      style: look.paint(player),
      "data-player": player,
      "aria-current": isToMove && "true",
      is: { ...aim.is, current: isToMove },
    },
    h(
      "header",
      h("button.name", { ...aim, "data-tip": null }, look.badge(player), look.name(player)),
      h("span.seat", seat === "person" ? say("person") : say("bot", seat)),
      peekButton(view, player),
      h("span.place", { "data-note": say("inTurnOrder", place) }, `${place}.`),
    ),
    h(
      ".purse",
      stores.filter(({ kind }) => kind === "resource").map((store) => resource(view, store)),
      hand(view, player),
    ),
    h(".holdings", holdings(view, stores)),
  );
}

/** Until a player has something, the mat shows where it will go. */
function holdings(view, stores) {
  const held = stores.filter((store) => store.kind !== "resource" && isFilled(store));
  const outline = ({ key }) => h("button.vacant", view.target(key), capitalised(view.look.name(key)));
  const vacant = held.some(({ kind }) => kind === "pile") ? [] : stores.filter(({ kind }) => kind === "pile");
  return [held.map((store) => drawStore(view, store)), vacant.map(outline)];
}

function resource(view, { key, value }) {
  return h("button.resource", { ...view.target(key), style: view.look.paint(key) }, view.look.amount(value, key));
}

function hand({ look, scene }, owner) {
  const kinds = Object.entries(scene.hands[owner] ?? {});
  const held = ([kind, count]) => h("span.held", look.figure({ owner, kind }), count > 1 && h("b", count));
  return h(".hand", kinds.length ? kinds.map(held) : h("span.caption", say("emptyHand")));
}

function peekButton({ look, screen }, player) {
  if (screen.peek === player) return button(".chip", "peek", {}, say("hide"));
  const attributes = { value: player, "data-note": say("peekHelp", look.name(player)) };
  return !screen.peek && screen.may_peek.includes(player) && button(".chip", "peek", attributes, say("peek"));
}
