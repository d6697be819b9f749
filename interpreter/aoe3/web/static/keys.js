// The keyboard. Most keys press the button that has their job, so they can do nothing that a click cannot.

import { isSheetOpen } from "./sheet.js";

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const HISTORY = ["Home", ",", ".", "End"];
const ANSWERING = ["Enter", " ", "d", "D"];
const TARGETS = "button.legal, .prompt button.step";

export function press(event, root) {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
  if (isSheetOpen() || (!isUndo && (event.ctrlKey || event.metaKey || event.altKey))) return;
  // A key that is held down must not answer one question after another.
  if (event.repeat && ANSWERING.includes(event.key)) return event.preventDefault();
  if (event.target.matches("input, select")) {
    if (event.key === "Enter" && event.target.matches("input")) root.querySelector(".prompt .primary")?.click();
    return;
  }
  if (event.key in ARROWS) {
    event.preventDefault();
    return moveFocus(root, ARROWS[event.key]);
  }
  const shortcut = CSS.escape(isUndo ? "U" : event.key.toUpperCase());
  const pressed =
    root.querySelectorAll(".history button")[HISTORY.indexOf(event.key)] ??
    root.querySelector(`[aria-keyshortcuts="${shortcut}"]`);
  if (pressed) event.preventDefault();
  pressed?.click();
}

function moveFocus(root, by) {
  // An option that is on the board and in the bar is visited once.
  const targets = [
    ...Map.groupBy(root.querySelectorAll(TARGETS), (each) => (each.matches(".legal") ? each.value : each)).values(),
  ];
  const index = targets.findIndex((same) => same.includes(document.activeElement));
  targets.at(index < 0 ? Math.min(by, 0) : (index + by) % targets.length)?.[0].focus();
}
