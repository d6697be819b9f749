"""Runs a plugin's code, checks its hooks, and turns its mistakes into faults that name its line."""

import inspect
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from types import ModuleType
from typing import ParamSpec, TypeVar

import pluggy

from aoe3.common.faults import Fault, RulesError, fault, suggest
from aoe3.common.plugin_flag import run_as_plugin
from aoe3.common.source import Location, SourceFile
from aoe3.ruleset.plugin_code import hookspecs
from aoe3.ruleset.plugin_code.discovery import PluginSource, installed_plugins
from aoe3.ruleset.plugin_code.hookspecs import Effect, Function

HOOKS = sorted(name for name in vars(hookspecs) if name.startswith("aoe3_"))

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Plugin:
    """One loaded plugin. It has a manager of its own, so that each call and fault can name it."""

    def __init__(self, source: PluginSource) -> None:
        self.source = source
        self.name = source.name
        self.file = source.file
        self.code_file = str(source.path) if source.origin == "installed" else source.file_name
        self._manager = pluggy.PluginManager("aoe3")
        module = self.guard("loading", self._import)
        self._check_hooks(module)
        # Before it has the specifications pluggy refuses nothing, so the usual mistakes can be put in plain words.
        self.guard("loading", self._manager.register, module)
        self.hooks = frozenset(hook for hook in HOOKS if hasattr(self._manager.hook, hook))
        if mistakes := [mistake for hook in sorted(self.hooks) for mistake in self._mistakes_in(hook)]:
            raise RulesError(*mistakes)
        self.guard("loading", self._manager.add_hookspecs, hookspecs)

    def call(self, hook: str, **arguments: object) -> object:
        """The hook's result, or None if this plugin does not have it."""
        return self.guard(hook, self.hook, hook, **arguments)

    def hook(self, hook: str, /, **arguments: object) -> object:
        """As `call`, for use inside `guard`."""
        results = getattr(self._manager.hook, hook)(**arguments)
        return results[0] if results else None

    def guard(
        self, hook: str, run: Callable[Arguments, Result], /, *args: Arguments.args, **arguments: Arguments.kwargs
    ) -> Result:
        """Run plugin code. Whatever it raises becomes a fault at the plugin's own line."""
        try:
            return run_as_plugin(run, *args, **arguments)
        except SyntaxError as error:
            location = Location(self.file, error.lineno or 1, error.offset or 1)
            message = f"plugin `{self.name}` is not valid Python: {error.msg}"
            raise fault(location, message, "Mend this line.") from error
        except RulesError as error:
            context = f"This happened in plugin `{self.name}`, in {hook}."
            location = self._failing_line(error, hook)
            faults = (
                Fault(f.location or location, f.message, f"{f.hint.replace(context, '').strip()}\n{context}".strip())
                for f in error.faults
            )
            raise RulesError(*faults) from error
        except (Exception, SystemExit) as error:
            message = f"plugin `{self.name}` failed in {hook}: {type(error).__name__}: {error}"
            raise fault(self._failing_line(error, hook), message, "Mend the plugin, or leave it out.") from error

    def wrong_result(self, hook: str, result: object, wanted: str) -> RulesError:
        message = f"plugin `{self.name}`: {hook} returned {repr(result)[:80]}"
        return fault(self.location_of(hook), message, f"It must return {wanted}.")

    def location_of(self, word: str) -> Location:
        """Where a function of this name is defined, or else where the word first stands."""
        text = self.file.text
        match = re.search(rf"(?<=def ){re.escape(word)}\b", text) or re.search(re.escape(word), text)
        return self.file.at(match.start() if match else 0, len(word))

    @cached_property
    def rules(self) -> SourceFile | None:
        text = self.call("aoe3_rules")
        if text is None:
            return None
        if not isinstance(text, str):
            raise self.wrong_result("aoe3_rules", text, "YAML as text")
        start = self.file.text.find(text)
        if start < 0:
            return SourceFile(f"{self.file.name} (aoe3_rules)", text, self.name)
        # Blank lines in front make the YAML's line numbers those of the Python file.
        return SourceFile(self.file.name, "\n" * (self.file.at(start).line - 1) + text, self.name)

    @cached_property
    def words(self) -> set[str]:
        """Every word in the file. Python cannot be checked, so any of them may be a name from the rules."""
        return _words_in(self.file.text)

    @cached_property
    def python_words(self) -> set[str]:
        """As `words`, without comments and without the plugin's own YAML."""
        python = self.file.text.replace(self.rules.text.lstrip("\n"), "") if self.rules else self.file.text
        return _words_in(re.sub(r"#.*", "", python))

    @cached_property
    def language(self) -> tuple[Function | Effect, ...]:
        offered = self.call("aoe3_language") or ()
        if not isinstance(offered, list | tuple) or not all(isinstance(o, Function | Effect) for o in offered):
            raise self.wrong_result("aoe3_language", offered, "a list of aoe3.Function and aoe3.Effect")
        return tuple(offered)

    def _import(self) -> object:
        if self.source.origin == "installed":
            return installed_plugins()[self.name].load()
        module = ModuleType(f"aoe3_plugin_{self.source.digest}")
        module.__file__ = str(self.source.path or self.code_file)
        sys.modules[module.__name__] = module
        exec(compile(self.source.text, self.code_file, "exec"), vars(module))
        return module

    def _check_hooks(self, module: object) -> None:
        names = [name for name in dir(module) if callable(getattr(module, name))]
        marked = {name: self._manager.parse_hookimpl_opts(module, name) for name in names}
        faults = []
        for name, options in marked.items():
            if options is not None and (options.get("specname") or name) not in HOOKS:
                message = f"plugin `{self.name}`: there is no hook `{name}`"
                faults.append(Fault(self.location_of(name), message, suggest(name, HOOKS)))
            elif options is None and name.startswith("aoe3_"):
                message = f"plugin `{self.name}`: `{name}` lacks its decorator, so it would never be called"
                faults.append(Fault(self.location_of(name), message, "Put `@aoe3.hookimpl` on the line above."))
        if not faults and all(options is None for options in marked.values()):
            hint = "`aoe3 new plugin NAME` writes a working example."
            faults.append(Fault(Location(self.file), f"plugin `{self.name}` has no hooks", hint))
        if faults:
            raise RulesError(*faults)

    def _mistakes_in(self, hook: str) -> Iterator[Fault]:
        takes = list(inspect.signature(getattr(hookspecs, hook)).parameters)
        for written in getattr(self._manager.hook, hook).get_hookimpls():
            at = self.location_of(getattr(written.function, "__name__", hook))
            if unknown := [f"'{name}'" for name in written.argnames if name not in takes]:
                hint = f"It can take: {', '.join(takes)}." if takes else "It takes no arguments."
                yield Fault(at, f"plugin `{self.name}`: {hook} has no argument {', '.join(unknown)}", hint)
            elif (written.wrapper or written.hookwrapper) and not inspect.isgeneratorfunction(written.function):
                message = f"plugin `{self.name}`: {hook} is declared as a wrapper, but has no `yield`"
                yield Fault(at, message, "Write `@aoe3.hookimpl` with nothing after it.")

    def _failing_line(self, error: BaseException, hook: str) -> Location:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == self.code_file]
        return self.file.whole_line(frames[-1].lineno or 1) if frames else self.location_of(hook)


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


@lru_cache(maxsize=64)
def load_plugin(source: PluginSource) -> Plugin:
    return Plugin(source)
