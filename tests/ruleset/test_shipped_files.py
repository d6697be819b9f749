import json

import pytest
from jsonschema import Draft202012Validator

import aoe3
from aoe3.engine.inspect import inspect
from aoe3.ruleset.reading.validation import registry
from support import ROOT, VARIANTS

SCHEMAS = sorted((ROOT / "schemas").glob("*.json"))


def parts(schema):
    if isinstance(schema, dict):
        yield schema
        for key, part in schema.items():
            if key not in ("if", "not"):
                for inner in part.values() if key in ("properties", "$defs") else [part]:
                    yield from parts(inner)


@pytest.mark.parametrize("path", SCHEMAS, ids=lambda path: path.name)
def test_a_schema_is_strict_and_describes_every_field(path):
    schema = json.loads(path.read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(schema)
    resolver = registry().resolver(path.name)
    for part in parts(schema):
        for name, field in part.get("properties", {}).items():
            assert field.get("description") or resolver.lookup(field["$ref"]).contents["description"], name
        if "properties" in part and "type" in part:
            assert part["additionalProperties"] is False


@pytest.mark.parametrize("variants", [[], *([name] for name in VARIANTS)], ids=str)
def test_every_entry_has_a_name_and_a_text_in_both_languages_and_a_source(variants):
    rules = aoe3.load_rules(variants=variants)
    assert not rules.warnings
    for entry in inspect(rules).source.entries:
        assert set(entry.node.translations("name")) == set(entry.node.translations("text")) == {"en", "de"}, entry
        assert entry.node.text("source"), entry


def test_the_box_holds_the_published_components():
    game = aoe3.Game(aoe3.load_rules())
    piles = game.position["piles"]

    def tiles(*endings):
        return [tile for key, pile in piles.items() if key.endswith(endings) for tile in pile]

    goods = tiles("goods_supply", "goods_offer", ".good")
    assert {good: goods.count(good) for good in goods} == {
        "silver": 6,
        "sugar": 6,
        "gold": 5,
        "tobacco": 5,
        "fur": 4,
        "coffee": 4,
        "indigo": 4,
        "cattle": 3,
        "cocoa": 3,
        "fish": 3,
        "rice": 3,
    }
    ages = [game.get(f"buildings.{name}.age.number") for name in tiles("building_supply", "building_offer")]
    assert [ages.count(age) for age in (1, 2, 3)] == [11, 13, 10]

    def values(names):
        return sorted("/".join(map(str, game.get(f"[{n}.natives, {n}.money, {n}.per_soldier, {n}.vp]"))) for n in names)

    counters = "1/1/2/4 1/1/2/4 2/1/3/4 2/1/3/4 2/1/2/4 3/2/4/5 3/2/2/5 3/2/2/5 3/1/3/5 3/1/2/5 3/2/5/5 4/3/4/6"
    assert values(tiles("counter_supply", ".counter")) == sorted(f"{counters} 4/3/4/6 4/4/5/6 5/4/5/7 5/2/4/7".split())
    cards = "3/2/1/4 3/1/2/4 3/2/1/4 4/2/1/4 4/2/1/5 4/2/1/5 4/3/2/5 4/2/1/4 4/2/2/4 4/2/1/5 5/4/3/5 5/4/2/5"
    assert values(tiles("card_deck")) == sorted(f"{cards} 5/5/3/6 6/6/3/6 6/8/3/6 6/7/3/6".split())


def test_an_entry_stands_where_its_name_is_given():
    for entry in inspect(aoe3.load_rules()).source.entries:
        assert entry.location.file == entry.node.keys["name"].file, entry
