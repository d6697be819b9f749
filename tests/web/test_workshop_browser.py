"""The workshop's page: its whole loop in Chromium, and the core of it in Firefox."""

import os
import shutil
import socket
import zipfile

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

RICH = "# 🚢 mine\nsettings: {starting_money: 20}\n"
# True if the text area breaks its lines as the coloured layer does, and nothing runs off the side.
FITS = """const area = document.querySelector('.editor:not([hidden]) textarea');
    const [height, layer] = [area.style.height, area.previousSibling.offsetHeight];
    area.style.height = '0';
    const text = area.scrollHeight;
    area.style.height = height;
    return Math.abs(text - layer) < 2 && document.documentElement.scrollWidth <= innerWidth;"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def text_of(page):
    return page.locator("textarea:visible")


def select(page, words):
    select_words = (
        "(area, words) => area.setSelectionRange(...[0, words.length].map((n) => area.value.indexOf(words) + n))"
    )
    text_of(page).focus()
    text_of(page).evaluate(select_words, words)


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value


@pytest.mark.long
def test_a_building_is_written_tested_printed_handed_over_and_played(workshop, browse, desk, tmp_path):
    with browse(workshop, pace="paused", loads=True) as page:
        page.get_by_role("link", name="workshop").click()
        page.get_by_role("button", name="One more building").click()
        page.get_by_label("Name", exact=True).fill("Lighthouse")
        press(page, "Create")

        select(page, "vp  #")
        page.keyboard.press("Shift+End")
        page.keyboard.type("owner.sh")
        expect(page.locator(".is-fault")).to_have_text("sh")
        expect(page.locator(".completions li").first).to_contain_text("ships")
        page.keyboard.press("Tab")
        expect(page.locator(".layer .is-part")).to_have_text("ships")
        expect(page.locator(".findings[aria-busy=false]")).not_to_contain_text("mean")
        select(page, "each_r")
        page.keyboard.press("F1")
        expect(page.locator(".hover:visible")).to_contain_text("each_round")
        page.get_by_label("per round").fill("4")
        expect(page.get_by_alt_text("Each round you gain $4")).to_be_visible()

        press(page, "Test")
        press(page, "Run")
        expect(page.get_by_role("heading", name="0 passed, 2 failed")).to_be_visible()
        expect(page.frame_locator("iframe").get_by_text("In fact:")).to_be_visible()
        assert "numbers: {per_round: 4, vp: 3}" in (desk / "Lighthouse.yaml").read_text()
        text = text_of(page).input_value().replace("$2", "$4")
        text_of(page).fill(text.replace("    When Final", "    Given Red has 3 ships\n    When Final"))
        page.keyboard.press("Control+Enter")
        expect(page.get_by_role("heading", name="2 passed, 0 failed")).to_be_visible()

        press(page, "Print")
        assert downloaded(page, "Download the PDF").path().read_bytes().startswith(b"%PDF")
        press(page, "Hand over")
        downloaded(page, "Download the bundle").save_as(bundle := tmp_path / "given.aoe3")
        assert zipfile.ZipFile(bundle).namelist()[1:] == ["Lighthouse.yaml", "Lighthouse.feature"]
        page.locator("[type=file]").set_input_files(bundle)
        press(page, "Unpack")
        expect(page.get_by_role("heading", name="Lighthouse/Lighthouse.yaml")).to_be_visible()

        select(page, "copies: 1")
        page.keyboard.press("End")
        page.keyboard.press("Shift+Home")
        page.keyboard.insert_text("copies: 2")
        page.get_by_label("Rename or delete Lighthouse/Lighthouse.yaml").click()
        page.get_by_label("Name", exact=True).fill("Beacon")
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="Lighthouse/Beacon.yaml")).to_be_visible()
        assert "\n    copies: 2\n" in (desk / "Lighthouse" / "Beacon.yaml").read_text()
        page.get_by_label("Rename or delete Lighthouse/Beacon.yaml").click()
        press(page, "Delete")
        press(page, "Recipes")
        page.get_by_label("Find a recipe").fill("count figures missionaries")
        page.locator(".rule-row").click()
        press(page, "Save as a new variant")
        expect(page.locator(".file")).to_have_text(["counting", "Lighthouse", "Lighthouse"])
        press(page, "Deleted files…")
        press(page, "Bring back")
        expect(page.get_by_role("heading", name="Lighthouse/Beacon.yaml")).to_be_visible()

        press(page, "Play")
        expect(page.locator(".game .brand span")).to_have_text("Beacon")


@pytest.mark.long
def test_unsaved_text_outlasts_a_reload_and_a_change_made_elsewhere(workshop, browse, desk):
    (desk / "rich.yaml").write_text("# old\n")
    with browse(workshop, "workshop") as page:
        expect(text_of(page)).to_have_value("# old\n")
        (desk / "rich.yaml").write_text(RICH)
        expect(text_of(page)).to_have_value(RICH)
        text_of(page).fill(mine := "{name: 🚢🚢, settings: {starting_money: x}}\n")
        expect(page.locator(".is-fault")).to_have_text("x")
        page.reload()
        expect(text_of(page)).to_have_value(mine)
        (desk / "rich.yaml").write_text("# theirs\n")
        press(page, "Save my text as a copy")
        expect(page.get_by_role("heading", name="rich-2.yaml")).to_be_visible()
    assert [(desk / name).read_text() for name in ("rich.yaml", "rich-2.yaml")] == ["# theirs\n", mine]


def test_a_file_that_cannot_be_saved_holds_up_no_other_and_its_text_is_kept(workshop, browse, desk, monkeypatch):
    names = ("a.yaml", "b.yaml", "b.yml")
    for name in (*names, "<i>.yaml.txt"):
        (desk / name).write_text(RICH)
    # The tests may run as a user who can write to anything.
    monkeypatch.setattr(os, "access", lambda path, *_, **__: not str(path).endswith("b.yaml"))
    with browse(workshop, "workshop", refusals=(409, 422)) as page:
        expect(page.locator(".misnamed")).to_have_text("<i>.yaml.txt ends in .txt")
        for name in names:
            press(page, name.removesuffix(".yaml"))
            page.get_by_label(name, exact=True).fill(f"# my {name}\n")
        (desk / "a.yaml").write_text("# theirs\n")
        press(page, "Save")
        expect(page.get_by_text("b.yaml is write-protected")).to_be_visible()
        assert page.get_by_role("button", name="Drop my text").count() == 2
        page.locator(".notice", has_text="b.yaml could not be saved").get_by_text("as a copy").click()
        expect(page.get_by_role("heading", name="b-2.yaml")).to_be_visible()
    texts = [(desk / name).read_text() for name in (*names, "b-2.yaml")]
    assert texts == ["# theirs\n", RICH, "# my b.yml\n", "# my b.yaml\n"]


def test_text_is_not_lost_to_a_slow_copy_or_a_full_browser(workshop, browse, desk):
    (desk / "a.yaml").write_text(RICH)
    with browse(workshop, "workshop") as page:
        expect(text_of(page)).to_have_value(RICH)
        found = page.evaluate("""async () => {
            const { folder } = await import(new URL("workshop/folder.js", document.querySelector("script[src]").src));
            folder.type("a.yaml", "# one");
            const copying = folder.saveCopy("a.yaml");
            folder.type("a.yaml", "# one more");
            const copied = folder.text(await copying);
            folder.type("large.yaml", "#".repeat(6e6));
            folder.type("small.yaml", "#");
            const warns = folder.isStorageFull;
            folder.discard("large.yaml");
            return [copied, warns, folder.isStorageFull];
        }""")
        assert found == ["# one more", True, False]


def test_without_the_token_the_page_says_which_address_has_it(workshop, browse):
    with browse(workshop, refusals=(401,)) as page:
        expect(page.get_by_role("link", name="workshop")).to_be_visible()
        page.evaluate("localStorage.removeItem('token')")
        page.get_by_role("link", name="workshop").click()
        expect(page.get_by_role("alert")).to_contain_text("the one with “token” in it")


@pytest.mark.long
def test_the_table_leads_to_a_change_and_to_a_scenario_in_german_in_a_narrow_window(workshop, browse, desk):
    with browse(workshop, workshop.start(("person", "person")).id, locale="de-DE") as page:
        page.set_viewport_size({"width": 960, "height": 768})
        page.locator(".building").first.click()
        page.get_by_label("Exemplare").fill("7")
        expect(page.locator(".changes")).to_contain_text("In my-changes.yaml gespeichert")
        assert "copies: 7" in (desk / "my-changes.yaml").read_text()
        press(page, "Das ändern")
        expect(text_of(page)).to_be_focused()
        expect(page.locator(".findings[aria-busy=false]")).to_have_text("Keine Fehler")
        assert page.evaluate(f"() => {{{FITS}}}")
        press(page, "Zurück zum Spiel")
        expect(page.locator(".notice.news .primary")).to_be_visible()
        press(page, "Spiel ▾")
        press(page, "Ein Szenario mit diesem Moment beginnen")
        press(page, "Anlegen")
        press(page, "Ausführen")
        expect(page.get_by_role("heading", name="1 bestanden, 0 fehlgeschlagen")).to_be_visible()


@pytest.mark.long
def test_a_run_is_found_again_and_stopped_and_its_report_knows_its_rules(browse, workshop, desk):
    (desk / "rich.yaml").write_text("settings: {starting_money: 20}\n")
    with browse(workshop, "workshop?tab=judge") as page:
        assert page.input_value("[name='sweep.values']") == "10, 30, 40"
        page.select_option("[name=players]", "2")
        page.select_option("[name=bot]", "random")
        page.fill("[name=games]", "100000")
        page.click("[data-do=ask][value=compare]")
        page.wait_for_selector(".running")

        page.evaluate("sessionStorage.removeItem('report')")  # as in a second window
        page.reload()
        page.wait_for_selector(".running progress[value]:not([value='0'], [value='2'])")
        (desk / "rich.yaml").write_text("settings: {starting_money: 25}\n")
        page.click("text=Stop and report")
        page.frame_locator("iframe").get_by_text("Stopped early").wait_for()
        assert "Changed since: rich.yaml" in page.inner_text(".remarks")

        page.click("text=Rules as they were")
        assert page.inner_text("pre del").strip() == "settings: {starting_money: 20}"

        (desk / "tea.yaml").write_text("settings: {seat_bonus: 0}\n")
        page.click("[data-do=open][value='tea.yaml']")
        page.get_by_role("heading", name="Ask the bots about tea.yaml").wait_for()


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("no `firefox-esr` on the PATH, so the workshop is not tested in Firefox")
    marionette = pytest.importorskip("marionette_driver.marionette")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # Without names to look up, Firefox calls nobody. One process for all pages starts sooner.
    prefs = {"network.dns.disabled": True, "fission.autostart": False, "dom.ipc.processPrelaunch.enabled": False}
    log = str(tmp_path / "firefox.log")
    browser = marionette.Marionette(port=port, bin=program, app="fxdesktop", headless=True, prefs=prefs, gecko_log=log)
    try:
        browser.start_session()
        browser.timeout.implicit = 40
        yield browser
    finally:
        browser.cleanup()


@pytest.mark.long
def test_a_building_is_written_tested_and_played_in_firefox(workshop, firefox, desk):
    from marionette_driver.keys import Keys

    def find(selector):
        return firefox.find_element("css selector", selector)

    def with_text(tag, words):
        return firefox.find_element("xpath", f"//{tag}[contains(., '{words}')]")

    with workshop.listening() as address:
        firefox.navigate(f"{address}?token=the-token#workshop")
        firefox.execute_script("localStorage.pace = 'paused'")
        find(".starter").click()
        find(".reply input").send_keys("Lighthouse" + Keys.ENTER)
        find(".card-picture")
        find("textarea").send_keys(Keys.CONTROL + Keys.END)
        find("textarea").send_keys(f"settings:{Keys.ENTER}starting_mo: 20{Keys.LEFT * 4}n")
        assert find("textarea").get_property("value").split("\n")[-2:] == ["settings:", "  starting_mon: 20"]
        with_text("li[@aria-selected='true']", "starting_money")
        find(".is-fault")
        find("textarea").send_keys(Keys.TAB)
        with_text("span[contains(@class, 'is-')]", "starting_money")
        firefox.refresh()
        assert "starting_money" in find("textarea").get_property("value")
        assert firefox.execute_script(FITS)
        find("[data-do=tab][value=test]").click()
        with_text("button", "Run").click()
        with_text("h3", "2 passed, 0 failed")
        assert "starting_money" in (desk / "Lighthouse.yaml").read_text()
        find("[data-do=tab][value=edit]").click()
        with_text("button", "Play").click()
        assert find(".game .brand span").text == "Lighthouse"
