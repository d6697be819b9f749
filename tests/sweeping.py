"""A pytest plugin that frees old rules between tests, in place of Python's own collector.

A set of rules is 40,000 objects full of cycles, and the tests load thousands. The package's caches keep each just long
enough for Python to file it as long-lived, to search it again and again, and to free it only among millions of others.
Here the caches let go first, so that each object is searched once. Only the shipped rules are kept throughout.
"""

import gc
import inspect
import re
import sys
from collections import deque
from functools import cache

import pytest

from aoe3.common.folders import shipped
from aoe3.engine.state import rules

# About 20 sets of rules. With fewer, the caches would have to be filled anew too often.
NEW_OBJECTS = 700_000

_compile = rules.compile_rules
_compile_once = cache(_compile)


def pytest_configure(config):
    if any("benchmarks" in (config.invocation_params.dir / path).parts for path in config.args):
        # They time the package with its own caches, and with a collector that runs, as it does in a command.
        gc.set_threshold(50_000, 10, 10)
    else:
        gc.disable()
        rules.compile_rules = _keeping_what_is_shipped


def _keeping_what_is_shipped(recipe, probes=None):
    """Dozens of files go through all the shipped variants."""
    files = (*recipe.base, *recipe.variants)
    is_shipped = all(file.path and file.path.is_relative_to(shipped("rules")) for file in files)
    is_plain = len(recipe.variants) <= 1 and not (recipe.settings or recipe.plugins or recipe.taste or probes)
    return _compile_once(recipe) if is_shipped and is_plain else _compile(recipe, probes)


def pytest_collection_finish():
    if not gc.isenabled():
        gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    if gc.get_count()[0] > NEW_OBJECTS:
        sweep()
    return (yield)


def sweep():
    modules = [module for name, module in sys.modules.copy().items() if name.startswith("aoe3.")]
    for each in [value for module in modules for value in vars(module).values()]:
        if isinstance(each, type(_holds_rules)) and _holds_rules(each) and each.cache_info().maxsize:
            each.cache_clear()
        elif isinstance(each, deque) and each.maxlen:
            each.clear()
    gc.collect()
    gc.freeze()


@cache
def _holds_rules(cached):
    return bool(re.search(r"\b(Rules|Program|Recipe|Thing)\b", str(inspect.signature(cached))))
