"""Keeps the import paths of earlier releases working, after the code behind them has moved.

Each layer's `__init__.py` calls `install`. The bot's own code uses only the present paths.
"""

import importlib
import importlib.util
import pkgutil
import sys
from collections.abc import Sequence
from functools import partial
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType


def _into(folder: str, names: str) -> dict[str, str]:
    """Modules that went from the top of a layer into one of its folders, under the same name."""
    return {f"{folder.partition('.')[0]}.{name}": f"{folder}.{name}" for name in names.split()}


# An old module, and the modules in which its names now are. Or one name, and what it is now called.
MOVED = {
    **_into("rules.core", "books clock draws game limits matching refusal sentences settings"),
    **_into("rules.core", "spelling terms values"),
    **_into("rules.firm", "renaming roster undo"),
    **_into("rules.house", "acts dice house_rules steps trades"),
    **_into("rules.market", "risks"),
    **_into("rules.season", "research styles"),
    "rules.announcements": "rules.channel",
    "rules.facts": "rules.firm.records rules.market.records rules.opportunities rules.schedule",
    "rules.firm": "rules.firm.holdings rules.players",
    "rules.house_facts": "rules.house.records rules.firm.records",
    "rules.market": "rules.market.sales",
    "rules.players": "rules.core.people",
    "rules.victory": "rules.season.victory retired",
    **_into("storage.channel", "boards cards outbox"),
    **_into("storage.core", "confirmations connection erasure games ledger locks log people"),
    **_into("storage.core", "rehearsal scratch scrubbing store timers turns"),
    **_into("storage.hosting", "audit files schema servers shards"),
    **_into("storage.house", "house_rules"),
    "storage.listings": "storage.market.browsing",
    "storage.market": "storage.market.sales",
    "storage.offers": "storage.house.trades",
    "storage.stakes": "storage.market.risks",
    **_into("actions.channel", "board contents"),
    **_into("actions.core", "action naming permissions recording table timing"),
    **_into("actions.firm", "dynasty roster"),
    **_into("actions.hosting", "backups host moving sharding"),
    **_into("actions.house", "house_rules trades"),
    **_into("actions.market", "risks"),
    **_into("actions.schedule", "aftermath paydays settling"),
    **_into("actions.season", "research victory"),
    "actions.announcements": "actions.channel.outbox",
    "actions.confirming": "actions.previews actions.players actions.firm.dynasty",
    "actions.confirming.Rehearsal": "actions.previews:Preview",
    "actions.confirming.Succession": "actions.firm.dynasty:DynastyPreview",
    "actions.confirming.discard": "actions.players:preview_discard",
    "actions.confirming.import_roster": "actions.firm.roster:preview_import",
    "actions.confirming.new_dynasty": "actions.firm.dynasty:preview_new_dynasty",
    "actions.confirming.style": "actions.firm.settings:preview_style",
    "actions.confirming.undo": "actions.firm.undo:preview_undo",
    "actions.finding": "actions.core.lookups",
    "actions.firm": "actions.firm.settings actions.core.decrees actions.firm.setup "
    "actions.firm.holdings actions.firm.moderation actions.firm.undo",
    "actions.market": "actions.market.sales",
    "actions.play": "actions.play.screens actions.confirming",
    "actions.suggestions": "actions.core.suggestions actions.market.suggestions "
    "actions.season.research actions.firm.holdings actions.firm.undo "
    "actions.game.history actions.house.house_rules actions.opportunities "
    "retired",
    "actions.views": "actions.game.status actions.market.browsing actions.opportunities "
    "actions.profiles actions.game.history actions.season.scores "
    "actions.core.lookups",
    **_into("ui.channel", "board"),
    **_into("ui.core", "controls message paging text"),
    **_into("ui.game", "draws guide history rulebook"),
    **_into("ui.house", "trades"),
    **_into("ui.market", "browsing risks"),
    "ui.announcements": "ui.channel.posts",
    "ui.files.canvas": "ui.core.canvas",
    "ui.files.chart": "ui.market.prices",
    "ui.files.race": "ui.season.race",
    "ui.firm": "ui.firm.setup ui.records",
    "ui.game": "ui.game.status",
    "ui.market": "ui.market.sales",
    "ui.play.turning": "ui.play.navigation",
    "ui.season": "ui.season.goal",
    **_into("cogs.core", "clock failures gateway members permissions shards"),
    **_into("cogs.desk", "suggesting"),
    **_into("cogs.firm", "importing"),
    "cogs.firm": "cogs.firm.cog",
    "cogs.house_rules": "cogs.house",
    "cogs.housekeeping": "cogs.hosting",
}


def _look_up(module: ModuleType, name: str) -> object:
    """What an old module's attribute is today."""
    old = f"{module.__name__}.{name}"
    homes = map(importlib.import_module, MOVED[module.__name__].split())
    if name == "__all__":
        return [one for home in homes for one in vars(home) if not one.startswith("_")]
    # Python asks a package for a submodule before it imports it, and that must find nothing.
    if not (
        name.startswith("_") or (hasattr(module, "__path__") and importlib.util.find_spec(old))
    ):
        if old in MOVED:
            return pkgutil.resolve_name(MOVED[old])
        name = name.replace("MOST_", "MAX_") if module.__name__ == "rules.limits" else name
        for home in homes:
            if name in vars(home):
                return vars(home)[name]
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


class _Gone(Loader):
    """Loads a module that has no file any more."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_look_up, module)


class _Shrunk(SourceFileLoader):
    """Loads a module that is still there, but has lost some of its names."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _Gone().exec_module(module)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, _: object = None) -> ModuleSpec | None:
        if ":" in MOVED.get(name, ":"):
            return None
        spec = PathFinder.find_spec(name, path)
        if not (spec and spec.origin):
            return ModuleSpec(name, _Gone())
        spec.loader = _Shrunk(name, spec.origin)
        return spec


def install() -> None:
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)
