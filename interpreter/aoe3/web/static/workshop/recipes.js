// The cookbook beside the editor: its list, and one recipe in the page's dialog.

import { button, h, withCode } from "../dom.js";
import { openSheet } from "../sheet.js";
import { language, say } from "../words.js";

/** `words` must all be in a recipe. */
export function drawRecipes(recipes, words) {
  const fits = ({ wish, remark, text }) => words.every((word) => `${wish} ${remark} ${text}`.toLowerCase().includes(word));
  const found = recipes.filter(fits);
  return h(
    ".rule-list",
    { "data-id": "recipes" },
    language() !== "en" && h("p.aside", say("The recipes are in English.")),
    found.length ? h("h4", { lang: "en" }, "I want a rule that…") : recipes.length > 0 && h("p.aside", say("No recipe has these words.")),
    found.map(({ wish, file }) => button(".rule-row", "showRecipe", { value: file, lang: "en" }, wish)),
  );
}

export function openRecipe({ wish, remark, file, text }) {
  openSheet(
    h("h2", { lang: "en" }, `A rule that ${wish.replace("…", "")}`),
    remark && h("p", { lang: "en" }, withCode(remark)),
    h("pre.recipe", text),
    h(
      "section.changes",
      h(
        "footer",
        h("p.aside", say("Copy the lines that you need, or try the whole recipe.")),
        button(".primary", "tryRecipe", { value: file }, say("Save as a new variant")),
      ),
    ),
  );
}
