// The bar under the board: who is asked what, and every way to answer that is not a click on the board.

import { button, h } from "./dom.js";
import { sectionOf } from "./look.js";
import { verdict } from "./result.js";
import { capitalised, say } from "./words.js";

const MOST_NUMBER_BUTTONS = 6;
const MOST_REFUSALS_SHOWN = 5;

export function drawPrompt(view, isPaused) {
  const { screen, question, look } = view;
  const bar = (player, words, ...controls) =>
    h(
      "section.prompt",
      { is: { asking: Boolean(question) } },
      player && look.badge(player),
      h("h2", { "aria-live": "polite" }, words),
      h(".answers", controls),
    );
  if (screen.move < screen.moves) {
    const choices = [
      button(".primary", "branch", {}, say("branch")),
      button(".plain", "goTo", { value: screen.moves }, say("present")),
    ];
    return bar(null, say("past", screen.move), choices);
  }
  if (screen.result) return bar(null, verdict(view), button(".primary", "result", {}, say("finalScore")));
  if (!screen.to_move) return bar(null, say("halted"));
  const name = look.name(screen.to_move);
  if (question) return bar(question.player, [h("small", name), question.prompt], answers(view), extras(view));
  if (isPaused) return bar(screen.to_move, say("waiting", name), button(".plain", "step", {}, say("oneMove")));
  if (screen.adapted !== null)
    return bar(screen.to_move, say("adapting", screen.adapted), h("progress", { value: screen.adapted, max: 100 }));
  return bar(screen.to_move, say("thinking", name));
}

function answers(view) {
  const { question, options } = view;
  if (question.places)
    return [view.kinds.map((kind, index) => kindButton(view, kind, index)), h("span.aside", say("pickSpot"))];
  const groups = options.filter(({ group }) => group);
  const numbers = options.filter((option) => "number" in option);
  const dialled = numbers.length > MOST_NUMBER_BUTTONS ? numbers : [];
  const refused = question.refused.filter(({ group, target }) => !group && sectionOf(target ?? "") !== "regions");
  return [
    groups.length > 0 && groupPicker(view, groups),
    dialled.length > 0 && numberPicker(view, dialled),
    options.filter((option) => !option.group && !dialled.includes(option)).map((option) => optionButton(view, option)),
    refused.length <= MOST_REFUSALS_SHOWN && refused.map((refusal) => refusedButton(view, refusal)),
  ];
}

function kindButton({ look, question, scene, kind: picked }, kind, index) {
  const owner = question.player;
  const attributes = {
    value: kind,
    "aria-pressed": `${kind === picked}`,
    "aria-keyshortcuts": index + 1,
    "data-tip": kind,
  };
  return button(
    ".option",
    "kind",
    attributes,
    look.figure({ owner, kind }),
    capitalised(look.name(kind)),
    h("small", `× ${scene.hands[owner][kind]}`),
  );
}

function picture({ look, question }, { target, figure }) {
  if (figure) return look.figure(figure);
  const section = sectionOf(target ?? "");
  if (section === "players") return look.badge(target);
  if (section === "figures") return look.figure({ owner: question.player, kind: target });
  return (
    (section === "goods" || look.things[target]?.glyph) &&
    h("span.tile.good", { style: look.paint(target) }, look.symbol(target))
  );
}

function optionButton(view, option) {
  const attributes = { value: option.move, "data-tip": option.target, is: { legal: true } };
  return button(".option", "move", attributes, picture(view, option), capitalised(option.words));
}

function refusedButton(view, refusal) {
  const attributes = { value: JSON.stringify(refusal.rule), "aria-disabled": "true", "data-note": refusal.reason };
  return button(".option", "rule", attributes, picture(view, refusal), capitalised(refusal.words));
}

const sizeOf = (group) => Object.values(group).reduce((sum, count) => sum + count, 0);

/** The counts that the steppers show. They start at what every group on offer has. */
export function countsOf({ question, options, draft }) {
  const groups = options.filter(({ group }) => group);
  const least = (id) => Math.min(...groups.map(({ group }) => group[id] ?? 0));
  return Object.fromEntries(question.members.map(({ id }) => [id, draft.counts?.[id] ?? least(id)]));
}

function groupPicker(view, groups) {
  const { question, look } = view;
  const counts = countsOf(view);
  const isPicked = ({ group }) =>
    group && sizeOf(group) === sizeOf(counts) && Object.keys(group).every((id) => group[id] === counts[id]);
  const picked = groups.find(isPicked);
  const sizes = groups.map(({ group }) => sizeOf(group));
  const [fewest, most] = [Math.min(...sizes), Math.max(...sizes)];
  const bySize = sizes.includes(sizeOf(counts))
    ? question.unlisted?.reason
    : say("groupSize", fewest === most ? most : say("range", fewest, most));
  const steppers = question.members.map((member) => {
    const step = (by, label, sign, isAtEnd) =>
      button(
        ".step",
        "count",
        { value: member.id, "data-by": by, "aria-label": say(label, member.words), "aria-disabled": isAtEnd && "true" },
        sign,
      );
    const count = counts[member.id];
    return h(
      ".stepper",
      look.figure(member),
      capitalised(member.words),
      step(-1, "fewer", "−", count === 0),
      h("output", count, h("small", `/${member.most}`)),
      step(1, "more", "+", count === member.most),
    );
  });
  return [
    steppers,
    confirmButton(picked),
    !picked && h("span.aside", question.refused.find(isPicked)?.reason ?? bySize),
  ];
}

function numberPicker({ draft, question }, numbers) {
  const sorted = numbers.toSorted((one, other) => one.number - other.number);
  const [first, last] = [sorted[0], sorted.at(-1)];
  const typed = draft.number ?? `${first.number}`;
  const isTyped = ({ number }) => `${number}` === typed;
  const picked = sorted.find(isTyped);
  const field = {
    type: "number",
    min: first.number,
    max: last.number,
    value: typed,
    "data-set": "number",
    "aria-label": question.prompt,
  };
  const reason = picked ? null : (question.refused.find(isTyped) ?? question.unlisted)?.reason;
  return [
    h("input", field),
    confirmButton(picked, picked?.words),
    h("span.aside", reason ?? say("range", first.words, last.words)),
  ];
}

function confirmButton(option, words) {
  const attributes = { value: option?.move, disabled: !option, is: { legal: Boolean(option) } };
  return button(".primary", "move", attributes, say("confirm"), words && `: ${words}`);
}

function extras({ question, look }) {
  const menus = [...Map.groupBy(question.actions, ({ action }) => action)].map(([action, moves], index) => [
    h("button.plain", { popovertarget: `action-${index}`, "data-tip": action }, `${look.name(action)}…`),
    h(
      ".menu.low",
      { id: `action-${index}`, popover: true },
      moves.map(({ move, words }) => button("", "move", { value: move }, capitalised(words))),
    ),
  ]);
  const decline =
    question.decline !== null &&
    button(".plain.legal", "move", { value: question.decline, "aria-keyshortcuts": "D" }, say("decline"));
  return h(".extras", menus, decline);
}
