// A question in the page's dialog, which stays open with the reason if the answer is refused.

import { findingsOf } from "../api.js";
import { h, show } from "../dom.js";
import { closeSheet, openSheet } from "../sheet.js";
import { say } from "../words.js";

export const drawRefusal = (error) => findingsOf(error).map(({ text }) => h("pre.refusal", text));

export const nameField = (value, label = say("Name")) =>
  h("input", { name: "name", value, required: true, maxlength: 60, autocomplete: "off", placeholder: label, "aria-label": label });

/** `answer` is given the form's fields by their names, and whether the `other` button was pressed, if there is one. */
export function ask({ title, content, field, confirm, other, answer }) {
  const refusal = h("div", { role: "alert" });
  const submit = h("button.primary", confirm);
  const second = other && h("button.plain", { formnovalidate: true }, other);
  const form = h("form.question", content, h(".reply", field, submit, second), refusal);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submit.disabled) return;
    submit.disabled = true;
    try {
      await answer(Object.fromEntries(new FormData(form)), event.submitter === second);
      closeSheet();
    } catch (error) {
      show(refusal, drawRefusal(error));
    }
    submit.disabled = false;
  });
  openSheet(h("h2", title), form);
  field.focus();
  field.select();
}
