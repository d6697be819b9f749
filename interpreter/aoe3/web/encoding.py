"""The views as JSON. The page knows things by their keys, and sends a rule's place back to have it shown."""

from dataclasses import is_dataclass

from aoe3.common.faults import Fault
from aoe3.engine.inspect import Figure, Site, Thing


def encoded(value: object) -> object:
    """A dataclass becomes an object of its fields, in which `thing` is called `key`."""
    match value:
        case Thing():
            return value.key
        case Figure():
            return {"owner": value.owner.key, "kind": value.kind.key}
        case Site(rule=rule, location=location):
            return {"key": rule.key if rule else "", "file": location.file.name, "line": location.line}
        case Fault():
            return {"severity": value.severity, "text": str(value)}
        case dict():
            return {encoded(key): encoded(item) for key, item in value.items()}
        case list() | tuple():
            return [encoded(item) for item in value]
        case _ if is_dataclass(value):
            return {"key" if name == "thing" else name: encoded(item) for name, item in vars(value).items()}
    return value
