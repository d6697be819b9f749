"""The page in Chromium. The `browse` fixture fails a test on any console error."""

import random

import pytest

import aoe3

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=20_000)

PEOPLE = ("person", "person")
OUT_OF_SIGHT = """() => [document.documentElement, ...document.querySelectorAll('.boxes, .top, .prompt, .holdings')]
    .filter((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.className || each.tagName)"""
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
    while page.locator(".stepper").count() and not page.locator(".prompt .primary.legal").count():
        page.locator(".step[data-by='1']:not([aria-disabled])").first.click()
    targets = page.locator("button.legal")
    changing(page, targets.nth(chance.randrange(targets.count())).click)


def test_a_whole_game_by_clicks_against_bots(server, browse):
    with browse(server) as page:
        page.get_by_role("button", name="3", exact=True).click()
        page.get_by_label("Colour of seat 1").select_option(label="Green")
        page.get_by_label("Who plays Yellow").select_option("random")
        page.get_by_label("Seed").fill("11")
        page.get_by_role("button", name="Start the game").click()
        page.wait_for_selector(".asking")
        chance = random.Random(1)
        while page.locator(".asking").count():
            answer_at_random(page, chance)
        (path,) = server.room.folder.glob("*.json")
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
        page.get_by_role("button", name="Red gains $10").click()
        expect(page.locator(".marked")).to_contain_text("player gains $starting_money")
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
        click(page, "text=Swap a soldier in Caribbean")
        expect(page.get_by_label("Red: 1 colonist")).to_be_visible()
        expect(seen).to_have_count(0)


def test_a_bid_is_typed_and_a_plugins_question_is_asked(serve, browse, write):
    server = serve(variants=["start-auction"], plugins=[write("drinks.py", ASKING_PLUGIN)])
    visit = server.start(PEOPLE)
    with browse(server, visit.id) as page:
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


def test_a_late_game_for_six_fits_a_laptop_screen_in_german(server, browse):
    visit = server.start(["person"] * 6, ["six-players"])
    server.play_until(visit, lambda game: game.round == 8 and game.stage == "colonist_dock")
    with browse(server, visit.id, "de-DE") as page:
        expect(page.locator(".prompt")).to_contain_text("Wohin segelt")
        assert page.evaluate(OUT_OF_SIGHT) == []
        assert len(set(page.locator(".mat .badge").all_inner_texts())) == 6
        page.get_by_role("button", name="Spiel ▾").click()
        page.get_by_role("button", name="English").click()
        expect(page.locator(".prompt")).to_contain_text("Where does your")
