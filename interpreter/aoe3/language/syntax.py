"""The syntax tree: what was written and where, before any name has a meaning."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Node:
    """`kind` is a rule of grammar.lark, `word` for a token, or `absent` for an optional part left out.

    `start` and `end` are offsets into the parsed text, so one tree serves every file that holds that text.
    """

    kind: str
    text: str = ""
    parts: tuple["Node", ...] = ()
    start: int = 0
    end: int = 0

    def __bool__(self) -> bool:
        return self.kind != "absent"


ABSENT = Node("absent")
