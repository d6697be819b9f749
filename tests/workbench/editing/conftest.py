import pytest

from aoe3.workbench.editing.answers import Position
from aoe3.workbench.editing.assistant import Assistant


class Editor(Assistant):
    """`‸` marks the cursor."""

    def type(self, text, name=None):
        name = name or ("open.feature" if "Feature:" in text or "# language" in text else "open.yaml")
        before = text.partition("‸")[0]
        self.text = text.replace("‸", "")
        self.put(name, self.text)
        return name, Position(before.count("\n"), len(before.rpartition("\n")[2]))

    def under(self, stretch, text=None):
        (line, start), (_, end) = stretch
        return (text or self.text).split("\n")[line][start:end]

    def offered(self, text):
        return {each.label: each for each in self.complete(*self.type(text))}

    def marked(self, text, name=None):
        return [(each.severity, self.under(each.range)) for each in self.faults(self.type(text, name)[0])]

    def coloured(self, text):
        return [(self.under(each.range), each.kind) for each in self.tokens(self.type(text)[0])]


@pytest.fixture
def editor(request, tmp_path_factory):
    """Tests that write no file share a folder, and so what has been loaded for it."""
    writes = "tmp_path" in request.fixturenames
    return Editor(request.getfixturevalue("tmp_path") if writes else tmp_path_factory.getbasetemp() / "unsaved")
