// The dialogs that make new files: from a starter, out of a bundle, or from a moment of a game.

import { h } from "../dom.js";
import { capitalised, say } from "../words.js";
import { ask, nameField } from "./dialog.js";
import { folder } from "./folder.js";
import { get, post, postFile } from "./requests.js";

export const starters = () => [
  ["building", say("Building"), say("One more building, with its scenarios.")],
  ["variant", say("Variant"), say("Other numbers, a new rule, or one rule less.")],
  ["kind", say("Kind of tile"), say("Nations, events or objectives, with a pile of their own.")],
];

export const addressOfWorkshop = (chosen) => `workshop?${new URLSearchParams(chosen)}`;

/** `done` is given the names of the new files. */
export async function askForStarter(chosen, variant, done) {
  const { kinds } = await get("starters", { variant });
  const about = variant ? say("Tests for {file}.", { file: variant }) : say("Tests for the base game.");
  const option = ([value, name, text]) =>
    h(
      "label",
      h("input", { type: "radio", name: "what", value, checked: value === chosen }),
      h("span", h("b", name), h("small", text)),
    );
  const tiles = kinds.map(({ key, name }) => [key, capitalised(name), null]);
  ask({
    title: say("Start something new"),
    content: [
      h(".variants", [...starters(), ["scenario", say("Scenarios"), about]].map(option)),
      tiles.length > 0 && [h("h3", say("One more tile")), h(".variants.in-a-row", tiles.map(option))],
    ],
    field: nameField(""),
    confirm: say("Create"),
    async answer(fields) {
      // A tile of the variant's own kind is fitted to the variant as it is saved.
      if (fields.what.includes(".")) await folder.save(variant);
      await done((await post("start", fields, { variant })).names);
    },
  });
}

/** Nothing is written until the user has seen what and where. */
export async function askToUnpack(file) {
  const { names, into } = await postFile("bundle/contents", file, { name: file.name });
  ask({
    title: file.name,
    content: [
      h(
        "ul.packed",
        names.map((name) => h("li", name)),
      ),
      h("p", say("These files go into a folder inside the workshop's. No file is replaced.")),
    ],
    field: nameField(into, say("Folder")),
    confirm: say("Unpack"),
    async answer({ name }) {
      const { variant } = await postFile("bundle/unpack", file, { name: file.name, into: name });
      location.hash = addressOfWorkshop({ tab: "edit", variant });
    },
  });
}

export function askForMoment(game, move) {
  ask({
    title: say("Begin a scenario from this moment"),
    content: h("p", say("It states the position, the last moves and their result. Tiles that are still hidden are dealt anew.")),
    field: nameField(say("Move {move}", { move })),
    confirm: say("Create"),
    async answer({ name }) {
      const made = await post("scenarios/from-table", { name, move }, { game });
      location.hash = addressOfWorkshop({ tab: "test", scenarios: made.name });
    },
  });
}
