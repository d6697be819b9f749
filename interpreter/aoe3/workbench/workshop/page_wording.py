"""Messages are written for the commands. Where one sends its reader to the terminal, the page names its own way."""

import re
from dataclasses import replace

from aoe3.common.faults import Fault

_RULE_SHEET = "Click the rule in the list “Rules” to see"
_NEW_SCENARIOS = "“New…” and then “Scenarios”"

# Each key is part of a message of the package. A plugin or a base game of one's own does need the terminal.
ON_THE_PAGE = {
    "`aoe3 show NAME` lists a rule's numbers.": f"{_RULE_SHEET} its numbers.",
    "`aoe3 show NAME` lists a rule's paths": f"{_RULE_SHEET} its numbers",
    "`aoe3 show NAME` lists a rule's choices.": f"{_RULE_SHEET} its choices.",
    "`aoe3 show NAME` lists them.": f"{_RULE_SHEET} them.",
    "`aoe3 show buildings` lists the buildings.": "The list “Rules” has the buildings.",
    "`aoe3 show` lists them all.": "The list “Rules” has them all.",
    "`aoe3 steps` lists them all.": "Ctrl-Space after the line's first word lists the steps.",
    "`aoe3 new scenario NAME` writes": f"{_NEW_SCENARIOS} writes",
    "see `aoe3 new scenario`": f"see {_NEW_SCENARIOS}",
    " that --html shows:": " in the ruling:",
    "--csv lists the keys of a report.": "A report's button “CSV” lists the keys.",
    "--set fixes a number": "To fix a number, write it in the variant",
    "--variant gives a metric to both sides": "To have a metric on both sides, put it in a variant that both require",
    "choose a larger --size.": "choose a larger size under “Print”.",
    "or name a font that has it with --font FILE.": "or print with the command `aoe3 cards`, which takes any font.",
    "or ask for --all.": "or choose all tiles.",
    "To watch it: aoe3 replay exploit.json": "In the workshop, “Watch the best plan” opens it.",
}
_FOR_A_TERMINAL = re.compile("|".join(map(re.escape, ON_THE_PAGE)))


def for_the_page(text: str) -> str:
    return _FOR_A_TERMINAL.sub(lambda found: ON_THE_PAGE[found[0]], text)


def fault_for_the_page(found: Fault) -> Fault:
    return replace(found, message=for_the_page(found.message), hint=for_the_page(found.hint))


def in_place_of_command(command: str, *_: str) -> str:
    """For a starter's hint, which ends with `aoe3 show` or `aoe3 new`."""
    return "click it in the list “Rules”." if command == "show" else "pick it under “One more tile”."
