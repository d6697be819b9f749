"""What the expert learns on top of its network: a variant, a style, a rival. The benchmarks show how well."""

from dataclasses import replace
from itertools import islice

import pytest

import aoe3
from aoe3.bots.changes import digests
from aoe3.bots.playing import play
from aoe3.bots.registry import make_bot, prepared, style_names
from aoe3.bots.skills import skills_beside
from aoe3.bots.styles import check_styles, styles_of, under_taste
from aoe3.bots.teaching import taught
from aoe3.bots.training import adapting, leanings, takeover, tuning
from aoe3.bots.training.drills import Drill, run_drill
from aoe3.bots.training.regrets import Pair, corrections
from aoe3.bots.weights import Weights
from support import BRIEF_GAME, RELEASED_RULES, no_games, rules_with

MORE_FIGURES = "settings: {starting_colonists: 6}"
HAWK = """
    styles:
      hawk:
        when:
          placed: |
            if spot == warfare:
              figure.owner gains 30 VP
"""


@pytest.fixture(autouse=True)
def _few_games(monkeypatch):
    monkeypatch.setattr(adapting, "_TRIAL_GAMES", 32)
    for module in (adapting, tuning):
        monkeypatch.setattr(module, "ADAPTING_GAMES", 48)


def played(rules, name, skills, seed):
    game = aoe3.Game(rules, 2, seed)
    play(game, {"Red": make_bot(name, rules, seed, skills), "Blue": make_bot("expert", rules, seed + 9, skills)})
    return game


def figures_in_warfare(game):
    return [sum(move.player == player and "Warfare" in move.words for move in game.moves) for player in game.players]


@pytest.mark.long
def test_a_style_learns_under_its_taste_and_plays_by_the_true_rules():
    rules = rules_with(BRIEF_GAME, MORE_FIGURES, HAWK)
    skills = prepared(rules, ["hawk"], adapts=False)
    games = [played(rules, "hawk", skills, seed) for seed in range(4)]
    hawk, expert = map(sum, zip(*map(figures_in_warfare, games), strict=True))
    assert hawk >= expert + 8
    assert max(game.scores["Red"] for game in games) < 30
    assert prepared(rules, ["hawk"], adapts=False, run=no_games) == skills


@pytest.mark.long
def test_a_new_bot_learns_what_pays_against_any_rival():
    rules = under_taste(rules_with(BRIEF_GAME, HAWK), "hawk")
    skills = taught(rules, skills_beside(rules), "mine", 128, table=["mine", "standard"])
    # Nothing else in so short a game is worth 30 VP, so both of its figures belong in Warfare.
    assert [figures_in_warfare(played(rules, "mine", skills, seed))[0] for seed in range(4)] == [2] * 4


def test_adapting_is_announced_learns_only_what_is_new_and_can_be_skipped():
    shrine = """
        boxes:
          shrine:
            name: Shrine
            spaces: 4
            resolve: |
              for figure in this.figures:
                figure.owner gains 30 VP
    """
    rules, told = rules_with(BRIEF_GAME, shrine), []
    skipped = aoe3.simulate(rules, games=1, players=2, jobs=1, adapt=False, warn=told.append)
    assert (told, any("have not adapted" in warning for warning in skipped.warnings)) == ([], True)
    aoe3.simulate(rules, games=1, players=2, jobs=1, warn=told.append)
    assert any(sentence.endswith(" first, in up to 48 practice games.") for sentence in told)
    skills = prepared(rules, ["expert"], run=no_games)
    assert all("boxes.shrine" in key.split() for key in skills.leanings["expert"].options)
    assert played(rules, "expert", skills, 1).scores["Red"] >= 30


def test_the_expert_gives_up_a_favourite_that_its_own_games_show_to_be_a_loss(monkeypatch):
    monkeypatch.setattr(takeover, "adapted_weights", lambda rules, start, **_: start)
    monkeypatch.setattr(takeover, "REVIEW_GAMES", 16)
    rules = rules_with(BRIEF_GAME, "buildings: {monastery: {points: -30}}")
    skills = skills_beside(rules)
    fond = {
        "phases.placement spot boxes.capital_building": {"always": 50},
        "boxes.capital_building building buildings.monastery": {"always": 20},
    }
    footing = replace(skills.footing, options=skills.footing.options | fond)
    start = replace(skills, standard=footing, footing=footing)
    before, after = (prepared(rules, ["expert"], start, adapts=adapts) for adapts in (False, True))

    def bought(skills):
        games = [played(rules, "expert", skills, seed) for seed in range(4)]
        return sum(move.words == "Monastery" for game in games for move in game.moves)

    assert (bought(before), bought(after)) == (4, 0)


WARFARE, SHRINE = "phases.placement spot boxes.warfare", "phases.placement spot boxes.shrine"


def standard_learns(monkeypatch, weights):
    def adapted(rules, start, **_):
        rows = {key: start.options.get(key, {}) | {"always": weight} for key, weight in weights.items()}
        return replace(start, fitted_to=digests(rules), options=start.options | rows)

    monkeypatch.setattr(takeover, "adapted_weights", adapted)


@pytest.mark.long
@pytest.mark.parametrize(("effect", "opinion", "figures"), [("loses", 15, 0), ("gains", -15, 16)])
def test_the_expert_judges_an_altered_box_for_itself(monkeypatch, effect, opinion, figures):
    """In each of four games, two players have two figures, and Warfare has four spaces."""
    standard_learns(monkeypatch, {WARFARE: opinion})
    pay = f"for figure in this.figures: figure.owner {effect} 30 VP"
    rules = rules_with(BRIEF_GAME, f"boxes: {{warfare: {{resolve: '{pay}'}}}}")

    def figures_placed(games):
        monkeypatch.setattr(takeover, "REHEARSAL_GAMES", games)
        skills = prepared(rules, ["expert"])
        assert all("boxes.warfare" in key.split() for key in skills.leanings["expert"].options)
        return sum(sum(figures_in_warfare(played(rules, "expert", skills, seed))) for seed in range(4))

    assert figures_placed(0) == 0
    assert figures_placed(96) == figures


def warfare_drill(daring):
    """For each placement with Warfare on offer: its score and its chance, and those of the other options."""
    rules = rules_with(BRIEF_GAME)
    skills, free = leanings.expert_alone(skills_beside(rules)), {"boxes.warfare"}
    found = run_drill(Drill(rules, skills, "expert", "test", range(1), foresight=1, daring=daring, free=free))
    options = zip(found.lengths, found.scores, found.chances, strict=True)
    choices = [sorted(islice(options, width), reverse=True) for width in found.widths]
    assert len(choices) == 2 * 2
    return [(warfare[1:], [each[1:] for each in others]) for warfare, *others in choices]


def test_a_rehearsal_counts_what_the_network_knows_already():
    """With no leaning and no soldier, only the network can rate Warfare below the best spot."""
    for (score, _), others in warfare_drill(daring=0):
        assert score < max(others)[0] - 1


def test_a_rehearsal_dares_only_what_it_can_learn_about():
    """A quarter of the placements are daring. Warfare gets them all, though there are a dozen spots."""
    for (_, chance), _ in warfare_drill(daring=1):
        assert chance >= 1 / 4


def things_rehearsed(monkeypatch, learnt, *variants):
    """The spots for which the expert comes to have a leaning of their own."""
    standard_learns(monkeypatch, {f"phases.placement spot boxes.{box}": 2 for box in learnt})
    monkeypatch.setattr(takeover, "REHEARSAL_GAMES", 32)
    keys = map(str.split, prepared(rules_with(BRIEF_GAME, *variants), ["expert"]).leanings["expert"].options)
    return {key[2].rpartition(".")[2] for key in keys if len(key) == 3 and key[0] == "phases.placement"}


def test_a_rehearsal_of_warfare_includes_the_space_that_gives_a_soldier(monkeypatch):
    pay = "rules: {spoils: {name: Spoils, when: {attacked: attacker gains 5 VP}}}"
    assert things_rehearsed(monkeypatch, ["warfare"], pay) == {"warfare", "soldier"}


def test_a_trigger_on_placing_is_rehearsed_beside_an_altered_box(monkeypatch):
    pay = "rules: {last: {name: Last, when: {placed: 'if not spot.has_room: figure.owner gains 20 VP'}}}"
    edit = "boxes: {initiative: {numbers: {per_space: 2}}}"
    assert things_rehearsed(monkeypatch, ["initiative", "warfare"], pay, edit) >= {"initiative", "captain", "merchant"}


def test_the_rehearsal_of_one_box_spares_the_leanings_for_another(monkeypatch):
    standard_learns(monkeypatch, {"phases.placement spot boxes.initiative": 2})
    monkeypatch.setattr(takeover, "REHEARSAL_GAMES", 0)
    rules, learnt = rules_with(BRIEF_GAME), {WARFARE: {"always": 7}}
    toll = "rules: {toll: {name: Toll, when: {placed: 'if spot == initiative: figure.owner gains 4 VP'}}}"
    base = skills_beside(rules).with_leanings("expert", Weights(digests(rules), learnt))
    base = replace(base, standard=replace(base.standard, fitted_to=digests(rules)))
    assert prepared(rules_with(BRIEF_GAME, toll), ["expert"], base).leanings["expert"].options == learnt


def test_a_box_that_asks_for_a_placement_is_rehearsed_alone(monkeypatch):
    variant = """
        boxes:
          initiative:
            resolve: |
              for figure in this.figures:
                figure.owner gains 30 VP
                figure.owner may place extra on spot
    """
    assert things_rehearsed(monkeypatch, ["initiative"], variant) == {"initiative"}


def test_a_rehearsal_also_relearns_the_figures_that_the_box_names(monkeypatch):
    standard_learns(monkeypatch, {WARFARE: 2})
    monkeypatch.setattr(takeover, "REHEARSAL_GAMES", 32)
    pay = "for player in players: player gains 9 * count(colonists of player in regions) VP"
    skills = prepared(rules_with(BRIEF_GAME, f"boxes: {{warfare: {{resolve: '{pay}'}}}}"), ["expert"])
    others = [key for key in skills.leanings["expert"].options if "boxes.warfare" not in key.split()]
    assert others
    assert all("figures.colonist" in key.split() for key in others)


def shrine(vp):
    return f"boxes: {{shrine: {{name: Shrine, spaces: 2, resolve: 'for each in this.figures: red gains {vp} VP'}}}}"


def test_a_change_that_was_not_misjudged_leaves_the_leanings_as_they_were(monkeypatch):
    standard_learns(monkeypatch, {SHRINE: 4})
    base = prepared(rules_with(BRIEF_GAME, shrine("4")), ["standard", "expert"], run=no_games)
    variant = prepared(rules_with(BRIEF_GAME, shrine("2 + 2")), ["standard", "expert"], base, run=no_games)
    assert variant.leanings["expert"].options == base.leanings["expert"].options == {SHRINE: {"always": 9.6}}


def test_nothing_is_taken_over_twice_if_standard_has_adapted_before_the_expert(monkeypatch):
    standard_learns(monkeypatch, {SHRINE: 4})
    base, variant = prepared(rules_with(BRIEF_GAME, shrine("4")), ["expert"]), rules_with(BRIEF_GAME, shrine("2 + 2"))
    monkeypatch.setattr(takeover, "REHEARSAL_GAMES", 0)
    ahead = replace(base, standard=replace(base.standard, fitted_to=digests(variant)))
    assert prepared(variant, ["expert"], ahead).leanings["expert"].options == {SHRINE: {"always": 9.6}}


def test_a_rehearsal_starts_from_what_standard_now_holds_and_spares_the_other_leanings(monkeypatch):
    faint = {"boxes.trade_goods good goods.sugar": {"always": 0.05}}
    standard_learns(monkeypatch, {SHRINE: 4})
    base = prepared(rules_with(BRIEF_GAME, shrine("4")), ["expert"])
    own = base.leanings["expert"]
    base = base.with_leanings("expert", replace(own, options=own.options | faint))
    standard_learns(monkeypatch, {SHRINE: 1})
    monkeypatch.setattr(takeover, "REHEARSAL_GAMES", 0)
    variant = prepared(rules_with(BRIEF_GAME, shrine("1")), ["expert"], base)
    assert variant.leanings["expert"].options == {SHRINE: {"always": 2.4}} | faint


def test_a_tile_that_is_made_good_again_loses_the_penalty_of_its_review(monkeypatch):
    standard_learns(monkeypatch, {})
    penalty = {"boxes.capital_building building buildings.monastery": {"always": -12}}
    ruined = rules_with(BRIEF_GAME, "buildings: {monastery: {points: -30}}")
    skills = skills_beside(ruined).with_leanings("expert", Weights(digests(ruined), penalty))
    skills = replace(skills, standard=replace(skills.standard, fitted_to=digests(ruined)))
    monkeypatch.setattr(takeover, "REVIEW_GAMES", 0)
    assert prepared(rules_with(BRIEF_GAME), ["expert"], skills).leanings["expert"].options == {}


def test_learning_a_new_box_is_no_reason_to_rehearse_the_placement(monkeypatch):
    standard_learns(monkeypatch, {SHRINE: 4})
    idle = "rules: {idle: {name: Idle, when: {placed: figure.owner gains 0 VP}}}"
    skills = prepared(rules_with(BRIEF_GAME, shrine("4"), idle), ["expert"], run=no_games)
    assert list(skills.leanings["expert"].options) == [SHRINE]


def test_it_reviews_tiles_of_any_kind_that_can_be_chosen_and_again_if_their_choice_changes(monkeypatch):
    patrons = """
        tile_kinds: {patron: {name: Patron, tiles: {duke: {name: Duke}, earl: {name: Earl}, monk: {name: Monk}}}}
        rules: {court: {name: Court, when: {after set_up: "red chooses friend from [duke, earl]"}}}
    """
    reviewed = []

    def note(rules, skills, tiles, trainer):
        reviewed.append(tiles)
        return skills.leanings["expert"]

    monkeypatch.setattr(takeover, "_reviewed", note)
    skills = prepared(rules_with(BRIEF_GAME, patrons), ["expert"])
    prepared(rules_with(BRIEF_GAME, patrons.replace("red", "blue")), ["expert"], skills)
    assert reviewed == [["tile_kinds.patron.tiles.duke", "tile_kinds.patron.tiles.earl"]] * 2


def test_only_a_clear_loss_is_corrected():
    def pairs(key, *gains):
        return [Pair(key, 2, gain) for gain in gains]

    found = corrections(
        pairs("loses", -3, -5) * 4 + pairs("gains", 3, 5) * 4 + pairs("unclear", -12, 10) * 4 + pairs("rare", -9, -9)
    )
    # From 2 above the next best option, to 4 VP at 0.4 VP a unit below it.
    assert found == {"loses": pytest.approx(-12)}


@pytest.mark.parametrize("style", style_names(aoe3.load_rules()))
def test_a_shipped_taste_fits_the_base_game(style):
    assert under_taste(aoe3.load_rules(), style).fingerprint != aoe3.load_rules().fingerprint


def test_a_released_folder_has_the_shipped_tastes():
    game = aoe3.Game(under_taste(aoe3.load_rules(RELEASED_RULES), "colonizer"), 2, 1)
    game.choose("a colonist in Colonist Dock")
    play(game, {player: make_bot("random", game.rules, 1) for player in game.players})
    assert any(line.what == "vp" and "colonizer" in line.rule for line in game.ledger)


def test_a_variant_can_remove_a_style_or_what_it_likes():
    rules = rules_with("remove: [styles.trader, boxes.warfare, procedures.start_war]", "remove: [metrics.wars]")
    assert check_styles(rules) == []
    assert ("trader" in style_names(rules), "warlord" in style_names(rules)) == (False, True)


@pytest.mark.parametrize(
    ("style", "message"),
    [
        ("hawk: {when: {atacked: attacker gains 3 VP}}", r"1\.yaml:1:24: .*`atacked`[\s\S]*Did you mean `attacked`"),
        ("hawk: {when: {attacked: ataker gains 3 VP}}", r"1\.yaml:1:34: .*`ataker`"),
        ("hawk: {text: Fights.}", r"1\.yaml:1:10: the style `hawk` has no taste"),
        ("expert: {when: {attacked: attacker gains 3 VP}}", "cannot be called `expert`"),
    ],
)
def test_a_mistake_in_a_style_names_its_place(style, message):
    rules = rules_with(f"styles: {{{style}}}")
    with pytest.raises(aoe3.RulesError, match=message):
        raise aoe3.RulesError(*check_styles(rules))
    with pytest.raises(aoe3.RulesError, match=message):
        prepared(rules, [style.partition(":")[0]], run=no_games)


def test_a_taste_that_fails_in_practice_is_a_fault_but_a_true_rule_is_left_to_the_true_games(monkeypatch):
    monkeypatch.setattr(leanings, "STYLE_GAMES", 2)
    debt = "rules: {debt: {name: Debt, when: {after set_up: red pays $1000}}}"
    costly = HAWK.replace("==", "!=").replace("gains 30 VP", "pays $1000")
    with pytest.raises(aoe3.RulesError, match=r"2\.yaml:6:.*must pay"):
        prepared(rules_with(BRIEF_GAME, costly), ["hawk"], adapts=False)
    assert prepared(rules_with(HAWK + f"    {debt}"), ["hawk"], adapts=False).leanings["hawk"].options == {}


def test_the_depth_of_a_line_is_part_of_a_taste():
    inside, after = (rules_with(HAWK + " " * depth + "red gains 1 VP") for depth in (14, 12))
    assert styles_of(inside)["hawk"] != styles_of(after)["hawk"]
