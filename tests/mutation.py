"""Hypothesis strategies that damage a text the way careless editing does."""

import re

from hypothesis import strategies as st

_STRAYS = [*":-#[]{}(),.\"'|>!&*$=/\t\n\xa0ä", " ", "  ", "0", "-1", "1.5", "9" * 12, "no", "it", "this", "[]", "---"]


@st.composite
def mutations(draw, text):
    """The text with up to three of its words or lines dropped, doubled or replaced."""
    chance = draw(st.randoms(use_true_random=True))
    for _ in range(chance.randint(1, 3)):
        pieces = re.findall(r"\w+|\s+|.", text) if chance.random() < 0.8 else text.splitlines(keepends=True)
        if not pieces:
            break
        at = chance.randrange(len(pieces))
        words = [piece for piece in pieces if piece.strip()] or pieces
        pieces[at] = chance.choice(["", pieces[at] * 2, chance.choice(_STRAYS), *chance.choices(words, k=3)])
        text = "".join(pieces)
    return text
