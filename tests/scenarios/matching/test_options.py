"""A "can" or "cannot" is judged only for words that could answer the open choice."""

import pytest

PLACING = "When Red places a colonist in Discovery\nAnd Blue places a colonist in Discovery\n"
PLACING += "And Yellow places a colonist in Discovery"
CHOICES = {
    "placing": f"Given Red has 1 soldier in Peru\n{PLACING}",
    "party": "Given Red has 2 colonists in Discovery\nWhen Discovery resolves",
    "bid": "Given the variant start-auction\nAnd a 3-player game before set-up\nWhen play continues from Set-up",
    "space": "Given Red owns University\nAnd Capital Building holds Blue colonist, Red colonist\n"
    "When Capital Building resolves",
    "attack": "Given Red has $9\nAnd Red has 1 soldier in Peru\nAnd Blue has 1 colonist in Peru\n"
    "And Warfare holds Red colonist\nWhen Warfare resolves",
}
CHOICES["enemy"] = f"{CHOICES['attack']}\nAnd Red chooses battle\nAnd Red chooses Peru"
CHOICES["victim"] = f"Given Blue owns Militia\n{CHOICES['enemy']}\nAnd Red chooses Blue"
NEVER, OTHERWISE, SIGN = "could never be", "is on offer, in other words", "has no meaning in an option"


@pytest.mark.parametrize(
    ("choice", "step"),
    [
        ("placing", "Red cannot place a captain in Warfare"),
        ("placing", "Red cannot swap a soldier in Canada"),
        ("party", "Red cannot choose 3 colonists"),
        ("party", "Red cannot choose 1 soldier and 1 colonist"),
        ("party", "Red cannot swap a soldier in Peru"),
        ("bid", "Red cannot choose $99"),
        ("bid", "Red cannot choose 99 money"),
        ("bid", "Red cannot choose -$3"),
        ("bid", "kann Rot –3$ nicht wählen"),
        ("bid", "Red can choose 3$"),
        ("space", "Red cannot choose space 1"),
        ("space", "Red cannot choose space 1 of Capital Building"),
        ("attack", "Red cannot choose war"),
        ("enemy", "Red cannot choose Yellow"),
        ("victim", "Red cannot choose Militia"),
    ],
)
def test_a_ruling_on_such_a_thing_as_is_asked_for(steps, choice, step):
    assert steps(f"{CHOICES[choice]}\nThen {step}") == ""


@pytest.mark.parametrize(
    ("choice", "step", "told"),
    [
        ("placing", "Red cannot choose Monastery", NEVER),
        ("placing", "Red cannot choose Discovery", NEVER),
        ("placing", "Red cannot place a colonist in Peru", NEVER),
        ("placing", "Red cannot place a colonist in Specialists", "on a named space"),
        ("placing", "Red cannot place a colonist on space 2 of Warfare", "not the next free space"),
        ("placing", "Red cannot swap Monastery", NEVER),
        ("placing", "Red cannot swap a soldier", OTHERWISE),
        ("party", "Red cannot choose Peru", NEVER),
        ("party", "Red cannot choose 2", NEVER),
        ("party", "Red cannot choose -2 colonists", NEVER),
        ("party", "Red cannot choose 2 Red colonists", OTHERWISE),
        ("party", "Red cannot choose a colonist and a colonist", OTHERWISE),
        ("party", "Red can choose >2 colonists", SIGN),
        ("party", "Red can choose 2+ colonists", SIGN),
        ("party", "Red can choose 0 soldiers and <2 colonists", SIGN),
        ("party", "Red can choose 2 colonists and 0 Peru", OTHERWISE),
        ("bid", "Red can choose -$3", "this is not so"),
        ("bid", "Red can choose €3", SIGN),
        ("bid", "Red can choose space 3", NEVER),
        ("bid", "Red cannot choose 3 money", OTHERWISE),
        ("bid", "Red cannot choose 99 VP", NEVER),
        ("space", "Red can choose $2", NEVER),
        ("space", "Red cannot choose space 2 of Capital Building", OTHERWISE),
        ("space", "kann Rot das Kloster nicht wählen", "Use the University"),
        ("attack", "Red cannot choose Blue", NEVER),
        ("attack", "Red cannot choose Turn Order", NEVER),
        ("attack", "Red cannot choose 2 battles", NEVER),
        ("attack", 'Red cannot choose war\nAnd the reason is not "costs"', "what the reason is not"),
        ("attack", 'Red cannot choose war\nAnd the reason is "$"', "says nothing"),
        ("enemy", "Red cannot choose Green", "not in this game"),
        ("victim", "Red cannot choose Monastery", NEVER),
        ("victim", "Red cannot swap Militia", NEVER),
    ],
)
def test_anything_else_is_a_fault(steps, choice, step, told):
    assert told in steps(f"{CHOICES[choice]}\nThen {step}")
