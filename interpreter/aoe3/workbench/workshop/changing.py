"""Where a change goes that begins at a rule, on the board or in the list of rules."""

from aoe3.ruleset.selection import Selection
from aoe3.workbench.session import GameSession
from aoe3.workbench.workshop.workshop import Workshop

_NEW_VARIANT = "my-changes.yaml"


def file_for_changes(workshop: Workshop, selection: Selection) -> str:
    """The topmost of its variants that is the designer's own, or else a file that is not there yet."""
    offer = workshop.games.rule_files.offer()
    paths = (offer[each] for each in reversed(selection.variants) if isinstance(each, str) and each in offer)
    return next(filter(None, map(workshop.folder.name_of, paths)), None) or workshop.folder.free_name(_NEW_VARIANT)


def lay_on(workshop: Workshop, session: GameSession, name: str) -> None:
    """The game stays as it is, and from now on can be replayed with this variant on top of its own."""
    variant = workshop.games.rule_files.put_on_offer(workshop.folder.path_of(name))
    if variant not in session.selection.variants:
        session.selection = session.selection.plus([variant])
