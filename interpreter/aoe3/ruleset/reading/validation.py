"""Validates nodes against schemas/, and says what is wrong without the schema's jargon."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import cast

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.protocols import Validator
from referencing import Registry
from referencing.jsonschema import DRAFT202012, SchemaRegistry

from aoe3.common.faults import Fault, suggest
from aoe3.common.folders import shipped
from aoe3.ruleset.reading.nodes import TRUTHS, WHOLE_NUMBER, Mapping, Node, Path, Scalar, Sequence, locate, plain

_DUE = {
    "integer": "a whole number",
    "boolean": "yes or no",
    "string": "text",
    "array": "a list in [square brackets]",
    "object": "a set of `key: value` lines",
}


@cache
def registry() -> SchemaRegistry:
    """The shipped schemas by file name. Without a registry, jsonschema would fetch references."""
    files = sorted(shipped("schemas").glob("*.schema.json"))
    documents = ((path.name, json.loads(path.read_text(encoding="utf-8"))) for path in files)
    # Without `$schema`, a referenced file is read by our validator and not by the stock one.
    return Registry().with_resources(
        (name, DRAFT202012.create_resource({key: value for key, value in document.items() if key != "$schema"}))
        for name, document in documents
    )


def _is_whole(_: object, text: object) -> bool:
    return isinstance(text, str) and WHOLE_NUMBER.fullmatch(text) is not None


def _is_truth(_: object, text: object) -> bool:
    return isinstance(text, str) and text.strip().lower() in TRUTHS


def _minimum(_: object, bound: int, text: str, __: object) -> Iterator[ValidationError]:
    if _is_whole(None, text) and int(text) < bound:
        yield ValidationError(f"The lowest is {bound:,}.")


def _maximum(_: object, bound: int, text: str, __: object) -> Iterator[ValidationError]:
    if _is_whole(None, text) and int(text) > bound:
        yield ValidationError(f"The highest is {bound:,}.")


@cache
def _validator(schema: str) -> Validator:
    """Scalars arrive as text, so a number is whatever text spells one."""
    types = Draft202012Validator.TYPE_CHECKER.redefine_many({"integer": _is_whole, "boolean": _is_truth})
    extend: Callable[..., type[Validator]] = validators.extend
    spelled = extend(Draft202012Validator, {"minimum": _minimum, "maximum": _maximum}, type_checker=types)
    return spelled({"$ref": f"{schema}.schema.json"}, registry=registry())


def validate(document: Mapping, schema: str) -> list[tuple[Path, Fault]]:
    """Each fault, with the path of the value that has to be left out for checking to go on."""
    errors = _validator(schema).iter_errors(plain(document))
    return [found for error in errors for found in _explain(error, document)]


def gaps(game: Mapping) -> list[tuple[Path, str]]:
    """What the merged files lack, each with the path of the part that lacks it."""
    missing = [_gap(error) for error in _validator("complete").iter_errors(dict.fromkeys(game.values))]
    return [*missing, *(gap for name, section in game.values.items() for gap in _gaps_in(name, section))]


# A section that no variant touches is the same object each time, and needs checking only once.
@lru_cache(maxsize=256)
def _gaps_in(name: str, section: Node) -> tuple[tuple[Path, str], ...]:
    errors = _validator("complete").iter_errors({name: plain(section)})
    return tuple(dict.fromkeys(_gap(error) for error in errors if error.absolute_path))


def _gap(error: ValidationError) -> tuple[Path, str]:
    return tuple(map(str, error.absolute_path)), _lacking(error) if error.validator == "required" else "its entries"


def _explain(error: ValidationError, document: Mapping) -> Iterator[tuple[Path, Fault]]:
    path = tuple(map(str, error.absolute_path))
    node, key_location = locate(document, error.absolute_path)
    subject = f"`{path[-1]}`" if path and not path[-1].isdigit() else "this"
    if "propertyNames" in list(error.relative_schema_path)[-3:] and isinstance(node, Mapping):
        key = str(error.instance)
        proposal = re.sub(r"\W+", "_", key.lower()).strip("_") or "my_rule"
        hint = f"An id has small letters, digits and underscores, such as `{proposal}`."
        if path[-1:] == ("changes",) and "." in key:
            hint = f"Name only the entry and its number or name: `{'.'.join(key.split()[0].split('.')[-2:])}`."
            hint += " Only a phrase such as `money paid` can go on with `during`." if " during " in key else ""
        yield (*path, key), Fault(node.keys[key], f"`{key}` cannot be an id", hint)
    elif error.validator == "additionalProperties" and isinstance(node, Mapping):
        known = cast("dict[str, Iterable[str]]", error.schema).get("properties", ())
        for key in (key for key in node.values if key not in known):
            message = f"`{key}` is not a key of {f'`{path[-1]}`' if path else 'a rule file'}"
            yield (*path, key), Fault(node.keys[key], message, suggest(key, known))
    elif error.validator == "required":
        yield path, Fault(key_location, f"{subject} lacks {_lacking(error)}", _description(error))
    else:
        yield path, Fault(node.location, *_wrong_value(error, subject, node))


def _description(error: ValidationError) -> str:
    return cast("dict[str, str]", error.schema).get("description", "")


def _lacking(error: ValidationError) -> str:
    required, present = cast(list[str], error.validator_value), cast(list[str], error.instance)
    return " and ".join(f"`{key}`" for key in required if key not in present)


def _wrong_value(error: ValidationError, subject: str, node: Node) -> tuple[str, str]:
    wanted = error.validator_value
    text = " ".join(node.text.split())[:60] if isinstance(node, Scalar) else ""
    if error.validator == "enum":
        return f"{subject} cannot be `{text or 'that'}`", suggest(text, map(str, cast(list[object], wanted)))
    if error.validator in ("minimum", "maximum"):
        if list(error.absolute_path) == ["format"]:
            return f"this file has format {text}, which this version of aoe3 does not know", "Update aoe3."
        negative = "negative" if int(text) < 0 and cast(int, wanted) >= 0 else text
        return f"{subject} cannot be {negative}", error.message
    if error.validator == "anyOf":
        # The first alternative names the types. The second only tells editors that `yes` and `no` are booleans.
        wanted = error.context[0].validator_value
    elif error.validator != "type":
        return f"{subject} is not written as it should be", _description(error)
    names = [wanted] if isinstance(wanted, str) else cast(list[str], wanted)
    due = " or ".join(_DUE[name] for name in (["string"] if "string" in names else names))
    found = f"`{text}`" if isinstance(node, Scalar) else _DUE["array" if isinstance(node, Sequence) else "object"]
    hint = _description(error)
    if "integer" in names and re.fullmatch(r"[-+]?[\d.,' ]+", text):
        hint = "Write digits only, with no point or comma: 1000. The game has no fractions."
    elif "string" in names:
        hint = 'If the value starts with a bracket or holds a colon, put it in "quotes".'
    return f"{subject} must be {due}, not {found}", hint
