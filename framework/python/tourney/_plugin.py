"""Plays a .py plugin as if each seat of each match had imported it afresh.

At first all matches share one copy of the plugin, which is quick, and correct as long as they
change none of its state. Once a change is seen, the current task is played again, and from then on
each player borrows a copy of its own. After the match that copy is restored or discarded.
"""

from __future__ import annotations

import gc
import re
import time
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import TYPE_CHECKING, Any

from tourney import _generators, _native, _outside
from tourney._code import file_of, names_in
from tourney._data_files import DataFiles
from tourney._importer import Importer
from tourney._outside import Source
from tourney._snapshot import Snapshot, StateGroup
from tourney._sources import Sources

if TYPE_CHECKING:
    from tourney._offer import Offer

# An import that read the clock and took longer than this was most likely timing itself.
_QUICK_IMPORT_SECONDS = 0.02
_DECLARATION = re.compile(rb"(?m)^[ \t]+(?:global|nonlocal) +\w+ *(?:[,;#]|\r?$)")
_ASSIGNMENT = re.compile(
    rb"(?m)^[ \t]+(?:[^#\n]*[:;] +)?(?:self\.)?(\w+|type\(self\))\.\w+ *[-+*/%|&^]?=(?!=)"
)


class PluginCopy(Importer):
    """One import of a plugin, with the state that the import left."""

    def __init__(self, plugin: Plugin) -> None:
        super().__init__(plugin.sources)
        self.plugin = plugin
        self.offers: dict[str, Offer] = {}
        self.snapshot: Snapshot | None = None
        self.reusable = True
        """Whether restoring the snapshot makes it as good as a new import."""
        self.importing = 0
        self.sources_used: set[Source] = set()
        """The outside sources that its import used."""
        self.borrowers = 0

    def execute(self, module: ModuleType, path: str) -> None:
        if self.importing:
            return super().execute(module, path)
        if self.snapshot is not None and path not in self.sources.texts:
            self.plugin.files.check(path)
        # A restore cannot undo what an import during play does to the other modules.
        clean = self.snapshot is not None and not self.changed()
        known = set(self.modules)
        started = time.process_time()
        self.importing += 1
        try:
            with _generators.importing(search=self.plugin.first is self):
                super().execute(module, path)
        finally:
            self.importing -= 1
        quick = time.process_time() - started < _QUICK_IMPORT_SECONDS
        # An import that drew a random value must be repeated for each match.
        if Source.ENTROPY in self.sources_used or (Source.CLOCK in self.sources_used and quick):
            self.reusable = False
        if self.snapshot is not None:
            self.reusable &= clean and not self.changed() or not self._imports_own(module, known)
            self._watch([self.modules[name] for name in self.modules if name not in known])
        return None

    def _imports_own(self, module: ModuleType, known: set[str]) -> bool:
        """Whether an import during play may have changed the modules that were there before it."""
        names = names_in(self.sources.code(file_of(module)))
        return any(name.rpartition(".")[2] in names for name in known)

    def claim_modules(self) -> bool:
        inserted = super().claim_modules()
        if inserted and self.snapshot is not None:
            # Those modules have run since their import, so no snapshot has their initial state.
            self.reusable = False
        return inserted

    def take_snapshot(self) -> None:
        self.snapshot = Snapshot(self.owns, self.plugin.written)
        self._watch(list(self.modules.values()))
        if self.snapshot.large and self is self.plugin.first:
            # Keeps the garbage collector from scanning the copies of large tables.
            gc.freeze()

    def _watch(self, modules: list[ModuleType]) -> None:
        assert self.snapshot is not None
        for module in modules:
            self.snapshot.add(module)
        for generator in self.snapshot.generators:
            if not _generators.adopt(generator):
                self.plugin.outside.watch(generator)
        files = [file for file in map(file_of, self.modules.values()) if file.endswith(".py")]
        self.plugin.outside.inspect([self.sources.code(f) for f in files if self.sources.has(f)])

    def changed(self) -> bool:
        return self.snapshot is not None and any(group.changed() for group in self.snapshot.small)

    def restore(self) -> bool:
        if self.snapshot is None or not self.reusable:
            return False
        return all(group.restore() for group in self.snapshot.small)

    def changed_tables(self) -> set[str]:
        large = self.snapshot.large if self.snapshot is not None else {}
        return {name.rstrip("'") for name, group in large.items() if group.changed()}

    def assigns_shared_variables(self) -> bool:
        """Whether its source assigns to global or class variables, so that it has state."""
        for module in self.modules.values():
            text = self.sources.texts.get(file_of(module), b"")
            if _DECLARATION.search(text):
                return True
            for owner in map(bytes.decode, _ASSIGNMENT.findall(text)):
                shared = isinstance(vars(module).get(owner), (type, ModuleType, FunctionType))
                if shared or owner in ("cls", "type(self)", "__class__"):
                    return True
        return False


class Plugin:
    def __init__(
        self, sources: Sources, offers_in: Callable[[ModuleType, PluginCopy], list[Offer]]
    ) -> None:
        self.sources = sources
        self.files = DataFiles(sources)
        self.outside = _outside.OutsideRandomness()
        self.written: set[str] = set()
        """The large variables that play has changed."""
        self.has_state = False
        self._offers_in = offers_in
        self._valid = True
        self._used: set[PluginCopy] = set()
        """The copies whose large variables have not been checked since they played."""
        self.first = PluginCopy(self)
        self._import(self.first)
        self._idle = [self.first]
        self.offers = [offer._replace(plugin=self) for offer in self.first.offers.values()]
        self.files.compute_hash(self.first)
        self.has_state = not self.first.reusable or self.first.assigns_shared_variables()

    def _import(self, copy: PluginCopy) -> None:
        offers = self._offers_in(copy.import_plugin(), copy)
        copy.offers = {offer.id: offer for offer in offers}

    def borrow(self) -> PluginCopy:
        """A copy for one player. Its scope is active on return."""
        copy = self._activate_idle()
        copy.borrowers += 1
        return copy

    def _activate_idle(self) -> PluginCopy:
        self._require_valid()
        if not self._idle:
            fresh = PluginCopy(self)
            self._import(fresh)
            self._idle.append(fresh)
            # A discarded import is a cycle of references, and may hold large tables.
            gc.collect()
        copy = self._idle.pop() if self.has_state else self._idle[0]
        _native.enter(copy.scope)
        if copy.snapshot is None:
            copy.take_snapshot()
        self._used.add(copy)
        return copy

    def give_back(self, copy: PluginCopy) -> None:
        copy.borrowers -= 1
        if _native.active_importer() is copy:
            copy.claim_modules()
        if not self.has_state:
            self._valid &= copy.reusable and not copy.changed()
        elif copy.restore():
            self._idle.append(copy)
        else:
            self._check_tables(copy)
            self._discard(copy)

    def shared_state(self, lanes: int) -> list[StateGroup]:
        """The state that must not change while lanes share a copy. Empty for a single player."""
        if self.has_state or lanes + self.first.borrowers == 1:
            return []
        self._activate_idle()
        assert self.first.snapshot is not None
        return self.first.snapshot.small

    def state_changed(self) -> None:
        """Called when `StateWatch` sees a difference. Raises unless it is Python's bookkeeping."""
        self._valid &= not self.first.changed()
        self._require_valid()

    def _require_valid(self) -> None:
        if not self._valid:
            raise RuntimeError("its matches shared state, and must be played again")

    def verify(self) -> bool:
        """Whether the play since the last call was valid. If not, sharing stops for the retry."""
        for copy in list(self._used):
            self._check_tables(copy)
        if self._valid:
            return True
        self._valid = self.has_state = True
        for copy in self._idle:
            self._discard(copy)
        self._idle.clear()
        return False

    def _check_tables(self, copy: PluginCopy) -> None:
        if not copy.borrowers:
            self._used.discard(copy)
        if changed := copy.changed_tables():
            self.written |= changed
            self._valid = copy.reusable = False

    def _discard(self, copy: PluginCopy) -> None:
        generators: list[Any] = copy.snapshot.generators if copy.snapshot else []
        _generators.release(generators)
        self.outside.unwatch(generators)
        copy.snapshot = None
