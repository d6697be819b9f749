"""The steps that move the game on."""

from aoe3.common.faults import fault
from aoe3.engine.game import position_of
from aoe3.engine.inspect import NumberedSpace, OpenChoice, Place, Position, Thing, verb_of, whereabouts
from aoe3.ruleset.entries import THING_SECTIONS
from aoe3.scenarios.matching.matcher import StepGroup
from aoe3.scenarios.matching.step_words import signs_in
from aoe3.scenarios.state.playthrough import Playthrough
from aoe3.scenarios.steps.fact_steps import AT, AUF

WHEN_STEPS = StepGroup("when")
DECLINE = "decline"


def placement(position: Position, kind: Thing, place: Place) -> str:
    """The words of the option. Nobody picks a numbered space, so a step may name only the one that comes next."""
    if isinstance(place, NumberedSpace):
        if place is not next(filter(position.has_room, position.numbered_spaces(place.box)), None):
            raise fault(None, f"{place} is not the next free space of {place.box}", f"Write `in {place.box}`.")
        place = place.box
    return f"a {kind} {whereabouts(place)}"


def option_words(play: Playthrough, typed: str) -> str:
    """An option's words as the engine takes them: a step may also use a singular, or count 0 of a kind."""
    meaning = play.inspector.vocabulary.meaning(typed)
    if any(name.startswith("?") for _, name in meaning):
        return str(play.lexicon.section("component", *THING_SECTIONS).get(typed) or typed)
    kinds = play.lexicon.section("figure", "figures")
    some = [f"{count} {name}" for count, name in meaning if count or not kinds.get(name)]
    return " and ".join(some) if 0 < len(some) < len(meaning) and not signs_in(typed) else typed


@WHEN_STEPS.add(
    "{stage} resolve[s]",
    "{stage} (ausgewertet|abgehandelt) (wird|werden) / {stage} (wird|werden) (ausgewertet|abgehandelt)",
    "Colonist Dock resolves / das Kolonistendock ausgewertet wird",
)
def _resolves(play: Playthrough, stage: Thing) -> None:
    """Runs one box or phase, in any round, with the rules that attach before and after it, then stops."""
    play.begin(stage, stop=True)


@WHEN_STEPS.add(
    "play continues from {stage}",
    "das Spiel (ab|mit|bei) {stage} weitergeht / das Spiel geht (ab|mit|bei) {stage} weiter",
    "play continues from Income / das Spiel mit dem Einkommen weitergeht",
)
def _continues(play: Playthrough, stage: Thing) -> None:
    """Runs on from a box or phase, through later rounds, until a choice or the end of the game."""
    play.begin(stage, stop=False)


@WHEN_STEPS.add(
    f"{{player}} places [a] {{kind}} {AT} {{place}}",
    f"{{player}} [einen] {{kind}} {AUF} {{place}} (setzt|einsetzt)"
    f" / {{player}} setzt [einen] {{kind}} {AUF} {{place}} [ein]",
    "Red places a captain in Discovery / Rot einen Kapitän in die Entdeckung setzt",
)
def _places(play: Playthrough, player: Thing, kind: Thing, place: Place) -> None:
    """Also `on the soldier space of` a box. As the first action it starts the placing, and play continues."""
    play.begin_placing()
    play.pass_forced(lambda choice: choice.player is player)
    play.answer(player, placement(position_of(play.game), kind, place))


@WHEN_STEPS.add(
    "{player} chooses {option}",
    "{player} {option} wählt / {player} wählt {option}",
    "Red chooses 2 soldiers and 1 colonist / Rot 2 Soldaten und 1 Kolonisten wählt",
)
def _chooses(play: Playthrough, player: Thing, option: str) -> None:
    """Answers the open choice. A forced choice may be written out or left out."""
    play.answer(player, option_words(play, option))


@WHEN_STEPS.add("{player} declines", "{player} verzichtet", "Red declines / Rot verzichtet")
def _declines(play: Playthrough, player: Thing) -> None:
    """Takes nothing, where the player may."""
    play.answer(player, DECLINE)


@WHEN_STEPS.add("{player} passes", "{player} passt", "Red passes / Rot passt")
def _passes(play: Playthrough, player: Thing) -> None:
    """Declines, or else takes a free action with that verb. As the first action it starts the placing."""
    if not play.pass_forced(lambda choice: choice.player is player):
        play.begin_placing()
    choice = play.pass_forced(
        lambda choice: choice.player is player and (None in choice.options or _has_action_to_pass(choice))
    )
    play.answer(player, "pass" if choice and _has_action_to_pass(choice) else DECLINE)


def _has_action_to_pass(choice: OpenChoice) -> bool:
    return None not in choice.options and any(verb_of(each.action) == "pass" for each in choice.free_actions())


@WHEN_STEPS.add(
    "{player} {verb} {option}",
    "{player} {option} {verb}",
    "Red swaps a missionary in Peru / Rot einen Missionar in Peru tauscht",
)
def _acts(play: Playthrough, player: Thing, verb: str, option: str) -> None:
    """A free action, by its verb, at a choice that offers it. As the first action it starts the placing."""
    play.begin_placing()
    play.answer(player, f"{verb} {option}")
