// The top bar: the rules in force, the round track, the history, and the menu.

import { button, glyph, h } from "./dom.js";
import { say } from "./words.js";

/** How long each pace waits before a bot's move. */
export const PACES = { paused: null, slow: 1200, brisk: 350, instant: 0 };

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  latest: "M18 5v14M6 5l8 7-8 7",
  workshop: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  undo: "M8 4 3 9l5 5M3 9h11a6 6 0 0 1 0 12h-3",
  redo: "M16 4l5 5-5 5M21 9H10a6 6 0 0 0 0 12h3",
};

export function drawHeader(view, pace) {
  const { screen, scene, look } = view;
  const layers = screen.layers.join(" + ") || say("Base game");
  const labels = {
    paused: say("Bots: paused"),
    slow: say("Bots: slow"),
    brisk: say("Bots: brisk"),
    instant: say("Bots: instant"),
  };
  const paces = Object.keys(PACES).map((name) => h("option", { value: name, selected: name === pace }, labels[name]));
  const hasBots = Object.values(screen.seats).some((seat) => seat !== "person");
  return h(
    "header.top",
    h(".brand", h("h1", screen.name || say("The Age of Discovery")), h("span", { "data-note": layers }, layers)),
    track(view),
    scene.stage && h("button.stage", view.target(scene.stage), look.name(scene.stage)),
    history(screen),
    button(
      ".plain",
      "undo",
      { disabled: !screen.can_undo, "aria-keyshortcuts": "U", "aria-label": say("Undo") },
      glyph(ICONS.undo),
      h("span", say("Undo")),
    ),
    button(
      ".icon",
      "redo",
      { disabled: !screen.can_redo, "aria-keyshortcuts": "R", "aria-label": say("Redo"), "data-note": say("Redo") },
      glyph(ICONS.redo),
    ),
    hasBots && h("select", { "data-set": "pace", "aria-label": say("Pace of the bots") }, paces),
    h("a.icon", { href: "#workshop", "aria-label": say("Workshop"), "data-note": say("Workshop") }, glyph(ICONS.workshop)),
    h("button.plain", { popovertarget: "menu" }, `${say("Game")} ▾`),
    h(
      ".menu",
      { id: "menu", popover: true },
      button("", "saveGame", {}, say("Download the game")),
      button("", "saveScenario", {}, say("Download this moment as a scenario")),
      button("", "beginScenario", {}, say("Begin a scenario from this moment")),
      button("", "keys", {}, say("Keys")),
      button("", "leave", {}, say("New or other game")),
      button("", "language", {}, say("Deutsch")),
    ),
  );
}

function track({ scene, look }) {
  if (scene.round < 1 || scene.round > scene.track.length)
    return h(".track", h("span.age", say("Round {round}", { round: scene.round })));
  const rounds = scene.track.map((age, index) => ({ age, number: index + 1 }));
  const pip = ({ number }) =>
    h("span.pip", { is: { past: number < scene.round, current: number === scene.round } }, number);
  const ages = [...Map.groupBy(rounds, ({ age }) => age)].map(([age, own]) => {
    const is = { current: own.some(({ number }) => number === scene.round) };
    return h(
      "span.age",
      { "data-tip": age, style: age ? look.paint(age) : {}, is },
      age && h("span.caption", look.name(age)),
      own.map(pip),
    );
  });
  return h(".track", { role: "img", "aria-label": say("Round {round}", { round: scene.round }) }, ages);
}

function history({ move, moves }) {
  const step = (name, to, label) =>
    button(
      ".icon",
      "goTo",
      { value: to, disabled: to === move || to < 0 || to > moves, "aria-label": label, "data-note": label },
      glyph(ICONS[name]),
    );
  return h(
    "nav.history",
    step("first", 0, say("To the start (Home)")),
    step("back", move - 1, say("One move back (,)")),
    h("span", say("Move {move} of {moves}", { move, moves })),
    step("forward", move + 1, say("One move on (.)")),
    step("latest", moves, say("To the present (End)")),
  );
}
