// "Change this", and numbers that can be changed where they are shown: in a rule's sheet, or under its card.

import { h, show } from "../dom.js";
import { closeSheet, drawRule, openSheet } from "../sheet.js";
import { capitalised, say } from "../words.js";
import { drawRefusal } from "./dialog.js";
import { folder } from "./folder.js";
import { hasToken, post } from "./requests.js";
import { addressOfWorkshop } from "./starters.js";

let turn = Promise.resolve();

/** Have the server rewrite a file's text, and return where. Each rewriting builds on the one before. */
function rewrite(what, body, query) {
  const rewriting = turn.then(async function work() {
    await folder.refresh(query.file);
    const before = folder.text(query.file);
    const { text, range } = await post(what, { unsaved: folder.unsaved, ...body }, query);
    if (folder.text(query.file) !== before) return work();
    folder.type(query.file, text);
    // A game reads its rules from the disk.
    if (query.game) await folder.save(query.file).then(() => post("lay-on", {}, query));
    return range;
  });
  turn = rewriting.catch(() => {});
  return rewriting;
}

/** Does nothing while the field holds no whole number. */
export async function setNumber(input, query) {
  if (!input.validity.valid) return;
  const isSwitch = input.type === "checkbox";
  const body = { is_switch: isSwitch, number: isSwitch ? input.checked : input.valueAsNumber };
  await rewrite("number", body, { ...query, key: input.name });
}

export function drawNumber({ key, name, of, value }, attributes = {}) {
  const kind = typeof value === "boolean" ? { type: "checkbox", checked: value } : { type: "number", value, required: true };
  const words = new Map(Object.entries({ age: say("age"), copies: say("copies"), price: say("price") })).get(name) ?? name;
  const label = of ? `${capitalised(of)}: ${words}` : words;
  return h("label.number-field", h("span", label.replaceAll("_", " ")), h("input", { name: key, ...kind, ...attributes }));
}

/** Add the numbers and "Change this" to the sheet that is open on a rule of a game. */
export async function offerChanges(key, game) {
  const excerpts = document.querySelector("#sheet .excerpts");
  if (!key || !hasToken()) return;
  try {
    await folder.refresh();
    const rule = await post("rule", { unsaved: folder.unsaved }, { key, game });
    const reveal = (variant, range) => (location.hash = addressOfWorkshop({ tab: "edit", variant, at: range.flat() }));
    if (rule.file) excerpts.after(drawChanges(rule, { key, game, file: rule.file }, reveal));
  } catch (error) {
    // Without the workshop, the sheet is whole as it is.
    if (![401, 404].includes(error.status)) excerpts.after(...drawRefusal(error));
  }
}

export async function openRule(screen, key) {
  const rule = await post("rule", { unsaved: folder.unsaved }, { key, file: screen.variant });
  if (!rule.file) return;
  const reveal = (file, range) => screen.reveal(file, range);
  const changed = () => screen.choose({ variant: rule.file });
  openSheet(drawRule(rule.sheet), drawChanges(rule, { key, file: rule.file }, reveal, changed));
}

function drawChanges({ numbers, file }, query, reveal, changed) {
  const told = h("div", { role: "status" }, h("p.aside", say("A change goes into {file}.", { file })));
  const change = h("button.primary", { type: "button" }, say("Change this"));
  const fields = h(
    ".numbers",
    numbers.map((each) => drawNumber(each)),
  );
  const attempt = (work) => work().catch((error) => show(told, drawRefusal(error)));
  fields.addEventListener("input", ({ target }) =>
    attempt(async () => {
      await setNumber(target, query);
      const words = query.game
        ? say("Saved in {file}. Close this, and you can replay the game under it.", { file })
        : say("Changed in {file}.", { file });
      if (target.validity.valid) show(told, h("p.sound", words));
      changed?.();
    }),
  );
  change.addEventListener("click", () =>
    attempt(async () => {
      const range = await rewrite("change", {}, query);
      closeSheet();
      reveal(file, range);
    }),
  );
  return h("section.changes", fields, h("footer", told, change));
}
