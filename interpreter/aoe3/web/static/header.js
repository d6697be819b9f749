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
  undo: "M8 4 3 9l5 5M3 9h11a6 6 0 0 1 0 12h-3",
};

export function drawHeader(view, pace) {
  const { screen, scene, look } = view;
  const layers = screen.layers.join(" + ") || say("baseGame");
  const paces = Object.keys(PACES).map((name) => h("option", { value: name, selected: name === pace }, say(name)));
  const hasBots = Object.values(screen.seats).some((seat) => seat !== "person");
  return h(
    "header.top",
    h(".brand", h("h1", say("title")), h("span", { "data-note": layers }, layers)),
    track(view),
    scene.stage && h("button.stage", view.target(scene.stage), look.name(scene.stage)),
    history(screen),
    button(".plain", "undo", { disabled: !screen.can_undo, "aria-keyshortcuts": "U" }, glyph(ICONS.undo), say("undo")),
    hasBots && h("select", { "data-set": "pace", "aria-label": say("pace") }, paces),
    h("button.plain", { popovertarget: "menu" }, `${say("menu")} ▾`),
    h(
      ".menu",
      { id: "menu", popover: true },
      ["saveGame", "saveScenario", "keys", "leave"].map((action) => button("", action, {}, say(action))),
      button("", "language", {}, say("otherLanguage")),
    ),
  );
}

function track({ scene, look }) {
  if (scene.round < 1 || scene.round > scene.track.length) return h(".track", h("span.age", say("round", scene.round)));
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
  return h(".track", { role: "img", "aria-label": say("round", scene.round) }, ages);
}

function history({ move, moves }) {
  const step = (name, to) =>
    button(
      ".icon",
      "goTo",
      { value: to, disabled: to === move || to < 0 || to > moves, "aria-label": say(name), "data-note": say(name) },
      glyph(ICONS[name]),
    );
  return h(
    "nav.history",
    step("first", 0),
    step("back", move - 1),
    h("span", say("moveOf", move, moves)),
    step("forward", move + 1),
    step("latest", moves),
  );
}
