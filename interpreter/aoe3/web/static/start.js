// The start screen: seats, variants and seed for a new game, or a game to open.

import { findingsOf, get, post, upload } from "./api.js";
import { button, h, show } from "./dom.js";
import { Look } from "./look.js";
import { drawLand } from "./map.js";
import { aboutFiles, aboutRefusal, Notices } from "./notices.js";
import { openSheet } from "./sheet.js";
import { language, listed, say } from "./words.js";

const USUAL_PLAYERS = 4;
const USUAL_BOT = "standard";

export class StartScreen {
  count = USUAL_PLAYERS;
  seats = [];
  seed = "";
  /** The ticked variants in the order in which they apply. Null until the server has named the command line's. */
  variants = null;
  recent = [];
  notices = new Notices();

  constructor(root) {
    this.root = root;
  }

  actions = {
    count: (count) => this.set({ count: Number(count) }),
    seed: (seed) => this.set({ seed }),
    who: (who, { dataset }) => this.set({ seats: this.seats.with(dataset.seat, { ...this.seats[dataset.seat], who }) }),
    colour: (colour, { dataset }) => {
      const old = this.seats[dataset.seat].colour;
      const swapped = (own) => (own === colour ? old : own === old ? colour : own);
      this.set({ seats: this.seats.map((seat) => ({ ...seat, colour: swapped(seat.colour) })) });
    },
    variant: (id, { checked }) => {
      this.variants = checked ? [...this.variants, id] : this.variants.filter((other) => other !== id);
      this.pulse();
    },
    start: () => {
      const seats = this.seats.slice(0, this.count);
      const colours = seats.map(({ colour }) => colour.split(".").at(-1));
      this.enter(() =>
        post("games", { colours, seats: seats.map(({ who }) => who), variants: this.variants, seed: this.seed }),
      );
    },
    browse: () => this.root.querySelector("[type=file]").click(),
    file: (_, input) => {
      [this.file] = input.files;
      input.value = "";
      if (this.file) this.actions.scenario(null);
    },
    scenario: (scenario) =>
      this.enter(() => upload(this.file, { name: this.file.name, scenario, variant: this.variants })),
    dismiss: (id) => {
      this.notices.dismiss(id);
      this.set({});
    },
  };

  close() {
    this.isClosed = true;
  }

  async load() {
    this.recent = await get("games").then(
      ({ games }) => games,
      () => [],
    );
    await this.pulse();
  }

  async pulse() {
    const asked = this.variants;
    try {
      const screen = await get("start", asked ? { ticked: "yes", variant: asked } : {});
      if (asked !== this.variants) return;
      // While the ticked variants do not load, the seats stay as they were.
      const rules = screen.rules ?? this.rules;
      this.set({ screen, rules, variants: asked ?? screen.variants, offline: null, ...(rules && this.seated(rules)) });
    } catch (error) {
      this.set({ offline: findingsOf(error) });
    }
  }

  /** The seats as far as they fit these rules, and one for each colour that is left. */
  seated({ colours, bots, fewest }) {
    const kept = this.seats.filter(({ colour }) => colours.includes(colour));
    const added = colours
      .filter((colour) => !kept.some((seat) => seat.colour === colour))
      .map((colour) => ({ colour }));
    const usual = (index) => (index === 0 ? "person" : USUAL_BOT);
    const seats = [...kept, ...added].map(({ colour, who }, index) => ({
      colour,
      who: ["person", ...bots].includes(who) ? who : usual(index),
    }));
    return { seats, count: Math.max(fewest, Math.min(this.count, colours.length)) };
  }

  async enter(request) {
    if (this.isEntering) return;
    this.set({ isEntering: true, refusal: null });
    try {
      const { id, scenarios } = await request();
      if (id) location.hash = id;
      else
        openSheet(
          h("h2", say("whichScenario")),
          h(
            ".choices",
            scenarios.map((name) => button(".plain", "scenario", { value: name }, name)),
          ),
        );
    } catch (error) {
      this.refusal = findingsOf(error);
      document.getElementById("sheet").close();
    }
    this.set({ isEntering: false });
  }

  set(changes) {
    Object.assign(this, changes);
    if (this.isClosed) return;
    const { screen } = this;
    const notices = this.notices.draw(
      aboutRefusal(this.offline ?? this.refusal),
      screen && aboutFiles(screen.findings, Boolean(screen.rules)),
    );
    show(this.root, screen && this.draw(), notices);
  }

  draw() {
    const { rules, screen } = this;
    const look = rules && new Look(rules.things, rules.colours);
    const land =
      rules &&
      drawLand(
        rules.regions.map((region) => ({ ...region, veiled: false })),
        look,
      );
    const seed = {
      id: "seed",
      "data-set": "seed",
      value: this.seed,
      placeholder: say("anySeed"),
      inputmode: "numeric",
      autocomplete: "off",
    };
    return h(
      "main.start",
      h(
        "section.cover",
        land,
        h(".cartouche", h("p.kicker", say("subtitle")), h("h1", say("title")), h("p", say("unofficial"))),
      ),
      h(
        "section.setup",
        h("header", h("h2", say("newGame")), button(".plain", "language", {}, say("otherLanguage"))),
        h(
          ".columns",
          h(
            "div",
            rules && this.drawSeats(look),
            h("label.row", h("h3", say("seed")), h("input", seed)),
            this.drawButtons(),
          ),
          h(
            "div",
            h("h3", say("variants")),
            h(
              ".variants",
              screen.offer.map((variant) => this.drawVariant(variant)),
            ),
          ),
        ),
        screen.given.length > 0 && h("p.aside", say("alwaysOn", screen.given.join(", "))),
        this.recent.length > 0 && h("nav.recent", h("h3", say("recent")), h("div", this.recent.map(drawRecent))),
      ),
    );
  }

  drawButtons() {
    return h(
      ".go",
      button(".primary", "start", { disabled: !this.screen.rules || this.isEntering }, say("start")),
      button(".plain", "browse", { disabled: this.isEntering }, say("open")),
      h("input", { type: "file", accept: ".json,.feature", "data-set": "file", hidden: true }),
    );
  }

  drawSeats(look) {
    const { colours, bots, fewest } = this.rules;
    const counts = colours.map((_, index) => index + 1).filter((count) => count >= fewest);
    const options = (values, chosen, name) =>
      values.map((value) => h("option", { value, selected: value === chosen }, name(value)));
    const seat = ({ colour, who }, index) =>
      h(
        ".row.seat",
        look.badge(colour),
        h(
          "select",
          { "data-set": "colour", "data-seat": index, "aria-label": say("colourOfSeat", index + 1) },
          options(colours, colour, (key) => look.name(key)),
        ),
        h(
          "select",
          { "data-set": "who", "data-seat": index, "aria-label": say("whoPlays", look.name(colour)) },
          options(["person", ...bots], who, (name) => (name === "person" ? say("person") : say("bot", name))),
        ),
      );
    const countButton = (count) =>
      button(".option", "count", { value: count, "aria-pressed": `${count === this.count}` }, count);
    return [
      h(".row", h("h3", say("players")), counts.map(countButton)),
      h("div", this.seats.slice(0, this.count).map(seat)),
    ];
  }

  drawVariant({ id, name, description }) {
    const box = h("input", { type: "checkbox", "data-set": "variant", value: id, checked: this.variants.includes(id) });
    return h("label", box, h("span", h("b", name), h("small", description)));
  }
}

function drawRecent({ id, saved, players, winners, round, variants }) {
  const when = new Date(saved * 1000).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const state = winners.length ? say("wonBy", listed(winners)) : say("round", round);
  return h(
    "a",
    { href: `#${id}` },
    h("b", variants.join(" + ") || say("baseGame")),
    h("span", players.join(", ")),
    h("span", state),
    h("small", when),
  );
}
