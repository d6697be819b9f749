// The folder's files, on the left.

import { button, h } from "../dom.js";
import { say } from "../words.js";
import { folder, isScenarios } from "./folder.js";

export function drawFileList(chosen) {
  const opener = (name) =>
    button(
      ".file",
      "open",
      { value: name, "aria-current": chosen.includes(name) && "true" },
      h("span", name.replace(/\.(yaml|feature)$/, "")),
      folder.isUnsaved(name) && h("span.unsaved", { role: "img", "aria-label": say("not saved") }, "●"),
    );
  const row = (name) => {
    const label = say("Rename or delete {file}", { file: name });
    return h(".file-row", opener(name), button(".more", "tidy", { value: name, "aria-label": label, "data-note": label }, "⋯"));
  };
  const group = (title, names) => [h("h3", title), names.length ? names.map(row) : h("p.aside", say("None yet"))];
  const { false: variants = [], true: scenarios = [] } = Object.groupBy(folder.names, isScenarios);
  const misnamed = folder.misnamed.length > 0 && [
    h("h3", say("Rename to open")),
    folder.misnamed.map(({ name, why }) => h("p.aside.misnamed", h("b", name), " ", why)),
  ];
  return [
    button(".primary", "starter", { value: "building" }, say("New…")),
    h(".names", group(say("Variants"), variants), group(say("Scenarios"), scenarios), misnamed),
    folder.hasDeleted && button(".plain", "showDeleted", {}, say("Deleted files…")),
    button(".plain", "browse", {}, say("Open a bundle…")),
    h("input", { type: "file", accept: ".aoe3", "data-set": "bundleFile", hidden: true }),
  ];
}

export const namesakeOf = (variant) => variant.replace(/\.\w+$/, ".feature");

/** The scenarios that are called like a variant, or else the first that name it. */
export function scenariosOf(variant) {
  const namesake = namesakeOf(variant);
  const namesIt = (name) => isScenarios(name) && folder.text(name)?.includes(variant);
  return folder.names.includes(namesake) ? namesake : ((variant && folder.names.find(namesIt)) ?? "");
}
