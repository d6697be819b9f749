"""Asking why at the browser table."""

STEPS = (
    "Given a 2-player game",
    "And it is round 3",
    "And Red has 2 colonists in Peru",
    "When Region Scoring resolves",
)
ANSWER = "Region Scoring passes over Peru: a player needs 3 figures there, and the most is Red's 2."


def test_the_server_answers_for_a_thing_and_a_round(server):
    visit = server.scenario(*STEPS)
    assert ANSWER in [each["words"] for each in visit.get("why", key="regions.peru", round=3).json()["reasons"]]
    assert "übergeht Peru" in visit.get("why", key="regions.peru", language="de").text
    assert visit.get("why", key="regions.peru", round=9).status_code == 404
    assert visit.get("why", key="regions.atlantis").status_code == 404
