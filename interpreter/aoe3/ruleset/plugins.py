"""Runs a plugin's code, checks its hooks, and turns its mistakes into faults that name its line."""

import re
import sys
import traceback
from collections.abc import Callable
from functools import cached_property, lru_cache
from types import ModuleType
from typing import Any

import pluggy

from aoe3.language.faults import Fault, RulesError, fault, suggest
from aoe3.language.source import Location, SourceFile
from aoe3.ruleset import hookspecs
from aoe3.ruleset.hookspecs import Effect, Function
from aoe3.ruleset.plugin_sources import PluginSource, installed_plugins

HOOKS = sorted(name for name in vars(hookspecs) if name.startswith("aoe3_"))


class Plugin:
    """One loaded plugin. It has a manager of its own, so that all it does is booked under its name."""

    def __init__(self, source: PluginSource) -> None:
        self.source = source
        self.name = source.name
        self.file = source.file
        self.code_file = str(source.path) if source.origin == "installed" else source.file_name
        self._manager = pluggy.PluginManager("aoe3")
        self._manager.add_hookspecs(hookspecs)
        module = self.guard("loading", self._import)
        self._check_hooks(module)
        try:
            self._manager.register(module)
            self._manager.check_pending()
        except pluggy.PluginValidationError as error:
            raise self._bad_hook(error) from None
        self.hooks = frozenset(hook for hook in HOOKS if getattr(self._manager.hook, hook).get_hookimpls())

    def call(self, hook: str, **arguments: Any) -> Any:
        """The hook's result, or None if this plugin does not have it."""
        return self.guard(hook, self.hook, hook, **arguments)

    def hook(self, hook: str, /, **arguments: Any) -> Any:
        """As `call`, for use inside `guard`."""
        results = getattr(self._manager.hook, hook)(**arguments)
        return results[0] if results else None

    def guard(self, hook: str, run: Callable[..., Any], /, *args: Any, **arguments: Any) -> Any:
        """Run plugin code. Whatever it raises becomes a fault at the plugin's own line."""
        try:
            return run(*args, **arguments)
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

    def wrong_result(self, hook: str, result: Any, wanted: str) -> RulesError:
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
    def language(self) -> tuple[Function | Effect, ...]:
        offered = self.call("aoe3_language") or ()
        if not isinstance(offered, list | tuple) or not all(isinstance(o, Function | Effect) for o in offered):
            raise self.wrong_result("aoe3_language", offered, "a list of aoe3.Function and aoe3.Effect")
        return tuple(offered)

    def _import(self) -> Any:
        if self.source.origin == "installed":
            return installed_plugins()[self.name].load()
        module = ModuleType(f"aoe3_plugin_{self.source.digest}")
        module.__file__ = str(self.source.path or self.code_file)
        sys.modules[module.__name__] = module
        exec(compile(self.source.text, self.code_file, "exec"), vars(module))
        return module

    def _check_hooks(self, module: Any) -> None:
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

    def _bad_hook(self, error: Exception) -> RulesError:
        hook = next((hook for hook in HOOKS if f"'{hook}'" in str(error)), "")
        takes = ", ".join(getattr(self._manager.hook, hook).spec.argnames) if hook else ""
        given = re.search(r"\{(.*?)\} are declared", str(error))
        problem = f"has no argument {given[1]}" if given else "is not declared as it must be"
        hint = f"It can take: {takes}." if takes else "It takes no arguments."
        return fault(self.location_of(hook), f"plugin `{self.name}`: {hook} {problem}", hint)

    def _failing_line(self, error: BaseException, hook: str) -> Location:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == self.code_file]
        return self.line(frames[-1].lineno or 1) if frames else self.location_of(hook)

    def line(self, number: int) -> Location:
        text = self.file.line(number)
        return Location(self.file, number, len(text) - len(text.lstrip()) + 1, len(text.strip()))


@lru_cache(maxsize=64)
def load_plugin(source: PluginSource) -> Plugin:
    return Plugin(source)
