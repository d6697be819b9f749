"""The order of play: the `sequence` lists, with other phases and boxes put before or after theirs."""

from aoe3.common.faults import Fault, suggest
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.layers import Layers


def order_stages(layers: Layers, stages: dict[str, Entry], broken: set[str]) -> tuple[list[Entry], list[Entry]]:
    """The stages played once at the start, and those of every round. Faults go to `layers`."""
    lists: dict[str, list[Entry]] = {"start": [], "round": []}
    for part, placed in lists.items():
        for name in layers.root.mapping("sequence").scalars(part):
            stage = stages.get(name.text)
            if stage is None:
                if name.text not in layers.removed and name.text not in broken:
                    message = f"there is no box or phase `{name.text}`"
                    layers.faults.append(Fault(name.location, message, suggest(name.text, stages)))
            elif any(stage in each for each in lists.values()):
                layers.faults.append(Fault(name.location, f"`{name.text}` is listed twice", "List it once."))
            elif not _anchor_key(stage):
                placed.append(stage)
    listed = {*lists["start"], *lists["round"]}
    waiting = sorted((stage for stage in stages.values() if stage not in listed), key=lambda s: (s.layer, s.id))
    while ready := next((stage for stage in waiting if _insert(stage, stages, lists)), None):
        waiting.remove(ready)
    layers.faults += [_unplaced(stage, stages, layers) for stage in waiting if _anchor(stage) not in broken]
    layers.faults += [
        Fault(stage.node.keys["before"], "this has both `before` and `after`", "Keep one of them.")
        for stage in stages.values()
        if "before" in stage.node and "after" in stage.node
    ]
    return lists["start"], lists["round"]


def _anchor_key(stage: Entry) -> str:
    return next((key for key in ("before", "after") if key in stage.node), "")


def _anchor(stage: Entry) -> str:
    return stage.node.text(_anchor_key(stage))


def _insert(stage: Entry, stages: dict[str, Entry], lists: dict[str, list[Entry]]) -> bool:
    anchor = stages.get(_anchor(stage))
    if stage.section == "boxes" and not _anchor_key(stage):
        boxes = [index for index, other in enumerate(lists["round"]) if other.section == "boxes"]
        lists["round"].insert(boxes[-1] + 1 if boxes else len(lists["round"]), stage)
        return True
    for placed in lists.values():
        if anchor is not None and anchor in placed:
            index = placed.index(anchor)
            if _anchor_key(stage) == "after":
                index += 1
                # Those put after the same stage earlier stay ahead.
                while index < len(placed) and placed[index].node.text("after") == anchor.id:
                    index += 1
            placed.insert(index, stage)
            return True
    return False


def _unplaced(stage: Entry, stages: dict[str, Entry], layers: Layers) -> Fault:
    key, anchor = _anchor_key(stage), _anchor(stage)
    if not key:
        return Fault(stage.location, f"`{stage.id}` has no place in the round", "Add `before:` or `after:`.")
    location = stage.node.values[key].location
    if anchor in stages:
        hint = "Place one of them before or after a box or phase of the sequence."
        return Fault(location, f"`{stage.id}` and `{anchor}` are placed only by one another", hint)
    if removed := layers.still_named(anchor, location):
        return removed
    return Fault(location, f"there is no box or phase `{anchor}`", suggest(anchor, stages))
