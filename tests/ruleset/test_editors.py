"""What an editor marks. It reads YAML 1.2, where `yes` and `no` are strings, and validates with a stock validator."""

import re
import textwrap

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

import aoe3
from aoe3.common.files import read_source
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.reading.nodes import TRUTHS
from aoe3.ruleset.reading.validation import registry
from support import ROOT

EXAMPLE = re.compile(r"^( *`{3,})yaml.*\n((?:.*\n)*?)\1$", re.MULTILINE)


def marked(text, schema="variant.schema.json"):
    validator = Draft202012Validator({"$ref": schema}, registry=registry())
    return [error.json_path for error in validator.iter_errors(YAML(typ="safe", pure=True).load(text))]


@pytest.mark.parametrize("path", sorted((ROOT / "rules").rglob("*.yaml")), ids=lambda path: path.name)
def test_a_shipped_file_names_its_schema_and_draws_no_mark(path):
    text = path.read_text(encoding="utf-8")
    schema = path.parent / text.partition("\n")[0].removeprefix("# yaml-language-server: $schema=")
    assert schema.is_file()
    assert marked(text, schema.name) == []


@pytest.mark.parametrize("starter", ["variant.txt", "building.txt"])
def test_a_starter_draws_no_mark(starter):
    text = (ROOT / "interpreter/aoe3/workbench/starters/templates" / starter).read_text(encoding="utf-8")
    assert marked(re.sub(r"<<\w+>>", "mine", text)) == []


def test_the_examples_of_the_manual_draw_no_mark(tmp_path):
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    examples = [textwrap.dedent(body) for page in pages for _, body in EXAMPLE.findall(page.read_text("utf-8"))]
    assert len(examples) > 10
    for example in filter(marked, examples):
        # An example may be wrong on purpose, to show a message. Then the loader refuses it too.
        (tmp_path / "example.yaml").write_text(example, encoding="utf-8")
        assert read_document(read_source(tmp_path / "example.yaml"), "variant").faults, example


@pytest.mark.parametrize("word", [*TRUTHS, "Yes", "NO"])
def test_no_spelling_of_yes_or_no_is_marked(word):
    assert marked(f"settings: {{taxes: {word}}}\npiles: {{deck: {{face_down: {word}}}}}") == []


def test_another_word_is_marked():
    assert len(marked("settings: {taxes: yess}\npiles: {deck: {face_down: 2}}")) == 2


@pytest.mark.parametrize("schema", ["rules", "variant", "display", "steps", "advice"])
def test_every_field_that_takes_a_boolean_takes_the_words_too(schema):
    def lacking(part):
        if isinstance(part, list):
            return [found for inner in part for found in lacking(inner)]
        if not isinstance(part, dict) or str(part.get("anyOf")).count("/yes_or_no"):
            return []
        types = part.get("type", "")
        return [part] if "boolean" in types and "string" not in types else lacking(list(part.values()))

    assert lacking(registry().contents(f"{schema}.schema.json")) == []


def test_our_own_message_still_says_what_is_due(tmp_path):
    (tmp_path / "v.yaml").write_text("settings: {starting_money: yess}", encoding="utf-8")
    with pytest.raises(aoe3.RulesError, match="must be a whole number or yes or no, not `yess`"):
        aoe3.load_rules(variants=[tmp_path / "v.yaml"])
