// The start screen: seats, variants and seed for a new game, or a game to open.

import { findingsOf, get, post, postFile } from "./api.js";
import { button, h, show } from "./dom.js";
import { Look } from "./look.js";
import { drawLand } from "./map.js";
import { aboutFiles, aboutRefusal, aboutSilence, Notices } from "./notices.js";
import { drawDeleting, drawNaming, drawSaved } from "./saved.js";
import { closeSheet, openSheet } from "./sheet.js";
import { say } from "./words.js";
import { askToUnpack } from "./workshop/starters.js";

const USUAL_PLAYERS = 4;
const LISTED_GAMES = 30;

export class StartScreen {
  count = USUAL_PLAYERS;
  seats = [];
  seed = "";
  /** The ticked variants in the order in which they apply. Null until the server has named the command line's. */
  variants = null;
  saved = { games: [] };
  listed = LISTED_GAMES;
  notices = new Notices();

  constructor(root) {
    this.root = root;
  }

  actions = {
    count: (count) => this.set({ count: Number(count), refusal: null }),
    seed: (seed) => this.set({ seed, refusal: null }),
    who: (who, { dataset }) => this.set({ seats: this.seats.with(dataset.seat, { ...this.seats[dataset.seat], who }) }),
    colour: (colour, { dataset }) => {
      const old = this.seats[dataset.seat].colour;
      const swapped = (own) => (own === colour ? old : own === old ? colour : own);
      this.set({ seats: this.seats.map((seat) => ({ ...seat, colour: swapped(seat.colour) })) });
    },
    variant: (id, { checked }) => {
      this.variants = checked ? [...this.variants, id] : this.variants.filter((other) => other !== id);
      this.refusal = null;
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
      if (this.file?.name.toLowerCase().endsWith(".aoe3")) askToUnpack(this.file).catch((error) => this.fail(error));
      else if (this.file) this.actions.scenario(null);
    },
    scenario: (scenario) =>
      this.enter(() => postFile("uploads", this.file, { name: this.file.name, scenario, variant: this.variants })),
    older: () => this.list(get("games", { count: (this.listed += LISTED_GAMES) })),
    askName: (id) => openSheet(drawNaming(this.saved.games.find((game) => game.id === id))),
    askDelete: (id) => openSheet(drawDeleting(this.saved.games.find((game) => game.id === id))),
    name: (id, { form }) => this.list(post(`games/${id}/name`, { name: form[0].value }, { count: this.listed })),
    delete: (id) => {
      closeSheet();
      return this.list(post(`games/${id}/delete`, {}, { count: this.listed }));
    },
    dismiss: (id) => {
      this.notices.dismiss(id);
      this.set({});
    },
  };

  close() {
    this.isClosed = true;
  }

  async load() {
    this.refusal = null;
    await Promise.all([this.list(get("games", { count: this.listed })), this.pulse()]);
  }

  async list(answer) {
    try {
      this.set({ saved: await answer });
    } catch (error) {
      this.fail(error);
    }
  }

  fail(error) {
    this.set(error.status === 0 ? { isOffline: true } : { refusal: findingsOf(error) });
  }

  async pulse() {
    const asked = this.variants;
    try {
      const screen = await get("start", asked ? { ticked: "yes", variant: asked } : {});
      if (asked !== this.variants) return;
      // While the ticked variants do not load, the seats stay as they were.
      const rules = screen.rules ?? this.rules;
      // What was refused under other rule files may be allowed now.
      if (this.screen && JSON.stringify(screen.findings) !== JSON.stringify(this.screen.findings)) this.refusal = null;
      const variants = asked ?? screen.variants;
      this.set({ screen, rules, variants, isOffline: false, ...(rules && this.seated(rules)) });
    } catch (error) {
      this.fail(error);
    }
  }

  /** The seats as far as they fit these rules, and one for each colour that is left. */
  seated({ colours, bots, usual_bot: usualBot, counts }) {
    const kept = this.seats.filter(({ colour }) => colours.includes(colour));
    const added = colours
      .filter((colour) => !kept.some((seat) => seat.colour === colour))
      .map((colour) => ({ colour }));
    const usual = (index) => (index === 0 ? "person" : usualBot);
    const seats = [...kept, ...added].map(({ colour, who }, index) => ({
      colour,
      who: ["person", ...bots].includes(who) ? who : usual(index),
    }));
    return { seats, count: counts.findLast((count) => count <= this.count) ?? counts[0] };
  }

  async enter(request) {
    if (this.isEntering) return;
    this.set({ isEntering: true, refusal: null });
    try {
      const { id, scenarios } = await request();
      if (id) location.hash = id;
      else
        openSheet(
          h("h2", say("Which scenario?")),
          h(
            ".choices",
            scenarios.map((name) => button(".plain", "scenario", { value: name }, name)),
          ),
        );
    } catch (error) {
      this.fail(error);
      closeSheet();
    }
    this.set({ isEntering: false });
  }

  set(changes) {
    Object.assign(this, changes);
    if (this.isClosed) return;
    const { screen } = this;
    const notices = this.notices.draw(
      this.isOffline && aboutSilence(),
      aboutRefusal(this.refusal),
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
      placeholder: say("random"),
      inputmode: "numeric",
      autocomplete: "off",
    };
    return h(
      "main.start",
      h(
        "section.cover",
        land,
        h(
          ".cartouche",
          h("p.kicker", say("The designer's table")),
          h("h1", say("The Age of Discovery")),
          h("p", say("An unofficial table for Age of Empires III, drawn from your rule files.")),
          h("a.primary", { href: "#workshop" }, say("Make your own rules in the workshop")),
        ),
      ),
      h(
        "section.setup",
        h("header", h("h2", say("New game")), button(".plain", "language", {}, say("Deutsch"))),
        h(
          ".columns",
          h(
            "div",
            rules && this.drawSeats(look),
            h("label.row", h("h3", say("Seed")), h("input", seed)),
            this.drawButtons(),
          ),
          h(
            "div",
            h("h3", say("Variants")),
            h(
              ".variants",
              screen.offer.map((variant) => this.drawVariant(variant)),
            ),
          ),
        ),
        screen.given.length > 0 &&
          h("p.aside", say("From the command line: {layers}", { layers: screen.given.join(", ") })),
        drawSaved(this.saved),
      ),
    );
  }

  drawButtons() {
    return h(
      ".go",
      button(".primary", "start", { disabled: !this.screen.rules || this.isEntering }, say("Start the game")),
      button(".plain", "browse", { disabled: this.isEntering }, say("Open a saved game or scenario…")),
      h("input", { type: "file", accept: ".json,.feature,.aoe3", "data-set": "file", hidden: true }),
    );
  }

  drawSeats(look) {
    const { colours, bots, counts } = this.rules;
    const options = (values, chosen, name) =>
      values.map((value) => h("option", { value, selected: value === chosen }, name(value)));
    const seat = ({ colour, who }, index) =>
      h(
        ".row.seat",
        look.badge(colour),
        h(
          "select",
          {
            "data-set": "colour",
            "data-seat": index,
            "aria-label": say("Colour of seat {number}", { number: index + 1 }),
          },
          options(colours, colour, (key) => look.name(key)),
        ),
        h(
          "select",
          {
            "data-set": "who",
            "data-seat": index,
            "aria-label": say("Who plays {player}", { player: look.name(colour) }),
          },
          options(["person", ...bots], who, (name) =>
            name === "person" ? say("Person") : say("Bot: {bot}", { bot: name }),
          ),
        ),
      );
    const countButton = (count) =>
      button(".option", "count", { value: count, "aria-pressed": `${count === this.count}` }, count);
    return [
      h(".row", h("h3", say("Players")), counts.map(countButton)),
      h("div", this.seats.slice(0, this.count).map(seat)),
    ];
  }

  drawVariant({ id, name, description }) {
    const box = h("input", { type: "checkbox", "data-set": "variant", value: id, checked: this.variants.includes(id) });
    return h("label", box, h("span", h("b", name), h("small", description)));
  }
}
