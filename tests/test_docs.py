"""Runs the examples of the README and of each page in docs/, top to bottom, in an empty folder for each page.

- A block marked `file=NAME` is written to that file. As a variant, it may draw only warnings that its page shows.
- In a `console` block, each `$ aoe3 ...` is run and must exit with 0, or with 1 if it ends in `# fails`. Each line
  below it must be in its output, `...` standing for anything. Spacing does not count.
- A `python` block is executed, and sees the names of the page's earlier ones.
- Other blocks, such as `sh`, are not run.
"""

import io
import re
import shlex
import sys
import textwrap
from pathlib import Path

import pytest

import aoe3
from aoe3.cli.main import main
from forked import run_forked
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(?P<fence> *`{3,})(?P<info>.*)\n(?P<body>(?:.*\n)*?)(?P=fence)$", re.MULTILINE)
COMMAND = re.compile(r"^\$ (?P<line>aoe3\b.*)\n(?P<shown>(?:(?!\$ ).*\n)*)", re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+:)(?P<file>[^)#]*)(?:#(?P<heading>[^)]*))?\)")


@pytest.fixture
def run_examples(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO())

    def run_command(words):
        """In this process, which is quicker, but for `test`: that is a pytest run of its own."""
        if words[1] == "test":
            done = run_forked(*words[1:])
            return done.returncode, done.stdout + done.stderr
        monkeypatch.setattr(sys, "argv", words)
        capsys.readouterr()
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code or 0, "".join(capsys.readouterr())

    def run(text, page):
        names = {}
        for block in BLOCK.finditer(text):
            info, body = block["info"].strip(), textwrap.dedent(block["body"])
            above = text.count("\n", 0, block.start("body"))
            if file := re.search(r"\bfile=(.+)", info):
                Path(file[1]).parent.mkdir(parents=True, exist_ok=True)
                Path(file[1]).write_text(body, encoding="utf-8")
                assert all(each.message in text for each in warnings_of(file[1])), f"{page}:{above} draws a warning"
            elif info == "python":
                exec(compile("\n" * above + body, page, "exec"), names)
            elif info == "console":
                for line, shown in COMMAND.findall(body):
                    check(f"{page}:{above}: {line}", shown, *run_command(shlex.split(line, comments=True)))

    return run


def warnings_of(file):
    try:
        found = aoe3.load_rules(variants=[file]).warnings if file.endswith(".yaml") else ()
    except aoe3.RulesError:
        return []
    return [each for each in found if each.severity == "warning"]


def check(command, shown, status, output):
    assert status == (1 if command.endswith("# fails") else 0), f"{command}\nended with {status}:\n{output}"
    printed = " ".join(output.split())
    for line in shown.splitlines():
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in line.split("..."))
        assert re.search(pattern, printed), f"{command}\ndoes not print `{line}`:\n{output}"


@pytest.mark.long
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, run_examples):
    run_examples(page.read_text(encoding="utf-8"), str(page))


@pytest.mark.parametrize(
    "example",
    [
        "```console\n$ aoe3 --version\nother words\n```",
        "```console\n$ aoe3 --version  # fails\n```",
        "```console\n$ aoe3 check --variant missing.yaml\n```",
        "```yaml file=idle.yaml\nevents: {feast: {name: Feast}}\n```",
        "```python\nassert 1 == 2\n```",
    ],
)
def test_a_wrong_example_is_noticed(example, run_examples):
    with pytest.raises(AssertionError):
        run_examples(example, "page")


def headings(page):
    titles = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for file, heading in LINK.findall(BLOCK.sub("", page.read_text(encoding="utf-8"))):
            target = page.parent / file if file else page
            if not target.exists() or (heading and heading not in headings(target)):
                broken.append(f"{page.name}: {file}#{heading}")
    assert not broken
