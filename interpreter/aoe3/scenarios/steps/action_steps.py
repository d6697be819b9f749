"""Steps that name a free action by its verb alone."""

from aoe3.common.faults import fault
from aoe3.common.translation import LANGUAGES, translate
from aoe3.engine.inspect import FreeAction, OpenChoice, Refusal, Thing, verb_of
from aoe3.scenarios.matching.matcher import StepGroup
from aoe3.scenarios.state.playthrough import Mismatch, Playthrough
from aoe3.scenarios.steps.then_steps import choice_for_action, note_refusal

ACTION_MOVES = StepGroup("when")
ACTION_CHECKS = StepGroup("then")


@ACTION_MOVES.add("{player} {verb}", "{player} {verb}", "Red <plain_verbs> / Rot <plain_verbs>")
def _acts(play: Playthrough, player: Thing, verb: str) -> None:
    """A free action that is done with nothing. As the first action it starts the placing."""
    actions = [action for action in play.inspector.things("actions") if verb_of(action) == verb]
    if all("from" in action.entry.node for action in actions):
        raise fault(None, f"this step does not say what to {verb}", "Name it after the verb.")
    play.begin_placing()
    play.answer(player, verb)


def _refusal(choice: OpenChoice, verb: str, language: str) -> Refusal:
    """The condition that the first way to take the action fails, or else that there is no such way here."""
    for answer, refusal in choice.refused_actions(language):
        if isinstance(answer, FreeAction) and verb_of(answer.action) == verb:
            return refusal
    found = choice.interpret(verb, language)
    return found if isinstance(found, Refusal) else choice.unlisted(language)


def _check(play: Playthrough, player: Thing, verb: str, expected: bool) -> None:
    choice = choice_for_action(play, player)
    if ways := [each for each in choice.free_actions() if verb_of(each.action) == verb]:
        if not expected:
            way = choice.words(ways[0], play.language)
            raise Mismatch(translate(play.language, "the rules allow `{option}`", option=way))
        return
    note_refusal(play, {language: _refusal(choice, verb, language) for language in LANGUAGES})
    if expected:
        raise Mismatch(translate(play.language, "the rules refuse it"))


@ACTION_CHECKS.add("{player} can {verb}", "({player} kann|kann {player}) {verb}", "Red can <verb> / kann Rot <verb>")
def _can(play: Playthrough, player: Thing, verb: str) -> None:
    """A free action, in any way, at the player's next choice."""
    _check(play, player, verb, True)


@ACTION_CHECKS.add(
    "{player} (cannot|can not|can't) {verb}",
    "({player} kann|kann {player}) nicht {verb}",
    "Red cannot <verb> / kann Rot nicht <verb>",
)
def _cannot(play: Playthrough, player: Thing, verb: str) -> None:
    """In no way at all. It too fails if the player is not asked."""
    _check(play, player, verb, False)
