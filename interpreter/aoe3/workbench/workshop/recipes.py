"""The recipes of the manual's cookbook, for the page to show beside the editor."""

import re
from dataclasses import dataclass
from functools import cache

from aoe3.common.files import read_source
from aoe3.common.folders import shipped

_RECIPE = re.compile(r"^### (.+?)\n(.*?)^```yaml file=(\S+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_LINK = re.compile(r"\[([^]]+)]\([^)]+\)")


@dataclass(frozen=True)
class CookbookRecipe:
    """`wish` goes on from "I want a rule that". `text` is a whole variant, to be saved as `file`."""

    wish: str
    remark: str
    file: str
    text: str


@cache
def cookbook() -> list[CookbookRecipe]:
    page = read_source(shipped("docs") / "cookbook.md").text
    return [
        CookbookRecipe(wish, " ".join(_LINK.sub(r"\1", remark).split()), file, text)
        for wish, remark, file, text in _RECIPE.findall(page)
    ]
