"""Writes the text of a feature file with one scenario."""


class FeatureWriter:
    """Steps in order. A repeated keyword becomes `And`, and a heading shows only if a step follows it."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self._lines: list[str] = []
        self._keyword = ""
        self.heading = ""

    def __len__(self) -> int:
        return len(self._lines)

    def add(self, keyword: str, text: str, doc_string: str = "") -> None:
        if self.heading and keyword == "Given":
            self._lines += ["", f"# {self.heading}"]
        elif self._keyword not in ("", keyword):
            self._lines.append("")
        self._lines.append(f"{'And' if keyword == self._keyword else keyword} {text}")
        self._keyword, self.heading = keyword, ""
        if doc_string:
            body = doc_string.replace('"""', r"\"\"\"").strip("\n").split("\n")
            self._lines += [f"  {line}" for line in ('"""', *body, '"""')]

    def text(self, feature: str, scenario: str) -> str:
        lines = [*(f"# {note}" for note in self.notes), f"Feature: {feature}", "", f"  Scenario: {scenario}"]
        return "\n".join(line.rstrip() for line in [*lines, *(f"    {line}" for line in self._lines)]) + "\n"
