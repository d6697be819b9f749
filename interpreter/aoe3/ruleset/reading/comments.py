"""What a `#` does to a rule file: comments that YAML stumbles over, and words that it takes for a comment."""

import re
from collections.abc import Iterable, Iterator

import yaml

from aoe3.common.faults import Fault
from aoe3.common.source import Location, SourceFile

_COMMENT_LINE = re.compile(r"^[^\S\n]*(#.*)?$", re.MULTILINE)
_NAMES = {"name", "plural", "verb", "also_called"}
_SENTENCES = {"text", "prompt", "reason", "missing", "description", "en", "de"}
_SENTENCE_END = (".", "!", "?")


def without_comment_lines(text: str) -> str:
    return _COMMENT_LINE.sub("", text)


def with_lines_of_values(file: SourceFile, events: Iterable[yaml.Event]) -> str:
    """The text without its comment lines, but with each `#` line that is part of a value.

    `events` are those of the text without any such line, and tell where the values are.
    """
    lines = without_comment_lines(file.text).split("\n")
    for event in events:
        if not (isinstance(event, yaml.ScalarEvent) and event.style and event.start_mark and event.end_mark):
            continue
        inside = range(event.start_mark.line + 1, min(event.end_mark.line + (event.end_mark.column > 0), len(lines)))
        if event.style not in "|>":
            lines[inside.start : inside.stop] = file.lines[inside.start : inside.stop]
            continue
        # A block is indented like its first line, or else like the first that is deeper than its key.
        deeper = (file.lines[n] for n in inside if _indent(file.lines[n]) > _indent(lines[inside.start - 1]))
        first = next(filter(None, (lines[n] for n in inside)), None) or next(filter(str.strip, deeper), None)
        has_begun = False
        for number in inside if first else ():
            line, indent = file.lines[number], _indent(first or "")
            if not lines[number] and line.strip() and _indent(line) >= indent:
                lines[number] = line if has_begun else " " * indent + line.lstrip()
            has_begun = has_begun or bool(lines[number])
    return "\n".join(lines)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def lost_words(file: SourceFile, key: str, value: yaml.ScalarEvent) -> Iterator[Fault]:
    """Warns of a comment in or after a name or a sentence that reads like more of it."""
    start, end = value.start_mark, value.end_mark
    if start is None or end is None or key not in _NAMES | _SENTENCES:
        return
    if not value.style:
        rest = file.line(end.line + 1)[end.column :].rstrip()
        if _reads_on(value.value, rest, key in _SENTENCES):
            hint = 'Is it part of the value? Put the value in "quotes".\nFor a comment, put two spaces before the `#`.'
            at = Location(file, end.line + 1, end.column + 2, len(rest) - 1)
            yield Fault(at, f"YAML takes this for a comment, and leaves it out of the {_word(key)}", hint, "warning")
    if value.style in ("'", '"'):
        return
    last = end.line + (end.column > 0)
    for number in range(start.line + 2, len(file.lines) + 1):
        line = file.line(number)
        if number > last and not _COMMENT_LINE.fullmatch(line):
            return
        is_within = number <= last or _indent(line) > _indent(file.line(start.line + 1))
        if is_within and re.match(r"\s*#\d", line) and line.strip() not in value.value:
            hint = (
                "Is it part of the value? Write `|` after the key, and indent all the lines beneath it alike.\n"
                "For a comment, put a space after the `#`."
            )
            message = f"YAML takes this line for a comment, and leaves it out of the {_word(key)}"
            yield Fault(file.whole_line(number), message, hint, "warning")


def _reads_on(value: str, rest: str, is_sentence: bool) -> bool:
    """`Pier #A`, `Pier # 4` and `$1 times the # of ships.` The reader refuses `Pier #4` outright."""
    if re.match(r" #(?:[^\s\d#]| \d+$)", rest):
        return not value.endswith(_SENTENCE_END) or rest.endswith(_SENTENCE_END)
    is_unfinished = is_sentence and not value.endswith(_SENTENCE_END) and rest.startswith(" # ")
    return is_unfinished and (rest.endswith(_SENTENCE_END) or rest.startswith(" # of "))


def _word(key: str) -> str:
    return key if key in ("name", "plural", "prompt", "reason") else "text"
