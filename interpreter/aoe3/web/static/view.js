// One answer of the server, with what the person has picked so far: all that drawing needs.

import { Look, sectionOf } from "./look.js";
import { say } from "./words.js";

const tilesOf = (pile) => [...pile.tiles, ...pile.sets.flatMap(({ tiles }) => tiles)];
const holds = (pile, copy) => tilesOf(pile).some((tile) => tile.copy === copy);
const sortOf = (key) => (sectionOf(key) === "tile_kinds" ? key.split(".")[1] : sectionOf(key));
const marksOf = (tile) => JSON.stringify(tile?.marks);

function aimAt(key, option) {
  const action = option ? { "data-do": "move", value: option.move } : { "data-do": "explain", value: key };
  return { ...action, "data-tip": key, is: { legal: Boolean(option) } };
}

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
    this.piles = [...Object.values(this.scene.stores).flat(), ...this.scene.strays].filter(({ tiles }) => tiles);
    this.source = this.#pileOnOffer();
  }

  /** The attributes of anything that can be pointed at. */
  target(key) {
    return aimAt(
      key,
      this.options.find(({ target }) => target === key),
    );
  }

  /** The same for a tile in a pile. */
  tileTarget(tile, pile) {
    const option = this.#optionFor(tile, pile);
    return option ? aimAt(tile.key, option) : this.partTarget(tile.key, pile);
  }

  /** The same for a part of a store that is no option itself. In a lit region, a click on it takes the region. */
  partTarget(key, { holder }) {
    const region = holder && sectionOf(holder) === "regions" && this.target(holder);
    return region?.is?.legal ? { ...region, "data-tip": key, is: {} } : aimAt(key);
  }

  /** The tile that an option or refusal names, and its pile, if it lies in sight. */
  lying({ copy }) {
    const pile = [this.source, ...this.piles].find((each) => each && holds(each, copy));
    return pile && { pile, tile: tilesOf(pile).find((tile) => tile.copy === copy) };
  }

  /** Why the picked figure cannot go to this box or its spaces, where nothing in the box shows it. */
  closure(box) {
    const spots = [box.key, ...box.named.map(({ key }) => key)];
    const isClosure = ({ closes, target, kind }) => closes && kind === this.kind && spots.includes(target);
    return this.question?.refused.find(isClosure);
  }

  /** Why a thing cannot be picked now, and by which rule. Null if nobody is asked. */
  whyNot(key) {
    const { question } = this;
    if (!question) return null;
    const refusal = question.refused.find(({ target, kind }) => target === key && kind === this.kind);
    if (refusal) return refusal;
    if (this.options.some(({ target }) => target === key))
      return { reason: say("Not this one, but another like it can be picked."), rule: question.rule };
    const isAlike = this.options.some(({ target }) => target && sortOf(target) === sortOf(key));
    if (isAlike && question.unlisted) return question.unlisted;
    const price = question.prices.find(({ target }) => target === key);
    if (price) return { ...price, isAside: true };
    return {
      reason: say("{player} is asked something else: {prompt}", {
        player: this.look.name(question.player),
        prompt: question.prompt,
      }),
      rule: question.rule,
      isAside: true,
    };
  }

  #optionFor(tile, pile) {
    const exact = this.options.find(({ copy }) => copy === tile.copy);
    // Options from several piles are lit where there is no doubt which tile is meant.
    if (!this.source) return this.piles.filter((each) => holds(each, tile.copy)).length === 1 && exact;
    if (pile !== this.source) return null;
    // Of copies with the same markers only one is offered, and it stands for the others.
    const isTwin = (option) => option.target === tile.key && marksOf(this.lying(option)?.tile) === marksOf(tile);
    return exact ?? this.options.find(isTwin);
  }

  /** Equal tiles lie in many piles. The choice is taken to be from the closest fit, and from the board if in doubt. */
  #pileOnOffer() {
    const wanted = this.options.map(({ copy }) => copy);
    const remoteness = ({ holder }) =>
      !holder || sectionOf(holder) === "boxes" ? 0 : holder === this.question.player ? 0.3 : 0.6;
    const distance = (pile) => new Set(tilesOf(pile).map(({ key }) => key)).size + remoteness(pile);
    const fitting = this.piles.filter((pile) => wanted.length && wanted.every((copy) => holds(pile, copy)));
    return fitting.sort((one, other) => distance(one) - distance(other))[0] ?? null;
  }
}
