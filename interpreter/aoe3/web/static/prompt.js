// The bar under the board: who is asked what, and every way to answer that is not a click on the board.

import { button, h } from "./dom.js";
import { sectionOf } from "./look.js";
import { verdict } from "./result.js";
import { drawMarks, isHeldInSecret } from "./stores.js";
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
      button(".primary", "branch", {}, say("Branch from here")),
      button(".plain", "goTo", { value: screen.moves }, say("Back to the present")),
    ];
    return bar(null, say("You are looking at the board after move {move}.", { move: screen.move }), choices);
  }
  if (screen.result) return bar(null, verdict(view), button(".primary", "result", {}, say("Final score")));
  if (!screen.to_move) return bar(null, say("The scenario ends here."), button(".primary.legal", "playOn", {}, say("Play on")));
  const name = look.name(screen.to_move);
  if (question) return bar(question.player, [h("small", name), question.prompt], answers(view), extras(view));
  if (screen.asks_in_secret)
    return bar(
      screen.to_move,
      say("{player} is to choose in secret. The others look away.", { player: name }),
      button(".primary", "peek", { value: screen.to_move }, say("Show the question")),
    );
  if (isPaused)
    return bar(
      screen.to_move,
      say("{player} is to move, and the bots are paused.", { player: name }),
      button(".plain", "step", {}, say("Make one move")),
    );
  if (screen.adapted !== null)
    return bar(
      screen.to_move,
      say("The bots are learning these rules, once: {percent} % done.", { percent: screen.adapted }),
      h("progress", { value: screen.adapted, max: 100 }),
    );
  return bar(screen.to_move, say("{player} is thinking…", { player: name }));
}

function answers(view) {
  const { question, options } = view;
  if (question.places)
    return [
      view.kinds.map((kind, index) => kindButton(view, kind, index)),
      h("span.aside", say("then click a lit space")),
    ];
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
  return button(".option", "move", attributes, face(view, option));
}

/** A designer's own tile and a secret one come with their text, and any tile with the markers of the copy that is meant. */
function face(view, answer) {
  const { look } = view;
  const { kind, text } = look.things[answer.target] ?? {};
  const { tile, pile } = (answer.copy && view.lying(answer)) || {};
  const marks = tile && drawMarks(look, tile);
  if (!kind && !(pile && isHeldInSecret(look, tile, pile))) return [picture(view, answer), capitalised(answer.words), marks];
  const number = Boolean(tile?.amount) && look.amount(tile.amount, pile.unit);
  const title = h("b", look.emblem(answer.target), capitalised(answer.words));
  return h("span.plaque", { style: look.paint(answer.target) }, title, " ", h("span.text", text), " ", number, marks);
}

function refusedButton(view, refusal) {
  return button(".option", "rule", refusing(refusal), face(view, refusal));
}

const refusing = ({ rule, reason }) => ({ value: JSON.stringify(rule), "aria-disabled": "true", "data-note": reason });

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
  const wanted = fewest === most ? most : say("{from} to {to}", { from: fewest, to: most });
  const bySize = sizes.includes(sizeOf(counts))
    ? question.unlisted?.reason
    : say("Pick {count} in all.", { count: wanted });
  const steppers = question.members.map((member) => {
    const step = (by, label, sign, isAtEnd) =>
      button(
        ".step",
        "count",
        { value: member.id, "data-by": by, "aria-label": label, "aria-disabled": isAtEnd && "true" },
        sign,
      );
    const count = counts[member.id];
    return h(
      ".stepper",
      look.figure(member),
      capitalised(member.words),
      step(-1, say("Fewer: {figures}", { figures: member.words }), "−", count === 0),
      h("output", count, h("small", `/${member.most}`)),
      step(1, say("More: {figures}", { figures: member.words }), "+", count === member.most),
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
    h("span.aside", reason ?? say("{from} to {to}", { from: first.words, to: last.words })),
  ];
}

function confirmButton(option, words) {
  const attributes = { value: option?.move, disabled: !option, is: { legal: Boolean(option) } };
  return button(".primary", "move", attributes, say("Confirm"), words && `: ${words}`);
}

/** A button for an action that is done with nothing, and otherwise a menu. Refused ways come with their reasons. */
function freeAction(look, [action, ways], index) {
  const [first] = ways;
  if (first.is_bare) {
    const attributes = first.reason ? refusing(first) : { value: first.move, "data-tip": action };
    return button(".plain", first.reason ? "rule" : "move", attributes, capitalised(first.words));
  }
  const id = `action-${index}`;
  const reasons = [...new Set(ways.map(({ reason }) => reason))];
  const isBarred = reasons.every(Boolean);
  const opener = { popovertarget: id, "data-tip": action, "data-note": isBarred && reasons.join(" ") };
  const row = (way) =>
    way.reason
      ? button("", "rule", refusing(way), capitalised(way.words), h("small.refusal", way.reason))
      : button("", "move", { value: way.move }, capitalised(way.words));
  return [
    h("button.plain", { ...opener, is: { barred: isBarred } }, `${capitalised(look.name(action))}…`),
    h(".menu.low", { id, popover: true }, h("p.aside", look.thing(action).text), ways.map(row)),
  ];
}

function extras({ question, look }) {
  const actions = Map.groupBy([...question.actions, ...question.refused_actions], ({ action }) => action);
  const menus = [...actions].map((each, index) => freeAction(look, each, index));
  const decline =
    question.decline !== null &&
    button(".plain.legal", "move", { value: question.decline, "aria-keyshortcuts": "D" }, say("Decline"));
  return h(".extras", menus, decline);
}
