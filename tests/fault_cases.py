"""Reads files of broken variants, each with the fault that it must give.

A case starts at `== its name`. `⟦` stands just before the character that the fault must point at, and each
line `--> words` gives words that the message or its hint must hold.
"""

import re
from dataclasses import dataclass

import pytest


@dataclass
class Case:
    text: str
    place: tuple[int, int] | None
    words: list[str]

    def check(self, error):
        assert len(error.faults) == 1, str(error)
        (found,) = error.faults
        for words in self.words:
            assert words in f"{found.message}\n{found.hint}", str(error)
        assert found.hint
        if self.place:
            at = found.location
            assert (at.file.name, at.line, at.column) == ("1.yaml", *self.place), str(error)


def cases(path):
    for name, body in re.findall(r"^== (.*)\n((?:(?!== ).*\n)*)", path.read_text(encoding="utf-8"), re.MULTILINE):
        text = re.sub(r"^--> .*\n", "", body, flags=re.MULTILINE).replace("<TAB>", "\t").replace("<NBSP>", "\xa0")
        before = text.partition("⟦")[0].split("\n")
        place = (len(before), len(before[-1]) + 1) if "⟦" in text else None
        words = re.findall(r"^--> (.*)", body, re.MULTILINE)
        assert words, name
        yield pytest.param(Case(text.replace("⟦", ""), place, words), id=name)
