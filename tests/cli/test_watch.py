import pytest
from watchfiles import Change

from aoe3.cli.watch import saves_in

SHIPPED = ".venv/lib/site-packages/aoe3/_data/rules"


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("mine.yaml", True),
        ("ideas/Toll.FEATURE", True),
        (f"{SHIPPED}/boxes.yaml", True),
        ("game.json", False),
        ("._mine.yaml", False),
        (".#mine.yaml", False),
        (".git/mine.yaml", False),
        (".venv/bin/tool.py", False),
        ("env/lib/site-packages/tool.py", False),
    ],
)
def test_only_the_designers_own_saves_count(tmp_path, name, counts):
    assert saves_in([tmp_path, tmp_path / SHIPPED])(Change.modified, str(tmp_path / name)) == counts
