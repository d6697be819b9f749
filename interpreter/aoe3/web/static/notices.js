// What the page has to tell besides the game: faults in the rule files, new rules, a refused request.

import { button, h } from "./dom.js";
import { say } from "./words.js";

/** A notice is `{tone, title, texts, lines, offer}`. `lines` keep their layout, and `offer` is a button. */
export class Notices {
  #dismissed = new Set();

  dismiss(id) {
    this.#dismissed.add(id);
  }

  draw(...notices) {
    const current = new Map(
      notices
        .flat()
        .filter(Boolean)
        .map((each) => [JSON.stringify([each.id, each.title, each.texts, each.lines]), each]),
    );
    // One that has gone and comes back is news again.
    this.#dismissed = new Set([...this.#dismissed].filter((id) => current.has(id)));
    const shown = [...current].filter(([id]) => !this.#dismissed.has(id));
    return h(
      ".notices",
      shown.map(([id, notice]) => drawNotice(id, notice)),
    );
  }
}

function drawNotice(id, { tone, title, texts = [], lines = [], offer }) {
  return h(
    `.notice.${tone}`,
    { role: tone === "fault" ? "alert" : "status" },
    button(".dismiss", "dismiss", { value: id, "aria-label": say("close") }, "×"),
    title && h("b", title),
    texts.map((text) => h("p", text)),
    lines.map((text) => h("pre", text)),
    offer,
  );
}

const textsOf = (findings) => findings.map(({ text }) => text);

export function aboutFiles(findings, hasGoodRules = true) {
  const isFaulty = findings.some(({ severity }) => severity === "fault");
  const title = say(!isFaulty ? "warnings" : hasGoodRules ? "faults" : "refused");
  return findings.length > 0 && { tone: isFaulty ? "fault" : "warning", title, lines: textsOf(findings) };
}

export function aboutRefusal(findings) {
  return findings && { tone: "fault", title: say("refused"), lines: textsOf(findings) };
}
