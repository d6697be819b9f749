"""Writes a row for each game and player, in the same memory however many there are."""

import csv
import json
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from aoe3.common.faults import RulesError
from aoe3.common.files import cannot_write
from aoe3.common.json_data import Json
from aoe3.lab.reports.csv_report import as_cell

_FIRST = ("side", "seed", "player", "bot", "position", "vp", "win")


class GamesCsv:
    """The columns are known only after the last game, so until then the rows wait in a temporary file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._waiting = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115 - `write` closes it
        self._columns: set[str] = set()

    def add(self, side: str, seed: int, rows: Iterable[Json]) -> None:
        for row in rows:
            self._columns.update(row)
            self._waiting.write(json.dumps({"side": side, "seed": seed, **row}) + "\n")

    def write(self) -> bool:
        """False if there were no games. If the file cannot be written, the `RulesError` says where its rows are."""
        with self._waiting:
            if not self._columns:
                return False
            draft = self._draft()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(draft, self.path)
        except OSError as error:
            [found] = cannot_write(self.path, error).faults
            hint = f"Nothing is lost: it was written to {draft} instead.\n{found.hint}"
            raise RulesError(replace(found, hint=hint)) from None
        draft.unlink()
        return True

    def _draft(self) -> Path:
        columns = [*_FIRST, *sorted(self._columns.difference(_FIRST))]
        # A player who never scored from a rule or placed in a box has 0. Anything else that a side lacks stays empty.
        blank = {key: 0 if key.startswith(("sources.", "boxes.")) else None for key in columns}
        self._waiting.seek(0)
        # Excel reads a file as UTF-8 only if it starts with a byte order mark.
        with tempfile.NamedTemporaryFile("w", encoding="utf-8-sig", newline="", suffix=".csv", delete=False) as draft:
            writer = csv.writer(draft, lineterminator="\n")
            writer.writerow(map(as_cell, columns))
            writer.writerows(map(as_cell, (blank | json.loads(line)).values()) for line in self._waiting)
        return Path(draft.name)
