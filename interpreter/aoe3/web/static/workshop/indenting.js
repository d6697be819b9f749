// What Tab, Enter and Home do in the editor. Rule files and scenarios are indented with spaces.

import { isScenarios } from "./folder.js";

const STEP = "  ";
const OPENS_A_BLOCK = /:( [|>]-?)?\s*(#.*)?$/;
const OPENS_STEPS = /^\s*[^\s#:]+( [^\s:]+)?:/;

const lineStart = (text, offset) => text.slice(0, offset).lastIndexOf("\n") + 1;

/** The selected lines move in or out. Without a selection, moving in types a step at the cursor. */
export function indent(editor, isOutward) {
  const { value, selectionStart, selectionEnd } = editor.area;
  if (selectionStart === selectionEnd && !isOutward) return editor.replace(selectionStart, selectionEnd, STEP);
  const start = lineStart(value, selectionStart);
  const rest = value.slice(Math.max(selectionStart, selectionEnd - 1));
  const end = value.length - rest.length + rest.search(/\n|$/);
  const old = value.slice(start, end);
  const fresh = isOutward ? old.replace(/^ {1,2}/gm, "") : old.replace(/^(?=.)/gm, STEP);
  if (fresh === old) return;
  editor.replace(start, end, fresh);
  const cursor = Math.max(start, selectionEnd + fresh.length - old.length);
  editor.area.setSelectionRange(selectionStart === selectionEnd ? cursor : start, cursor);
}

export function newLine(editor) {
  const { value, selectionStart, selectionEnd } = editor.area;
  const before = value.slice(lineStart(value, selectionStart), selectionStart);
  const opens = (isScenarios(editor.file) ? OPENS_STEPS : OPENS_A_BLOCK).test(before) && !/^\s*#/.test(before);
  editor.replace(selectionStart, selectionEnd, `\n${before.match(/^ */)[0]}${opens ? STEP : ""}`);
}

/** To the line's first word, and only from there to its very start. So a line that is typed anew keeps its indentation. */
export function goHome({ area }, isSelecting) {
  const { value, selectionStart, selectionEnd, selectionDirection } = area;
  const [anchor, cursor] = selectionDirection === "backward" ? [selectionEnd, selectionStart] : [selectionStart, selectionEnd];
  const start = lineStart(value, cursor);
  const word = start + value.slice(start).search(/[^ ]|$/);
  const target = cursor === word ? start : word;
  const other = isSelecting ? anchor : target;
  area.setSelectionRange(Math.min(target, other), Math.max(target, other), target < other ? "backward" : "forward");
}
