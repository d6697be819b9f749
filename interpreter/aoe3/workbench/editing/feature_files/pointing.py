"""What is pointed at in a step: a thing of the rules, a variant, or the step itself."""

from aoe3.engine.inspect import inspect
from aoe3.scenarios.gherkin.feature_files import LONGEST_STEP
from aoe3.workbench.editing.answers import Hover, Pointed, Position, Range, target_of
from aoe3.workbench.editing.descriptions import Describer
from aoe3.workbench.editing.feature_files.feature_file import FeatureFile
from aoe3.workbench.editing.feature_files.step_slots import read_step
from aoe3.workbench.editing.rule_files.pointing import variant_pointed


def pointed_at(file: FeatureFile, position: Position) -> Pointed | None:
    line, language = file.lines.all[position.line], file.lines.language
    book = file.book_at(line.number) if line.role == "step" and len(line.text) <= LONGEST_STEP else None
    if not book or not (step := read_step(book, line.keyword, line.text)):
        return None

    def stretch(start: int, end: int) -> Range:
        return Range.on_line(line.number, line.column + start, line.column + end)

    describer = Describer(inspect(book.rules).source, book.rules, language)
    for thing, start, end in step.things():
        if stretch(start, end).touches(position):
            title, *paragraphs = describer.paragraphs(thing.entry.path) or [thing.name(language)]
            return Pointed(Hover(stretch(start, end), title, tuple(paragraphs)), describer.targets(thing.entry.path))
    whole = stretch(0, len(line.text))
    if variant := file.variant_named_by(line):
        return variant_pointed(variant, whole, language)
    for _, setting in file.set_up_by(line).settings:
        path = tuple(setting.partition("=")[0].split("."))
        if targets := describer.targets(path):
            return Pointed(Hover(whole, ".".join(path), (step.definition.text,)), targets)
    example, origin = step.definition.example.get(language), step.definition.origin
    paragraphs = [step.definition.text, f"For example: {example}" if example else ""]
    return Pointed(Hover(whole, step.pattern, tuple(filter(None, paragraphs))), target_of(origin) if origin else [])
