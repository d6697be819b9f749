import textwrap

import pytest


@pytest.fixture
def plugin(tmp_path):
    """Writes a plugin, in which `@hook` marks a hook, and gives its path."""

    def write(code, name="mine"):
        path = tmp_path / f"{name}.py"
        path.write_text("import aoe3\nfrom aoe3 import hookimpl as hook\n" + textwrap.dedent(code), encoding="utf-8")
        return str(path)

    return write
