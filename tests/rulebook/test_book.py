from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

import aoe3
from aoe3.engine.inspect import inspect
from aoe3.rulebook.chapters import compose
from aoe3.rulebook.markdown import as_markdown
from aoe3.rulebook.printable import as_html
from aoe3.rulebook.prose import details_of
from support import PLUGINS, VARIANTS, rules_with

FORMATS = {
    "html": as_html,
    "markdown": lambda book: MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(as_markdown(book)),
}


class Page(HTMLParser):
    """What a reader sees: the text of each chapter, and the tags."""

    def __init__(self, rules, language="en", form="html"):
        super().__init__()
        self.tags, self.links, self._parts = [], [], [[]]
        self.feed(FORMATS[form](compose(rules, language)))
        self.chapters = {part[0]: " ".join("".join(part).split()) for part in self._parts[1:]}
        self.text = " ".join(self.chapters.values())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]
        if tag == "h2":
            self._parts.append([])

    def handle_data(self, data):
        self._parts[-1].append(data)


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("language", ["en", "de"])
def test_every_sentence_of_the_rules_is_in_the_book(language, form):
    rules = aoe3.load_rules(
        variants=[name for name in VARIANTS if name not in ("tournament", "even-start")], plugins=PLUGINS
    )
    inspector, page = inspect(rules), Page(rules, language, form)
    body = " ".join(list(page.chapters.values())[1:])
    for entry in inspector.source.entries:
        if entry.section != "metrics" and not entry.node.mapping("display").flag("hidden"):
            for text in (
                inspector.text(entry, language),
                *(each.text for each in details_of(inspector, entry, language)),
            ):
                assert text in body, entry.key


def test_the_assumptions_are_all_listed_and_nothing_else_is():
    variant = """
        buildings:
          mill: {name: Mill, age: 1, text: It grinds., source: assumption}
          navy: {details: {wrecks: {text: Wrecks count., source: assumption}}}
        """
    listed = Page(rules_with(variant)).chapters["Assumptions"]
    for text in ("It grinds.", "Wrecks count.", "1.yaml:3", "Prosperity counts itself.", "It starts with fur"):
        assert text in listed
    assert "The numbered spaces sail first" not in listed


def test_a_changed_number_changes_the_card_and_is_listed_as_a_change():
    page = Page(aoe3.load_rules(settings=["buildings.navy.numbers.per_ship=3"]))
    assert "3 VP for each of your ships." in page.chapters["Buildings"]
    assert "4 VP for each of your ships." not in page.chapters["Buildings"]
    assert "4 VP for each of your ships.3 VP for each of your ships." in page.chapters["What is different"]
    assert "What is different" not in Page(aoe3.load_rules()).chapters


@pytest.mark.parametrize("form", FORMATS)
def test_new_content_appears_even_without_a_text(form):
    variant = """
        description: Wood and a monument.
        resources:
          wood: {name: wood}
        boxes:
          forest: {name: Forest, spaces: count(players) + 1, before: initiative, resolve: first(players) gains 2 wood}
        buildings:
          monument: {name: Monument, age: 1, copies: 2, points: 6}
        remove: [buildings.factory]
        """
    chapters = Page(rules_with(variant), form=form).chapters
    assert "Forest, Initiative" in chapters["Sequence of play"]
    assert "2 / 3 / 4 / 5 players: 3 / 4 / 5 / 6" in chapters["Event boxes"]
    assert "first(players) gains 2 wood" in chapters["Event boxes"]
    assert "It is worth 6 VP." in chapters["Buildings"]
    assert "Factory" not in chapters["Buildings"]
    for words in ("Wood and a monument.", "Removed", "Factory"):
        assert words in chapters["What is different"]


@pytest.mark.parametrize(("language", "sentence"), [("en", "It is worth $6."), ("de", "Am Ende erhältst du $6.")])
def test_points_are_given_in_the_resource_that_the_rules_pay_for_them(language, sentence):
    variant = """
        buildings:
          monument: {name: Monument, age: 1, points: 6}
        procedures:
          score_buildings:
            do: |
              for building in player.buildings:
                player gains points(building, player) money for building
        """
    assert sentence in Page(rules_with(variant), language).text


def test_a_setting_is_listed_as_a_change_unless_a_text_tells_it():
    listed = Page(aoe3.load_rules(settings=["settings.starting_money=20", "settings.fewest_players=3"])).chapters
    assert "starts with $20" in listed["What is different"]
    assert "Starting money" not in listed["What is different"]
    assert "Fewest players23" in listed["What is different"]


def test_a_plugin_is_named_with_what_it_says_of_itself(tmp_path):
    path = tmp_path / "quiet.py"
    path.write_text('"""Nothing is ever vetoed."""\nimport aoe3\n@aoe3.hookimpl\ndef aoe3_veto(): pass\n')
    assert "Nothing is ever vetoed." in Page(aoe3.load_rules(plugins=[path])).chapters["What is different"]


@pytest.mark.long
@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    "text",
    ["<script>alert(1)</script> &amp;", "*a* __b__ `c` ~~d~~ e|f \\", "![x](y) [z](w)", "1. one", "- two", "# three #"],
)
def test_users_text_stays_text(text, form):
    def page(words):
        variant = f"""
            name: '{words}'
            description: '{words}'
            boxes:
              odd: {{name: '{words}', text: '{words}', source: assumption}}
            buildings:
              odd: {{name: '{words}', age: 1, when: {{bought: 'do nothing # ``` {words}'}}}}
            """
        return Page(rules_with(variant), form=form)

    odd, plain = page(text), page("Zzz")
    assert sorted(odd.tags) == sorted(plain.tags)
    assert odd.text.count(text) == plain.text.count("Zzz") > 5


def test_the_page_needs_no_other_file():
    page = Page(aoe3.load_rules(), "de")
    assert page.links == [link for link in page.links if link.startswith("#")] != []
    assert not {"script", "link", "img"} & set(page.tags)
    assert "Ereignisfelder" in page.chapters


@pytest.mark.parametrize("section", ["markers: {scratch: {%s}}", "piles: {scratch: {holds: goods, %s}}"])
def test_a_hidden_marker_or_pile_is_in_no_chapter(section):
    entry = "name: Scratch, text: A note., source: assumption, display: {hidden: %s}"
    hidden, shown = (Page(rules_with(section % entry % flag)).text for flag in ("yes", "no"))
    assert ("Scratch" in hidden, "A note." in hidden, shown.count("A note.")) == (False, False, 3)


def test_an_entry_that_has_only_numbers_lists_them_as_facts():
    page = Page(rules_with("ages: {age_4: {name: Age IV, number: 4, numbers: {rounds: 2, price: 26}}}"))
    book = " ".join(page.chapters.values())
    assert "price: 26" in book
    assert "numbers price" not in book
