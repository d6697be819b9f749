"""How the bots adapt to a variant. Each case plays the practice games, so this is the longest benchmark."""

import time
from functools import cache
from statistics import fmean, stdev

import pytest

import aoe3
from aoe3.bots.playing import play
from aoe3.bots.registry import make_bot, prepared
from aoe3.bots.skills import skills_beside
from aoe3.bots.training.takeover import adapted_expert
from aoe3.engine.game import open_choice
from bot_games import played, reds_lead, seated
from support import rules_with

GAMES = 60
SPOILS = "rules: {spoils: {name: Spoils, when: {attacked: attacker gains 5 VP}}}"


@pytest.fixture(params=["expert", "standard"])
def bot(request):
    return request.param


@cache
def adapted(variant, bot):
    rules, start = rules_with(variant), time.process_time()
    skills = prepared(rules, [bot])
    print(f"\n{bot} adapts in {time.process_time() - start:.0f} s", end="; ")
    return rules, skills


def before_and_after(variant, bot, measure):
    """A measure of some games without adapting, and of the same seeds with it."""
    rules, skills = adapted(variant, bot)
    before, after = (
        measure([played(rules, [bot] * 4, seed, each)[0] for seed in range(GAMES)])
        for each in (prepared(rules, [bot], adapts=False), skills)
    )
    print(f"{before:.2f} before, {after:.2f} after", end=" ")
    return before, after


def share_bought(building):
    def measure(games):
        bought = [game.get(f"any(players where {building} in it.buildings)") for game in games]
        unsold = [game.get(f"{building} in (unsold_buildings + building_offer)") for game in games]
        return sum(bought) / sum(map(any, zip(bought, unsold, strict=True)))

    return measure


def new_building(fields):
    return "monument", f"buildings: {{monument: {{name: Monument, age: 1, {fields}}}}}"


GOOD_BUILDINGS = {
    "30 VP": new_building("points: 30"),
    "30 VP when bought": new_building("when: {bought: owner gains 30 VP}"),
    "pays $10 a round": new_building("when: {each_round: owner gains $10}"),
    "Stable with 30 VP": ("stable", "buildings: {stable: {when: {bought: owner gains 30 VP}}}"),
}
BAD_BUILDINGS = {
    "-30 VP": new_building("points: -30"),
    "costs $10 a round": new_building("when: {each_round: owner loses $10}"),
    "costs $3 a round": new_building("when: {each_round: owner loses $3}"),
    "Taxation with -30 VP": ("taxation", "buildings: {taxation: {numbers: {vp: -30}}}"),
    "Monastery gives nothing": ("monastery", "buildings: {monastery: {numbers: {per_round: 0}}}"),
    "Trading Post costs": ("trading_post", "buildings: {trading_post: {when: {each_round: owner loses $per_round}}}"),
}


@pytest.mark.parametrize("case", GOOD_BUILDINGS)
def test_a_good_building_is_bought(bot, case):
    building, variant = GOOD_BUILDINGS[case]
    _, share = before_and_after(variant, bot, share_bought(building))
    print(f"(share bought: {case})")
    assert share >= 0.8


@pytest.mark.parametrize("case", BAD_BUILDINGS)
def test_a_bad_building_is_shunned(bot, case):
    building, variant = BAD_BUILDINGS[case]
    _, share = before_and_after(variant, bot, share_bought(building))
    print(f"(share bought: {case})")
    assert share <= 0.1


def test_a_worthless_navy_is_not_taken_over_a_building_worth_5_vp_more(bot):
    """Late money is worth nothing, so to buy it at all is no mistake."""
    rules, skills = adapted("buildings: {navy: {numbers: {per_ship: 0}}}", bot)
    better = "any(building_offer where points(it, buyer) >= 5 and it in offered)"
    regrets = []
    for seed in range(2 * GAMES):
        game = aoe3.Game(rules, 4, seed)
        bots = seated(game, [bot] * 4, skills)
        while choice := open_choice(game):
            option = bots[choice.player.name()].choose(game.view(choice.player.name()))
            offered = tuple(filter(None, choice.options)) if choice.point.id == "capital_building.building" else ()
            if "navy" in [each.id for each in offered] and game.get(better, buyer=choice.player, offered=offered):
                regrets.append(option == "Navy")
            game.choose(option)
    print(f"Navy is taken in {sum(regrets)} of {len(regrets)} such choices")
    assert len(regrets) >= 30
    assert sum(regrets) <= 0.1 * len(regrets)


@pytest.mark.parametrize(
    ("effect", "helps"), [("gains 5 VP", True), ("gains $10", True), ("loses 5 VP", False), ("loses $5", False)]
)
def test_a_new_box_is_used_only_if_it_helps(bot, effect, helps):
    def share_of_rounds(games):
        rounds = [{move.round for move in game.moves if move.words.endswith("Shrine")} for game in games]
        # Late money is worth nothing, so a box that pays it is judged by the first half of the game.
        judged = set(range(1, 5 if effect == "gains $10" else 9))
        return sum(len(used & judged) for used in rounds) / len(judged) / len(games)

    variant = f"""
        boxes:
          shrine:
            name: Shrine
            spaces: 2
            resolve: |
              for figure in this.figures:
                figure.owner {effect}
    """
    _, share = before_and_after(variant, bot, share_of_rounds)
    print(f"(share of rounds with the box in use: {effect})")
    assert share >= 0.8 if helps else share <= 0.1


def test_a_bot_fights_when_a_variant_makes_it_pay(bot):
    def attacks(games):
        return sum(move.words in ("battle", "war") for game in games for move in game.moves) / len(games)

    before, after = before_and_after(SPOILS, bot, attacks)
    print("(attacks a game, at 5 VP each)")
    assert after >= before + 4


@pytest.mark.parametrize(
    "variant",
    [
        "buildings: {monastery: {when: {bought: owner gains $0}}}",
        "boxes: {capital_building: {when: {before final_scoring: red gains 0 VP}}}",
    ],
)
def test_an_idle_edit_moves_no_weight(variant):
    rules, skills = adapted(variant, "standard")
    assert skills.standard.options == skills_beside(rules).standard.options


def toll(box, effect):
    return f"rules: {{toll: {{name: Toll, when: {{placed: 'if spot == {box}: figure.owner {effect}'}}}}}}"


ALTERED = {
    "5 VP an attack": SPOILS,
    "4 VP a figure in Initiative": toll("initiative", "gains 4 VP"),
    "3 VP a figure in Discovery": toll("discovery", "gains 3 VP"),
    "-6 VP a figure in Trade Goods": toll("trade_goods", "loses 6 VP"),
    "6 VP a figure on the Soldier space": toll("specialists.soldier", "gains 6 VP"),
}


def assert_it_plays_better(rules, skills, case):
    """To use a thing more is not yet to play better, so the adapted bot meets three that have not adapted."""
    unadapted, leads = prepared(rules, ["expert"], adapts=False), []
    for seed in range(2 * GAMES):
        game = aoe3.Game(rules, 4, seed)
        play(game, seated(game, ["expert"] * 4, unadapted) | {"Red": make_bot("expert", rules, seed, skills)})
        leads.append(reds_lead(game))
    error = stdev(leads) / len(leads) ** 0.5
    print(f"{fmean(leads):.1f} VP ahead, standard error {error:.1f} ({case})")
    assert fmean(leads) > 2 * error


@pytest.mark.parametrize("case", ALTERED)
def test_adapting_to_an_altered_box_strengthens_the_expert(case):
    assert_it_plays_better(*adapted(ALTERED[case], "expert"), case)


@pytest.mark.parametrize("seed", [11, 12, 13])
def test_the_expert_finds_a_plan_whatever_its_luck_in_practice(seed):
    """Another kind of processor rounds differently, which has the effect of another seed."""
    rules = rules_with(SPOILS)
    assert_it_plays_better(rules, adapted_expert(rules, skills_beside(rules), seed=seed), f"attacks, seed {seed}")
