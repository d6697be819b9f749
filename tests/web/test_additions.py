"""What the page is told of a designer's own tiles, markers and actions."""

import pytest

from support import PATRONS

TWO = "Given a 2-player game"
FAVOURITES = """
markers:
  favourite: {name: favourite region, of: player, holds: region}
  blight: {name: blight, of: good}
rules:
  favour:
    name: Favour
    when:
      after set_up: |
        set red.favourite to peru
        set cattle.blight to 2
        move goods_offer to goods_supply
"""


def under(server, variant, *steps):
    return server.scenario(TWO, f"And the variant {variant}", *steps)


def test_a_tile_that_acts_for_all_has_its_text_and_its_deck_stays_face_down(server):
    visit = under(server, "events", "And the next event card is Truce")
    (tile,) = visit.store("table", "piles.current_event")["tiles"]
    assert visit.screen["things"][tile["key"]]["text"] == "Warfare is closed."
    deck = visit.store("table", "piles.event_deck")
    assert (deck["count"], deck["tiles"]) == (8, None)
    closed = {(each["target"], each["reason"]) for each in visit.screen["question"]["refused"] if each["closes"]}
    assert closed == {("boxes.warfare", "Warfare is closed during the Truce.")}


def test_only_the_tile_that_is_switched_off_says_so(server):
    visit = under(server, "events", "And the next event card is Strike", "And Red owns Trading Post and Taxation")
    tiles = visit.store("players.red", "piles.buildings")["tiles"]
    assert {tile["key"]: tile["is_off"] for tile in tiles} == {
        "buildings.trading_post": True,
        "buildings.taxation": False,
    }


def test_a_marker_lies_on_one_copy_and_each_option_names_its_copy(server):
    steps = "And Red owns 2 Royal Charters", "And one of Red's Royal Charters is spent"
    visit = under(server, "curious-buildings", *steps)
    fresh, spent = sorted(visit.store("players.red", "piles.buildings")["tiles"], key=lambda tile: len(tile["marks"]))
    assert (fresh["marks"], [mark["key"] for mark in spent["marks"]]) == ([], ["markers.spent"])
    assert [option["copy"] for option in visit.screen["question"]["options"]] == [fresh["copy"]]


def test_a_free_action_that_is_refused_comes_with_its_reason(server):
    visit = under(server, "black-market", "And Red has the goods 2 sugar")
    visit.choose("sell sugar")
    (refusal,) = visit.screen["question"]["refused_actions"]
    assert (refusal["action"], visit.screen["question"]["actions"]) == ("actions.black_market", [])
    assert refusal["reason"] == "A player may sell only once a round, and Red has sold already."


def test_a_secret_hand_is_laid_out_for_its_holder_alone(server):
    visit = server.start(["person", "random"], ["objectives"])
    server.play_until(visit, lambda game: game.stage == "placement")
    own, other = (visit.store(f"players.{colour}", "piles.objectives") for colour in ("red", "blue"))
    assert "VP if you" in visit.screen["things"][own["tiles"][0]["key"]]["text"]
    assert (other["count"], other["tiles"]) == (1, None)


def test_a_marker_may_hold_a_thing_or_lie_on_a_tile_that_is_out_of_sight(serve, write):
    visit = serve(variants=[write("favourites.yaml", FAVOURITES)]).start()
    assert visit.store("players.red", "markers.favourite")["value"] == "regions.peru"
    assert [(each["holder"], each["value"]) for each in visit.screen["scene"]["strays"]] == [("goods.cattle", 2)]


@pytest.mark.parametrize(("limit", "counts"), [("3", [3]), ("[2, 3]", [2, 3])])
def test_the_start_screen_seats_only_as_many_as_the_variant_allows(serve, write, limit, counts):
    assert "for_players: 3" in PATRONS
    server = serve(variants=[write("patrons.yaml", PATRONS.replace("for_players: 3", f"for_players: {limit}"))])
    assert server.client.get("/api/start").json()["rules"]["counts"] == counts
