// One question that was asked: its entry in the list, its progress, its report, and the rules as they were.

import { button, h } from "../dom.js";
import { language, listed, say } from "../words.js";
import { headings } from "./questions.js";
import { addressOf } from "./requests.js";

const SHOWN_NAMES = 3;

const whenAsked = ({ asked }) =>
  new Date(asked * 1000).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });

function about({ question: { variant, against }, subject }) {
  const rules = variant || say("Base game");
  const other = against === "base" ? say("Base game") : against;
  return [other ? say("{rules} against {other}", { rules, other }) : rules, subject].filter(Boolean).join(" · ");
}

function stateOf({ progress, outcome }) {
  if (progress?.is_waiting) return say("Waiting");
  if (progress) return progress.is_stopping ? say("Stopping") : say("Running");
  if (!outcome?.title) return say("No report");
  if (outcome.failures.length) return say("Games failed");
  return outcome.is_stopped && say("Stopped early");
}

const drawBar = ({ done, total }) =>
  h("progress", { "aria-label": say("Running"), ...(total && { value: done, max: total }) });

export function drawEntry(report, isShown) {
  const { id, question, progress, changed } = report;
  const state = stateOf(report);
  return button(
    ".entry",
    "showReport",
    { value: id, "data-id": id, "aria-current": isShown && "true" },
    h("b", headings()[question.kind]),
    h("span", about(report)),
    h("small", whenAsked(report)),
    h("span.marks", state && h("span.chip", state), changed.length > 0 && h("span.chip.outdated", say("Older rules"))),
    progress && !progress.is_waiting && drawBar(progress),
  );
}

export function drawReport(report, { rules, saved, isAsking }) {
  const { id, question, progress, outcome } = report;
  const tool = (action, words, value) => button(".plain", action, { value }, words);
  const again = { disabled: Boolean(isAsking) };
  return h(
    "article.report",
    { "data-id": id },
    h(
      "header",
      h("div", h("h2", headings()[question.kind]), h("p", `${about(report)} · ${whenAsked(report)}`)),
      h(
        ".tools",
        report.has_answer && button(".primary", "keepAnswer", {}, say("Keep as a variant")),
        report.games.includes("exploit.json") && tool("openReportGame", say("Watch the best plan"), "exploit.json"),
        report.games.includes("position.json") && tool("openReportGame", say("Open the position"), "position.json"),
        rules ? tool("hideRules", say("Back to the report")) : tool("showRules", say("Rules as they were")),
        !progress && button(".plain", "askAgain", again, say("Ask again")),
        !progress && !question.is_thorough && button(".plain", "askThoroughly", again, say("Ask thoroughly")),
        outcome?.title
          ? [tool("downloadReport", "HTML ↓", "report.html"), tool("downloadReport", "CSV ↓", "figures.csv")]
          : null,
        tool("askDeleteReport", say("Delete")),
      ),
    ),
    h(".remarks", { role: "status" }, drawRemarks(report, rules, saved)),
    rules ? drawRules(rules) : progress ? drawProgress(progress) : drawOutcome(report),
  );
}

function drawRemarks({ changed, outcome }, rules, saved) {
  const names = changed.length > SHOWN_NAMES ? `${changed.slice(0, SHOWN_NAMES).join(", ")} …` : listed(changed);
  return [
    changed.length > 0 && h("p.outdated", say("These are older rules. Changed since: {names}.", { names })),
    saved && h("p", say("Saved in your folder as {name}.", { name: saved })),
    !rules &&
      Boolean(outcome?.title) &&
      language() !== "en" &&
      h("p.aside", say("The lab writes its reports in English.")),
  ];
}

function drawProgress(progress) {
  const { is_waiting: isWaiting, is_stopping: isStopping, step, task, done, total, seconds_left: left } = progress;
  if (isWaiting) {
    return h(
      ".leaf",
      h("h3", say("It starts when the questions before it are answered.")),
      h("div", button(".plain", "stopRun", {}, say("Cancel"))),
    );
  }
  const isPractice = /\b(re)?learns?\b/.test(task);
  const isWriting = total > 0 && done === total;
  const doing = isPractice ? say("The bots practise what is new to them") : say("The bots play");
  const counts = { done: done.toLocaleString(language()), total: total.toLocaleString(language()), step };
  return h(
    ".leaf.running",
    h("h3", isStopping ? say("Stopping, and writing the report so far") : step ? doing : say("Getting ready")),
    drawBar(progress),
    h(
      "p",
      step > 0 && say("Step {step}: {done} of {total} games.", counts),
      " ",
      left !== null && !isWriting && timeLeft(left),
    ),
    h(
      "div",
      isStopping
        ? button(".plain", "endRun", {}, say("End now, without a report"))
        : button(".primary", "stopRun", {}, isPractice || !step ? say("Stop") : say("Stop and report")),
    ),
    h(
      "p.aside",
      say("You can play and edit meanwhile, or close this page. The question keeps the rules that it was asked with."),
    ),
  );
}

function timeLeft(seconds) {
  const [amount, unit] =
    seconds < 90 ? [5 * Math.ceil((seconds + 1) / 5), "second"] : [Math.round(seconds / 60), "minute"];
  const time = new Intl.NumberFormat(language(), { style: "unit", unit, unitDisplay: "long" }).format(amount);
  return say("About {time} left in this step.", { time });
}

function drawOutcome({ id, outcome, games }) {
  const failures = (outcome?.failures ?? []).map(({ text, game }) =>
    h(
      ".failure",
      h("pre", text),
      games.includes(game) && button(".plain", "openReportGame", { value: game }, say("Open the failed game")),
    ),
  );
  if (outcome?.title) {
    const frame = h("iframe", { src: addressOf("report/page", { id, language: "en" }), title: outcome.title });
    return h(".answered", h(".failures", failures), frame);
  }
  const stopped = outcome?.is_stopped
    ? say("It was stopped before there were games to report on.")
    : say("The games failed, so there is no report.");
  return h(".leaf", h("h3", outcome ? stopped : say("This run was broken off before it had a report.")), failures);
}

function drawRules({ names, name, lines, is_own: isOwn }) {
  const TAGS = { same: "span", gone: "del", new: "ins" };
  const options = names.map((each) => h("option", { value: each, selected: each === name }, each));
  const isChanged = lines.some(([mark]) => mark !== "same");
  return h(
    ".leaf.as-they-were",
    h(
      ".tools",
      h("select", { "data-set": "showRules", "aria-label": say("File") }, options),
      isChanged
        ? [h("del", say("only then")), h("ins", say("only now"))]
        : h("span.aside", say("The file is still like this.")),
      isOwn && isChanged && button(".plain", "restoreRules", {}, say("Save the old text as a copy")),
    ),
    h(
      "pre",
      { "data-id": name, tabindex: 0 },
      lines.map(([mark, text]) => h(TAGS[mark], `${text}\n`)),
    ),
  );
}

export function drawDeleting() {
  return [
    h("h2", say("Delete the report")),
    h("p", say("It moves to the folder `deleted` beside the other reports. A run that is under way ends.")),
    h(
      ".reply",
      button(".plain", "close", {}, say("Keep the report")),
      button(".primary", "deleteReport", {}, say("Delete")),
    ),
  ];
}
