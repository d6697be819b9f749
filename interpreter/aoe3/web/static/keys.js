// The keyboard. Most keys press the button that has their job, so they can do nothing that a click cannot.

import { isSheetOpen } from "./sheet.js";

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const HISTORY = ["Home", ",", ".", "End"];
const ANSWERING = ["Enter", " ", "d", "D"];
const TARGETS = "button.legal, .prompt button.step, .prompt input";
export const LOG_LINES = ".lines button:enabled:not(.number)";

export function press(event, root) {
  const key = editingKey(event);
  if (isSheetOpen() || (!key && (event.ctrlKey || event.metaKey || event.altKey))) return;
  // A key that is held down must not answer one question after another.
  if (event.repeat && ANSWERING.includes(event.key)) return event.preventDefault();
  // In the number field, up and down count, and left and right lead out of it.
  const isLeaving = event.target.matches("input") && ["ArrowLeft", "ArrowRight"].includes(event.key);
  if (event.target.matches("input, select") && !isLeaving) {
    if (event.key === "Enter" && event.target.matches("input")) root.querySelector(".prompt .primary")?.click();
    return;
  }
  if (event.key in ARROWS) {
    event.preventDefault();
    return moveFocus(reachable(root, event), ARROWS[event.key]);
  }
  if (root.querySelector(":popover-open")) return;
  const shortcut = CSS.escape(key ?? event.key.toUpperCase());
  const pressed =
    root.querySelectorAll(".history button")[HISTORY.indexOf(event.key)] ??
    root.querySelector(`[aria-keyshortcuts="${shortcut}"]`);
  if (pressed) event.preventDefault();
  pressed?.click();
}

/** The page's own key for Ctrl-Z, Ctrl-Shift-Z and Ctrl-Y. */
function editingKey({ ctrlKey, metaKey, shiftKey, key }) {
  return ctrlKey || metaKey ? { z: shiftKey ? "R" : "U", y: "R" }[key.toLowerCase()] : undefined;
}

/** An open menu keeps the arrows. In the log, up and down stay there, and left and right lead back to the board. */
function reachable(root, { target, key }) {
  const menu = root.querySelector(":popover-open");
  if (menu) return menu.querySelectorAll("button");
  return root.querySelectorAll(target.closest(".log") && ["ArrowUp", "ArrowDown"].includes(key) ? LOG_LINES : TARGETS);
}

function moveFocus(elements, by) {
  // An option that is on the board and in the bar is visited once.
  const targets = [
    ...Map.groupBy(elements, (each) => (each.matches(".legal") ? each.value : each)).values(),
  ];
  const index = targets.findIndex((same) => same.includes(document.activeElement));
  targets.at(index < 0 ? Math.min(by, 0) : (index + by) % targets.length)?.[0].focus();
}
