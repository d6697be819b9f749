"""The page in Chromium. The `browse` fixture fails a test on any console error."""

import random
from functools import partial

import pytest

import aoe3
from stacked import EXPANSIONS
from twins import FILES

expect = pytest.importorskip("playwright.sync_api").expect

PEOPLE = ("person", "person")
OUT_OF_SIGHT = """() => [document.documentElement, ...document.querySelectorAll(
        '.boxes, .top, .prompt, .holdings, .shelf, .building .text, .building > b')]
    .filter((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.className || each.tagName)"""
BROKEN_WORDS = """() => [...document.querySelectorAll('.building > b')].filter((title) => {
    const range = new Range();
    range.selectNodeContents(title);
    return range.getClientRects().length > title.textContent.split(/[ -]/).length;
}).map((title) => title.textContent)"""
# The middle of a lit target, or of a "+" while a count has yet to be made up.
AIM = """(chance) => {
    const isStep = Boolean(document.querySelector('.stepper') && !document.querySelector('.prompt .primary.legal'));
    const targets = document.querySelectorAll(isStep ? ".step[data-by='1']:not([aria-disabled])" : 'button.legal');
    const target = targets[isStep ? 0 : Math.floor(chance * targets.length)];
    target.scrollIntoView({block: 'nearest'});
    const {left, top, width, height} = target.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const isInReach = !target.disabled && target.contains(document.elementFromPoint(x, y));
    const {revision} = document.querySelector('main').dataset;
    return {x, y, isStep, isInReach, revision, words: target.textContent};
}"""
MOVED_ON = """(old) => {
    const main = document.querySelector(`main:not([data-revision='${old}'])[aria-busy=false]`);
    return main?.querySelector('.asking') ? 'asking' : main?.querySelector('[data-do=result]') && 'over';
}"""
# Two regions that meet in a single point.
TOUCHING = """
regions:
  north: {name: North, borders: [south], display: {outline: "500,20 590,20 545,90"}}
  south: {name: South, display: {outline: "500,160 590,160 545,90"}}
"""
ASKING_PLUGIN = """import aoe3

@aoe3.hookimpl
def aoe3_after(table, rule):
    if rule == "set_up":
        return aoe3.Ask(table.get("red"), "Tea or coffee?", ["tea", "a cup of coffee"], then="drink")

@aoe3.hookimpl
def aoe3_answer(answer):
    pass
"""


def changing(page, act):
    """Do something, and wait until the game has changed and a person is asked again, or it is over."""
    old = page.get_attribute("main", "data-revision")
    act()
    page.wait_for_selector(f"main:not([data-revision='{old}'])[aria-busy=false] :is(.asking, [data-do=result])")


def click(page, selector):
    changing(page, page.locator(selector).first.click)


def box(name):
    return f".box:has(.name:text-is('{name}'))"


def mat(page, colour):
    return page.locator(f".mat[data-player='players.{colour}']")


def answer_at_random(page, chance):
    """Whether a person is asked again. Playwright's own click asks the browser much more, which adds up."""
    while True:
        aim = page.evaluate(AIM, chance.random())
        assert aim["isInReach"], aim
        page.mouse.click(aim["x"], aim["y"])
        if not aim["isStep"]:
            return page.wait_for_function(MOVED_ON, arg=aim["revision"], polling=20).json_value() == "asking"


@pytest.mark.long
def test_a_whole_game_by_clicks_against_bots(server, browse):
    with browse(server) as page:
        page.get_by_role("button", name="3", exact=True).click()
        page.get_by_label("Colour of seat 1").select_option(label="Green")
        page.get_by_label("Who plays Yellow").select_option("random")
        page.get_by_label("Seed").fill("11")
        page.get_by_role("button", name="Start the game").click()
        page.wait_for_selector(".asking")
        chance = random.Random(1)
        while answer_at_random(page, chance):
            pass
        (path,) = server.folder.path.glob("*.json")
        game = aoe3.Game.load(path)
        assert (game.over, game.round, game.seed, game.players) == (True, 8, 11, ["Green", "Blue", "Yellow"])
        expect(page.locator(".result h2")).to_contain_text(game.winners[0])
        expect(page.locator(".result .total")).to_have_text(list(map(str, sorted(game.scores.values())[::-1])))


def test_a_variant_with_a_new_box_and_no_hints_is_drawn_and_played(serve, browse, frontier):
    with browse(serve(variants=[frontier])) as page:
        expect(page.get_by_label("Frontier")).to_be_checked()
        page.get_by_role("button", name="2", exact=True).click()
        page.get_by_label("Colour of seat 1").select_option(label="Purple")
        page.get_by_label("Who plays Blue").select_option("random")
        page.get_by_label("Seed").fill("1")
        page.get_by_role("button", name="Start the game").click()
        page.locator(".asking .option", has_text="Ranger").click()
        click(page, box("Forest"))
        expect(page.locator(box("Forest")).get_by_label("Purple ranger")).to_be_visible()
        click(page, box("Colonist Dock") + " .next")
        for _ in range(4):
            click(page, box("Discovery"))
        click(page, ".option:text-is('Sell')")
        expect(mat(page, "purple")).to_contain_text("1 wood")
        click(page, ".territory .name:text-is('Greenland')")
        greenland = page.locator(".territory", has_text="Greenland")
        expect(greenland.get_by_label("Purple: 1 colonist")).to_be_visible()
        expect(greenland).to_contain_text("camps2")
        assert page.evaluate(OUT_OF_SIGHT) == []
        expect(page.locator(box("On the table"))).to_contain_text("trees felled")
        expect(page.locator(box("On the table")).get_by_role("group", name="market")).to_be_visible()


@pytest.mark.long
def test_a_rule_edit_arrives_and_a_fault_names_its_line(serve, browse, write):
    server = serve(variants=[write("mine.yaml", "settings: {seat_bonus: 0}")])
    with browse(server, server.start(PEOPLE).id) as page:
        click(page, box("Discovery"))
        write("mine.yaml", "settings:\n  startin_money: 25\n")
        expect(page.get_by_role("alert")).to_contain_text("mine.yaml:2:3")
        click(page, box("Discovery"))
        write("mine.yaml", "settings: {seat_bonus: 0, starting_money: 25}")
        expect(mat(page, "red")).to_contain_text("$10")
        page.get_by_role("button", name="Replay the game under them").click()
        expect(mat(page, "red")).to_contain_text("$25")
        expect(page.locator(".history")).to_contain_text("Move 2 of 2")
        expect(page.get_by_role("alert")).to_have_count(0)
        news, board = (page.locator(part).bounding_box() for part in (".notice:has-text('All moves fit')", "main"))
        assert news["y"] >= board["y"] + board["height"]
        write("mine.yaml", "settings: {seat_bonus: 0, starting_money: 26}")
        expect(page.locator(".notices")).not_to_contain_text("All moves fit")


@pytest.mark.long
def test_keys_refusals_history_and_downloads(server, browse):
    with browse(server, server.start(PEOPLE).id) as page:
        history = page.locator(".history")
        page.keyboard.press("ArrowRight")
        changing(page, lambda: page.keyboard.press("Enter"))
        changing(page, lambda: page.locator(box("Discovery")).dblclick(delay=200))
        expect(history).to_contain_text("Move 2 of 2")

        page.locator(box("Initiative")).click()
        expect(page.locator("#sheet .refusal")).to_contain_text("takes only 1 figure of each player")
        page.get_by_role("button", name="Show the rule").click()
        expect(page.locator(".marked")).to_contain_text("require: count(figures of player in this)")
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Red starts with $10").click()
        expect(page.locator(".marked")).to_contain_text("player gains $starting_money")
        for part in (".marked", "#sheet h2"):
            expect(page.locator(part)).to_be_in_viewport()
        page.keyboard.press("Escape")

        page.keyboard.press(",")
        click(page, "[data-do=branch]")
        page.reload()
        expect(history).to_contain_text("Move 1 of 1")
        page.get_by_role("button", name="Game").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Download the game").click()
        changing(page, lambda: page.keyboard.press("u"))
        expect(history).to_contain_text("Move 0 of 0")

        page.goto(page.url.partition("#")[0] + "#")
        expect(page.locator(".recent a")).to_have_count(2)
        page.locator(".saved", has_text="Branch at move 1").get_by_label("Name the game").click()
        page.keyboard.type("Second try\n")
        expect(page.locator(".recent a b").first).to_have_text("Second try")
        page.get_by_label("Delete the game: Base game").last.click()
        page.get_by_role("button", name="Delete", exact=True).click()
        expect(page.locator(".recent a b")).to_have_text(["Second try"])
        page.set_input_files("[type=file]", download.value.path())
        expect(history).to_contain_text("Move 1 of 1")


def test_a_party_is_picked_with_counts(server, browse):
    steps = "Given a 2-player game", "And Red has 2 soldiers and 3 colonists in Discovery"
    visit = server.scenario(*steps, "When play continues from Discovery")
    with browse(server, visit.id) as page:
        expect(page.get_by_role("button", name="Confirm")).to_be_disabled()
        for name in ("More: soldier", "More: soldier", "More: colonist", "Fewer: soldier", "More: colonist"):
            page.get_by_label(name).click()
        click(page, ".prompt .primary")
    assert server.game(visit).moves[-1].words == "1 soldier and 2 colonists"


def test_a_peek_shows_a_private_counter_until_the_next_move_which_may_be_a_swap(server, browse):
    steps = "Given the variant tournament", "And a 2-player game", "And Red has 1 colonist in Discovery"
    steps += (
        "And Red has 1 soldier in Caribbean",
        "And Peru hides a counter with 5 natives, $4, $5 per soldier and 7 VP",
    )
    visit = server.scenario(*steps, "When play continues from Discovery", "And Red chooses 1 colonist")
    visit.choose("Peru")
    with browse(server, visit.id) as page:
        seen = page.locator(".territory", has_text="Peru").locator(".seen")
        expect(seen).to_have_count(0)
        mat(page, "red").get_by_role("button", name="Peek").click()
        expect(seen).to_have_text("5")
        page.get_by_role("button", name="Swapping").click()
        page.keyboard.press("ArrowDown")
        expect(page.get_by_role("button", name="Swap a soldier in Caribbean")).to_be_focused()
        changing(page, lambda: page.keyboard.press("Enter"))
        expect(page.get_by_label("Red: 1 colonist")).to_be_visible()
        expect(seen).to_have_count(0)


def test_a_bid_is_typed_and_a_plugins_question_is_asked(serve, browse, write):
    server = serve(variants=["start-auction"], plugins=[write("drinks.py", ASKING_PLUGIN)])
    visit = server.start(PEOPLE)
    with browse(server, visit.id) as page:
        page.keyboard.press("ArrowRight")
        expect(page.locator(".prompt input")).to_be_focused()
        page.locator(".prompt input").fill("11")
        expect(page.locator(".prompt")).to_contain_text("A bid runs from $1 to the $10 that Red has.")
        page.locator(".prompt input").fill("7")
        changing(page, lambda: page.keyboard.press("Enter"))
        click(page, "button:text-is('Decline')")
        expect(page.locator(".prompt")).to_contain_text("Tea or coffee?")
        click(page, ".option:text-is('Tea')")
    assert [move.words for move in server.game(visit).moves] == ["$7", "decline", "tea"]


def test_text_from_rule_files_stays_text(serve, browse, write):
    markup = "<img src=x onerror=alert(1)>"
    entries = ("boxes", "discovery"), ("regions", "peru"), ("players", "red"), ("phases", "placement")
    lines = [f"{section}: {{{name}: {{name: '{markup}{name}', text: '{markup}'}}}}" for section, name in entries]
    server = serve(variants=[write("markup.yaml", "\n".join([f"name: '{markup}'", *lines]))])
    with browse(server, server.start(PEOPLE).id) as page:
        page.locator(".territory .name", has_text=markup).click()
        expect(page.locator("#sheet h2")).to_have_text(f"{markup}peru")
        assert page.locator("img").count() == 0


@pytest.mark.long
def test_a_late_game_for_six_with_all_expansions_fits_a_laptop_screen_and_half_of_one_in_german(server, browse):
    visit = server.start(["person"] * 6, ["six-players", *EXPANSIONS])
    server.play_until(visit, lambda game: game.round == 8 and game.stage == "colonist_dock")
    with browse(server, visit.id, "de-DE") as page:
        expect(page.locator(".prompt")).to_contain_text("Wohin segelt")
        assert page.evaluate(OUT_OF_SIGHT) == []
        page.set_viewport_size({"width": 960, "height": 768})
        page.evaluate("() => new Promise(requestAnimationFrame)")
        assert page.evaluate(OUT_OF_SIGHT) == []
        expect(page.locator(".shelf")).to_contain_text("Laufendes Ereignis")
        assert len(set(page.locator(".mat .badge").all_inner_texts())) == 6
        page.get_by_role("button", name="Spiel ▾").click()
        page.get_by_role("button", name="English").click()
        expect(page.locator(".prompt")).to_contain_text("Where does your")


def test_undo_waits_while_an_earlier_move_is_shown_and_can_be_redone(server, browse):
    visit = server.start(PEOPLE)
    visit.play(3)
    with browse(server, visit.id) as page:
        page.keyboard.press("Home")
        expect(page.get_by_role("button", name="Undo")).to_be_disabled()
        page.keyboard.press("Control+z")
        page.keyboard.press("End")
        expect(page.locator(".history")).to_contain_text("Move 3 of 3")
        for keys, moves in [("Control+z", 2), ("u", 1), ("Control+Shift+Z", 2), ("r", 3)]:
            changing(page, partial(page.keyboard.press, keys))
            assert len(server.game(visit).moves) == moves
        expect(page.get_by_role("button", name="Redo")).to_be_disabled()


def test_a_secret_question_waits_until_its_chooser_has_the_screen(serve, browse):
    server = serve(variants=[str(FILES / "secret-cards.yaml")])
    visit = server.start(PEOPLE)
    card = str(server.game(visit).decision.options[0])
    with browse(server, visit.id) as page:
        expect(page.locator(".prompt")).to_contain_text("is to choose in secret")
        expect(page.locator("main")).not_to_contain_text(card)
        page.get_by_role("button", name="Show the question").click()
        page.locator(".prompt").get_by_role("button", name=card).click()
        expect(page.locator("main")).to_contain_text("chooses in secret")
        expect(page.locator("main")).not_to_contain_text(card)


def test_tiles_are_readable_where_they_lie_and_a_click_on_one_does_what_is_meant(server, browse):
    steps = ["Given a 2-player game", "And the variant curious-buildings", "And Red has 1 colonist in Discovery"]
    steps += ["And the buildings on offer are Indentured Servitude, Spy Ring, Royal Charter, Folly, University"]
    steps += ["And the goods on offer are silver, fish", "And Trade Goods holds Red colonist"]
    visit = server.scenario(*steps, "When play continues from Trade Goods")
    with browse(server, visit.id, "de-DE") as page:
        assert (page.evaluate(OUT_OF_SIGHT), page.evaluate(BROKEN_WORDS)) == ([], [])
        peru = page.locator(".territory", has_text="Peru")
        peru.locator(".ware").click()
        expect(page.locator("#sheet .refusal")).to_contain_text("ein gleiches steht zur Wahl")
        page.keyboard.press("Escape")
        click(page, ".box .ware.legal")
        answer_at_random(page, random.Random(1))
        changing(page, peru.locator(".back").click)
    assert server.game(visit).moves[-1].words == "Peru"


@pytest.mark.long
def test_a_peek_and_the_log_stay_open_and_a_lost_click_is_told(serve, browse, write):
    server = serve(variants=[str(FILES / "secret-cards.yaml"), write("isles.yaml", TOUCHING)])
    visit = server.start(["person", "person", "random"])
    server.play_until(
        visit, lambda game: len(game.moves) > 50 and game.stage == "placement" and game.decision.player == "Yellow"
    )
    with browse(server, visit.id, pace="paused") as page:
        lengths = page.locator(".route").evaluate_all("(routes) => routes.map((each) => each.getTotalLength())")
        assert (len(lengths), min(lengths) > 20) == (4, True)

        page.get_by_role("button", name="Show earlier moves").click()
        expect(page.locator(".log")).to_contain_text("Red starts with $10")
        mat(page, "red").get_by_role("button", name="Peek").click()
        expect(mat(page, "red").locator(".seen .text")).to_contain_text("A party worth")
        click(page, "[data-do=step]")
        expect(mat(page, "red").locator(".seen")).to_be_visible()

        page.keyboard.press("l")
        page.keyboard.press("ArrowUp")
        expect(page.locator(".lines :focus")).to_have_count(1)
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        expect(mat(page, "red").locator(".seen")).to_have_count(0)
        expect(page.locator(".log")).to_contain_text("Red starts with $10")
        page.wait_for_selector("main[aria-busy=false]")

        page.evaluate("() => { window.online = fetch; window.fetch = () => Promise.reject(new TypeError()); }")
        page.keyboard.press("u")
        expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
        page.evaluate("() => { window.fetch = online; }")
        expect(page.get_by_role("alert")).to_have_count(0)
        expect(page.get_by_role("status")).to_contain_text("Your last click got no answer")


def test_a_region_is_asked_why_and_the_answer_leads_to_its_line(server, browse):
    steps = "Given a 2-player game", "And it is round 3", "And Red has 2 colonists in Peru"
    answer = "Region Scoring passes over Peru: a player needs 3 figures there, and the most is Red's 2."
    with browse(server, server.scenario(*steps, "When Region Scoring resolves").id) as page:
        page.locator(".territory .name", has_text="Peru").click()
        page.get_by_role("button", name="Why, or why not?").click()
        page.locator("#sheet .reason", has_text=answer).get_by_role("button").click()
        expect(page.locator("#sheet .marked")).to_contain_text("figures_needed")
    with browse(server, server.start(PEOPLE).id) as page:
        page.locator(".box .name", has_text="Discovery").click(button="right")
        expect(page.locator("#sheet .reason")).to_contain_text("Discovery")
