// One answer of the server, with what the person has picked so far: all that drawing needs.

import { Look } from "./look.js";
import { say } from "./words.js";

export class View {
  /** `draft` holds the picks that are no move yet: a `kind` of figure, the `counts` of a group, a `number`. */
  constructor(screen, draft) {
    Object.assign(this, { screen, draft, scene: screen.scene, question: screen.question });
    this.look = new Look(screen.things, screen.colours);
    const options = this.question?.options ?? [];
    this.kinds = [...new Set(options.map(({ kind }) => kind).filter(Boolean))];
    const usual = this.kinds.find((kind) => this.look.thing(kind).plain) ?? this.kinds[0];
    this.kind = this.kinds.includes(draft.kind) ? draft.kind : usual;
    this.options = options.filter(({ kind }) => kind === this.kind);
    this.source = this.#pileOnOffer();
  }

  /** The attributes of anything that can be pointed at. A tile also says in which pile it lies. */
  target(key, pile = this.source) {
    const option = pile === this.source && this.options.find(({ target }) => target === key);
    const action = option ? { "data-do": "move", value: option.move } : { "data-do": "explain", value: key };
    return { ...action, "data-tip": key, is: { legal: Boolean(option) } };
  }

  /** Why a thing cannot be picked now, and by which rule. Null if nobody is asked. */
  whyNot(key) {
    const { question } = this;
    if (!question) return null;
    const refusal = question.refused.find(({ target, kind }) => target === key && kind === this.kind);
    if (refusal) return refusal;
    const isAlike = this.options.some(({ target }) => target?.split(".")[0] === key.split(".")[0]);
    if (isAlike && question.unlisted) return question.unlisted;
    return {
      reason: say("notNow", this.look.name(question.player), question.prompt),
      rule: question.rule,
      isAside: true,
    };
  }

  /** Equal tiles lie in many piles. The choice is taken to be from the closest fit, and from the board if in doubt. */
  #pileOnOffer() {
    const wanted = this.options.map(({ target }) => target);
    const keysOf = (pile) => [...pile.tiles.map(({ key }) => key), ...pile.sets.flatMap(({ tiles }) => tiles)];
    const distance = ([holder, pile]) =>
      new Set(keysOf(pile)).size +
      (holder === "table" || holder.startsWith("boxes.") ? 0 : holder === this.question.player ? 0.3 : 0.6);
    const piles = Object.entries(this.scene.stores).flatMap(([holder, stores]) =>
      stores.map((store) => [holder, store]),
    );
    const fitting = piles.filter(
      ([, pile]) => pile.tiles && wanted.length && wanted.every((key) => keysOf(pile).includes(key)),
    );
    return fitting.sort((one, other) => distance(one) - distance(other))[0]?.[1] ?? null;
  }
}
