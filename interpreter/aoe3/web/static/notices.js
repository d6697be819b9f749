// What the page has to tell besides the game: faults in the rule files, new rules, a refused request.

import { silence } from "./api.js";
import { button, h } from "./dom.js";
import { say } from "./words.js";

/**
 * A notice is `{tone, title, texts, lines, offer, isLasting}`. `lines` keep their layout, `offer` is a button, and one
 * that `isLasting` cannot be dismissed.
 */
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

function drawNotice(id, { tone, title, texts = [], lines = [], offer, isLasting }) {
  return h(
    `.notice.${tone}`,
    { role: tone === "fault" ? "alert" : "status" },
    !isLasting && button(".dismiss", "dismiss", { value: id, "aria-label": say("Close") }, "×"),
    title && h("b", title),
    texts.map((text) => h("p", text)),
    lines.map((text) => h("pre", text)),
    offer,
  );
}

const textsOf = (findings) => findings.map(({ text }) => text);

export function aboutFiles(findings, hasGoodRules = true) {
  const isFaulty = findings.some(({ severity }) => severity === "fault");
  const faultTitle = hasGoodRules
    ? say("The rule files have a fault. The last good rules stay in force.")
    : say("The rule files have a fault. Mend it and save, and the page goes on.");
  const title = isFaulty ? faultTitle : say("Please note");
  const tone = isFaulty ? "fault" : "warning";
  return findings.length > 0 && { tone, title, lines: textsOf(findings), isLasting: !hasGoodRules };
}

export function aboutRefusal(findings) {
  return findings && { tone: "fault", title: say("That did not work"), lines: textsOf(findings) };
}

export const aboutSilence = () => ({ tone: "fault", title: silence(), isLasting: true });
