// Each player's mat, in turn order.

import { button, h } from "./dom.js";
import { drawLabelled, drawStore, isFilled } from "./stores.js";
import { capitalised, say } from "./words.js";

export function drawPlayers(view) {
  return h(
    "section.mats",
    { "aria-label": say("Players") },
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
      h("span.seat", seat === "person" ? say("Person") : say("Bot: {bot}", { bot: seat })),
      peekButton(view, player),
      h("span.place", { "data-note": say("Place {place} in the turn order", { place }) }, `${place}.`),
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
  const usual = (store) => store.kind === "pile" && !store.is_added && !store.is_custom;
  const vacant = held.some(({ kind }) => kind === "pile") ? [] : stores.filter(usual);
  const draw = (store) => (store.kind !== "pile" || usual(store) ? drawStore : drawLabelled)(view, store);
  return [held.map(draw), vacant.map(outline)];
}

function resource(view, { key, value }) {
  return h("button.resource", { ...view.target(key), style: view.look.paint(key) }, view.look.amount(value, key));
}

function hand({ look, scene }, owner) {
  const kinds = Object.entries(scene.hands[owner] ?? {});
  const held = ([kind, count]) => h("span.held", look.figure({ owner, kind }), count > 1 && h("b", count));
  return h(".hand", kinds.length ? kinds.map(held) : h("span.caption", say("hand empty")));
}

function peekButton({ look, screen }, player) {
  if (screen.peek === player) return button(".chip", "peek", {}, say("Hide"));
  const attributes = {
    value: player,
    "data-note": say("Show what {player} has seen. The others look away.", { player: look.name(player) }),
  };
  return !screen.peek && screen.may_peek.includes(player) && button(".chip", "peek", attributes, say("Peek"));
}
