"""The steps that move the game on."""

from aoe3.engine.places import Place
from aoe3.engine.things import Thing
from aoe3.engine.wording import whereabouts
from aoe3.scenarios.facts import AT, AUF
from aoe3.scenarios.patterns import Catalogue, itself
from aoe3.scenarios.play import Play

ACTIONS = Catalogue()
DECLINE = "decline"


def placement(kind: Thing, place: Place) -> str:
    return f"a {kind} {whereabouts(place)}"


def option_words(play: Play, typed: str) -> str:
    """An option's words as the engine takes them: a step may also use a singular, or count 0 of a kind."""
    meaning = play.program.vocabulary.meaning(typed)
    if any(name.startswith("?") for _, name in meaning):
        return play.book.name_in(typed) or typed
    some = [f"{count} {name}" for count, name in meaning if count]
    return " and ".join(some) if 0 < len(some) < len(meaning) else typed


@ACTIONS.add(
    "{stage} resolve[s]",
    "{stage} (ausgewertet|abgehandelt) (wird|werden) / {stage} (wird|werden) (ausgewertet|abgehandelt)",
    "Colonist Dock resolves / das Kolonistendock ausgewertet wird",
    when=itself,
)
def _resolves(play: Play, stage: Thing) -> None:
    """Runs one box or phase, in any round, with the rules that attach before and after it, then stops."""
    play.begin(stage, stop=True)


@ACTIONS.add(
    "play continues from {stage}",
    "das Spiel (ab|mit|bei) {stage} weitergeht / das Spiel geht (ab|mit|bei) {stage} weiter",
    "play continues from Income / das Spiel mit dem Einkommen weitergeht",
    when=itself,
)
def _continues(play: Play, stage: Thing) -> None:
    """Runs on from a box or phase, through later rounds, until a choice or the end of the game."""
    play.begin(stage, stop=False)


@ACTIONS.add(
    f"{{player}} places [a] {{kind}} {AT} {{place}}",
    f"{{player}} [einen] {{kind}} {AUF} {{place}} (setzt|einsetzt)"
    f" / {{player}} setzt [einen] {{kind}} {AUF} {{place}} [ein]",
    "Red places a captain in Discovery / Rot einen Kapitän in die Entdeckung setzt",
    when=itself,
)
def _places(play: Play, player: Thing, kind: Thing, place: Place) -> None:
    """Also `on the soldier space of` a box. As the first action it starts the placing, and play continues."""
    play.begin_placing()
    play.answer(player, placement(kind, place))


@ACTIONS.add(
    "{player} chooses {option}",
    "{player} {option} wählt / {player} wählt {option}",
    "Red chooses 2 soldiers and 1 colonist / Rot 2 Soldaten und 1 Kolonisten wählt",
    when=itself,
)
def _chooses(play: Play, player: Thing, option: str) -> None:
    """Answers the open choice. A forced choice may be written out or left out."""
    play.answer(player, option_words(play, option))


@ACTIONS.add("{player} (declines|passes)", "{player} (verzichtet|passt)", "Red declines / Rot verzichtet", when=itself)
def _declines(play: Play, player: Thing) -> None:
    """Takes nothing, where the player may."""
    play.answer(player, DECLINE)


@ACTIONS.add(
    "{player} {verb} {option}",
    "{player} {option} {verb}",
    "Red swaps a missionary in Peru / Rot einen Missionar in Peru tauscht",
    when=itself,
)
def _acts(play: Play, player: Thing, verb: str, option: str) -> None:
    """A free action, by its verb, at a choice that offers it. As the first action it starts the placing."""
    play.begin_placing()
    play.answer(player, f"{verb} {option}")
