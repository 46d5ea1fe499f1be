"""A worker of the program: the native loop, inside the user's interpreter."""

from __future__ import annotations

import contextlib
import gc
import importlib
import os
import sys
from collections.abc import Callable
from types import ModuleType

from tourney import _generators, _native, _outside
from tourney._adapters.axelrod_import import IMPORT_HOOKS
from tourney._failure import Refusal, is_out_of_memory, traceback_of
from tourney._importer import Finder
from tourney._methods import refuse_misnamed_observe
from tourney._offer import Offer, offer_of
from tourney._plugin import Plugin, PluginCopy
from tourney._sources import Sources

_plugins: list[Plugin] = []
# By the prefix of its ids, which also names its adapter: a library's module, title and package.
_PROVIDERS = {
    "axelrod": ("axelrod", "Axelrod-Python", "axelrod==4.13.1"),
    "openspiel": ("pyspiel", "OpenSpiel", "open_spiel"),
}


def _import_numpy_random(execute: Callable[[], None]) -> None:
    execute()
    _generators.numpy_imported()


def _classes_in(module: ModuleType, private: bool) -> dict[type, str]:
    """The classes that the module makes, and not those that it imports, with their names."""
    made: dict[type, str] = {}
    for name, kind in vars(module).items():
        if isinstance(kind, type) and name.startswith("_") == private:
            home = sys.modules.get(kind.__module__)
            if home is module or getattr(home, kind.__name__, None) is not kind:
                made.setdefault(kind, name)
    return made


def _class_offers(module: ModuleType, copy: PluginCopy, private: bool = False) -> list[Offer]:
    def own(kind: type) -> bool:
        return kind.__module__ in copy.modules

    classes = _classes_in(module, private)
    if copy.sources.entry:
        # An entry plays one strategy, so a class that another derives from is only its helper.
        bases = {base for kind in classes for base in kind.__mro__[1:]}
        classes = {kind: name for kind, name in classes.items() if kind not in bases}
    offers = []
    for kind, name in classes.items():
        if offer := offer_of(kind, name, own):
            if copy is copy.plugin.first:
                sources = list(copy.sources.texts.values())
                refuse_misnamed_observe(kind, sources, offer.learner.names())
            offers.append(offer)
    return offers


def _function_offers(module: ModuleType, copy: PluginCopy) -> list[Offer]:
    function = vars(module).get("strategy")
    if not callable(function) or isinstance(function, type):
        return []
    from tourney._adapters.contest import function_offer

    stem = os.path.basename(copy.sources.file).removesuffix(".py")
    return [function_offer(function, "-".join(stem.encode(errors="replace").decode().split()))]


def _offers_in(module: ModuleType, copy: PluginCopy) -> list[Offer]:
    offers = _class_offers(module, copy) or _function_offers(module, copy)
    if not offers and copy.sources.entry:
        offers = _class_offers(module, copy, private=True)
    if not offers:
        raise Refusal(
            "it defines no strategy: a subclass of tourney.Strategy with an `act` method, a "
            "subclass of axelrod.Player, or a function `strategy(history, memory)`"
        )
    ids = [offer.id for offer in offers]
    if repeated := next((id for id in ids if ids.count(id) > 1), None):
        raise Refusal(f"two of its classes have the id '{repeated}'")
    return offers


def _library_offers(name: str) -> list[Offer]:
    """The player that a provided id names, or all the members of a group, which have its id as a
    tag.
    """
    typed, _, player = name.partition(":")
    provider = typed.lower()
    if provider not in _PROVIDERS:
        raise Refusal("the providers of strategies are `axelrod:` and `openspiel:`")
    module, title, requirement = _PROVIDERS[provider]
    try:
        with _generators.importing():
            importlib.import_module(module)
    except ImportError as error:
        raise Refusal(
            f"{sys.executable} cannot import {title} ({error}). Run `pip install {requirement}`, "
            "or set TOURNEY_PYTHON to an interpreter that has it"
        ) from error
    adapter = importlib.import_module(f"tourney._adapters.{provider}")
    offers: list[Offer] = adapter.library_offers(player)
    return offers


def _load(name: str, copy: str, entry: bytes) -> tuple[list[Offer], str]:
    """A source's strategies, and the version of the library and the data behind them. The
    arguments are those of `Sources`. Raises a Refusal if the source will not load.
    """
    try:
        if copy or entry:
            plugin = Plugin(Sources(name, copy, entry), _offers_in)
            _plugins.append(plugin)
            offers, data = plugin.offers, plugin.files.digest
        else:
            offers, data = _library_offers(name), ""
    except Refusal:
        raise
    except BaseException as error:
        if is_out_of_memory(error):
            raise MemoryError from error
        what = (
            "while loading, it raised an exception" if entry else f"{sys.executable} cannot load it"
        )
        raise Refusal(f"{what}\n{traceback_of(error)}") from error
    return offers, max(offer.version for offer in offers) + data


def _verify() -> bool:
    valid = [plugin.verify() for plugin in _plugins]  # Each must run, since it resets its plugin.
    return all(valid)


def _prepare_to_fork(libraries: list[str]) -> None:
    """In the fork server of worker/sandbox/fork_server.hpp: does once what every sandbox would."""
    for library in libraries:
        # The entrant that needs it will report a failure.
        with contextlib.suppress(Exception), _generators.importing():
            importlib.import_module(f"tourney._adapters.{library}")
    # A collection would write to every object, and so copy the pages that the sandboxes share.
    gc.freeze()


def serve() -> None:
    _generators.install()
    _outside.install()
    Finder({"numpy.random": _import_numpy_random, **IMPORT_HOOKS}).install()
    if "numpy.random" in sys.modules:
        _generators.numpy_imported()
    role, *libraries = os.environ.get("TOURNEY_SANDBOX", "").split(" ")
    if role == "forks":
        _prepare_to_fork(libraries)
    _native.serve(_load, _verify)
