// Shows the screen that the address names, and hands it the page's events.

import { GameScreen } from "./game.js";
import { closeSheet } from "./sheet.js";
import { StartScreen } from "./start.js";
import { hideTip, showTip } from "./tip.js";
import { WorkshopScreen } from "./workshop/screen.js";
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
  if (id.startsWith("workshop")) screen = new WorkshopScreen(root, id);
  else screen = id ? new GameScreen(root, id) : new StartScreen(root);
  speak();
}

function speak() {
  document.documentElement.lang = language();
  document.title = say("The Age of Discovery");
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
// A click on what is lit makes the move, so the other button asks why.
document.addEventListener("contextmenu", (event) => {
  const key = event.target.closest(".legal[data-tip]")?.dataset.tip;
  if (!key) return;
  event.preventDefault();
  hideTip();
  act("why", JSON.stringify({ key }));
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
