"""The words in rule code and in plugins, for uses of a name that the checker does not see."""

import re
from functools import lru_cache

from aoe3.ruleset.nodes import Mapping, Node, leaves
from aoe3.ruleset.plugins import Plugin

_PROSE = {"name", "plural", "also_called", "description", "text", "prompt", "reason", "missing", "verb"}
_NOT_A_USE = {"event", "value", "counts", "source", "remove", "says", "example"}


def python_of(plugin: Plugin) -> str:
    """A plugin's code without the YAML inside it."""
    return plugin.file.text.replace(plugin.rules.text.lstrip("\n"), "") if plugin.rules else plugin.file.text


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r"#.*", "", text)))


def words_of(holder: Node) -> set[str]:
    """The words in the code of a file or an entry."""
    parts = holder.values.items() if isinstance(holder, Mapping) else ()
    return set().union(*(words_under(key, node) for key, node in parts))


# Most sections are the same objects from one variant to the next.
@lru_cache(maxsize=512)
def words_under(name: str, node: Node) -> set[str]:
    code = []
    for path, scalar in leaves(node, (name,)):
        key = path[-2] if len(path) > 1 and path[-1] in ("en", "de") else path[-1]
        if key in _PROSE:
            code += re.findall(r"\{.*?\}", scalar.text)
        elif key not in _NOT_A_USE:
            code.append(scalar.text)
    return words_in("\n".join(code))
