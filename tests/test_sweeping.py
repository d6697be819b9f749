"""Nothing but a bounded cache keeps rules alive, or a server that loads them at every key would grow without end."""

import weakref

from aoe3.engine.inspect import inspect
from aoe3.workbench.checking import findings_in
from support import random_game, rules_with
from sweeping import sweep


def test_rules_that_were_checked_and_played_go_once_the_caches_let_go():
    rules = rules_with("settings: {starting_money: 4321}")
    assert findings_in(rules) == []
    assert random_game(rules, players=2).view("Red").ledger
    checked = weakref.ref(inspect(rules).source)
    del rules
    sweep()
    assert checked() is None
