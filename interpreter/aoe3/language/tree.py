"""What the syntax tree and the checked tree share: how a kind of node is declared."""

from itertools import takewhile
from typing import ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, eq_default=False)
class TreeNode:
    """Subclasses list their fields as a frozen dataclass does, and mypy checks them as one.

    They are not real dataclasses, since making eighty of those would slow the start of every command.
    """

    # The children are kept in a slot, so that `vars` gives only the fields.
    __slots__ = ("__dict__", "__weakref__", "_children")

    _positional: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls._positional += tuple(takewhile(lambda name: name != "_", cls.__annotations__))  # `_` is KW_ONLY

    def __init__(self, *values: object, **named: object) -> None:
        fields, names = self.__dict__, self._positional
        for index, value in enumerate(values):  # twice as fast as zip()
            fields[names[index]] = value
        if named:
            fields.update(named)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    def children(self) -> list["TreeNode"]:
        """The nodes directly under this one, in the order of its fields."""
        if (known := getattr(self, "_children", None)) is not None:
            return [*known]
        found = []
        for value in self.__dict__.values():
            if isinstance(value, TreeNode):
                found.append(value)
            elif type(value) is tuple:
                found += [item for item in value if isinstance(item, TreeNode)]
        object.__setattr__(self, "_children", tuple(found))
        return found
