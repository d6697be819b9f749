// The dialogs that rename a file, delete it, and bring it back.

import { button, h } from "../dom.js";
import { openSheet } from "../sheet.js";
import { language, listed, say } from "../words.js";
import { ask, nameField } from "./dialog.js";
import { namesakeOf } from "./file_list.js";
import { folder, isScenarios } from "./folder.js";
import { get, post } from "./requests.js";

/** `done` is given each old name with its new one, which is empty for a deleted file. */
export function askToRenameOrDelete(file, done) {
  const namesake = !isScenarios(file) && folder.names.includes(namesakeOf(file)) && namesakeOf(file);
  ask({
    title: file,
    content: [
      namesake && h("p", say("{file} is renamed or deleted with it.", { file: namesake })),
      !isScenarios(file) && h("p", say("The files that name it get its new name.")),
      h("p.aside", say("What you delete can be brought back, under “Deleted files…”.")),
    ],
    field: nameField(file.replace(/^.*\/|\.\w+$/g, "")),
    confirm: say("Rename"),
    other: say("Delete"),
    async answer({ name }, isOther) {
      // What has been typed must go along.
      await folder.save();
      const { moves } = await post(isOther ? "delete" : "rename", { name }, { file });
      await done(moves);
    },
  });
}

export async function showDeleted() {
  const { lots } = await get("deleted");
  const row = ({ id, names, deleted }) =>
    h(
      "li",
      h("span", h("b", listed(names)), h("small", new Date(deleted * 1000).toLocaleString(language()))),
      button(".plain", "bringBack", { value: id }, say("Bring back")),
    );
  openSheet(
    h("h2", say("Deleted files")),
    h("ul.deleted", lots.map(row)),
    h("p.aside", say("They lie in the hidden folder .deleted inside yours. To be rid of them, remove that.")),
  );
}
