"""How many numbered spaces the boxes have."""

from aoe3.engine.places import Queue
from aoe3.engine.program import Program


def numbered_spaces(program: Program, players: int) -> dict[str, int]:
    """By the box's path. An unlimited box is left out."""
    c = program.new_position(tuple(program.components.players[:players]), 0)
    return {box.key: box.capacity(c) for box in program.components.boxes if isinstance(box, Queue)}
