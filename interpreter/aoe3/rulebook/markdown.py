"""The rulebook as Markdown."""

import re
from collections.abc import Iterator

from aoe3.rulebook.book import Block, Book, Heading, Paragraph, Rule, RuleList, TextTable

# A lone `$` is no markup, but two in a line start a formula on many sites.
_MARKUP = re.compile(r"[\\`*\[\]|~#]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|\$(?=.*\$)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def as_markdown(book: Book) -> str:
    parts = [f"# {_text(book.title)}", _text(book.subtitle), *map(_text, book.preface)]
    for chapter in book.chapters:
        parts.append(f"## {_text(chapter.title)}")
        parts += ("\n".join(_block(block)).strip() for block in chapter.blocks)
    return "\n\n".join(parts) + "\n"


def _text(text: str) -> str:
    """On one line, with all that Markdown would read as markup escaped."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).translate(_ENTITIES)


def _cell(lines: str) -> str:
    return _text(re.sub(r"(?<![.:])\n", "; ", lines))


def _block(block: Block) -> Iterator[str]:
    match block:
        case Heading():
            yield f"### {_text(block.text)}"
        case Paragraph():
            yield _text(block.text)
        case TextTable(headers=[]):
            for name, lines in block.rows:
                yield f"- **{_text(name)}**: {_cell(lines)}"
        case TextTable():
            header, *rows = (" | ".join(map(_cell, row)) for row in (block.headers, *block.rows))
            divider = " | ".join("---" for _ in block.headers)
            yield from (f"| {line} |" for line in (header, divider, *rows))
        case RuleList(layout="panels"):
            for rule in block.rules:
                yield from (f"### {_text(rule.name)}", "", _statement(rule), "", *_finer_points(rule), "")
        case RuleList():
            for number, rule in enumerate(block.rules, 1):
                yield from _item(rule, f"{number}. " if block.layout == "steps" else "- ")


def _item(rule: Rule, bullet: str) -> Iterator[str]:
    yield f"{bullet}**{_text(rule.name)}**: {_statement(rule)}".rstrip(": ")
    for line in _finer_points(rule):
        yield " " * len(bullet) + line


def _statement(rule: Rule) -> str:
    facts = "; ".join(filter(None, [rule.novelty, *rule.facts]))
    return " ".join(filter(None, [_marked(rule.text, rule.mark), facts and f"*{_text(facts)}.*"]))


def _marked(text: str, mark: str) -> str:
    return f"{_text(text)} ({mark})".lstrip() if mark else _text(text)


def _finer_points(rule: Rule) -> Iterator[str]:
    if code := "\n".join(rule.code):
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
        yield from (fence, *code.splitlines(), fence)
    for text, mark in rule.details:
        yield f"- {_marked(text, mark)}"
    for part in rule.parts:
        yield from _item(part, "- ")
