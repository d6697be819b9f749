// Shows the screen that the address names, and hands it the page's events.

import { GameScreen } from "./game.js";
import { closeSheet } from "./sheet.js";
import { StartScreen } from "./start.js";
import { hideTip, showTip } from "./tip.js";
import { language, say, switchLanguage } from "./words.js";

const PULSE_MS = 700;
let screen;

function openScreen() {
  screen?.close();
  closeSheet();
  hideTip();
  const id = location.hash.slice(1);
  const root = document.getElementById("screen");
  root.replaceChildren();
  screen = id ? new GameScreen(root, id) : new StartScreen(root);
  speak();
}

function speak() {
  document.documentElement.lang = language();
  document.title = say("title");
  screen.load();
}

const everywhere = {
  close: closeSheet,
  language() {
    switchLanguage();
    speak();
  },
};

function act(name, value, element) {
  (everywhere[name] ?? screen.actions[name])(value, element);
}

document.addEventListener("click", (event) => {
  const element = event.target.closest("[data-do]");
  hideTip();
  // The second half of a double click would answer the next question, which nobody has read yet.
  if (!element || (event.detail > 1 && element.dataset.do === "move")) return;
  element.closest(":popover-open")?.hidePopover();
  act(element.dataset.do, element.getAttribute("value"), element);
});
document.addEventListener("input", ({ target }) => target.dataset.set && act(target.dataset.set, target.value, target));
document.addEventListener("keydown", (event) => (event.key === "Escape" ? hideTip() : screen.press?.(event)));
document.addEventListener("pointerover", (event) => showTip(event.target, screen));
document.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && showTip(target, screen));
window.addEventListener("hashchange", openScreen);
window.addEventListener("resize", () => screen.resize?.());

async function beat() {
  try {
    if (!document.hidden) await screen.pulse();
  } finally {
    setTimeout(beat, PULSE_MS);
  }
}

openScreen();
setTimeout(beat, PULSE_MS);
