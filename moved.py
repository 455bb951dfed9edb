"""Keeps the import paths of earlier releases working, after the code behind them has moved.

Each layer's `__init__.py` calls `install`. The bot's own code uses only the present paths.
"""

import importlib.util
import pkgutil
import sys
from collections.abc import Sequence
from functools import partial
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from itertools import chain
from types import ModuleType


def _into(folder: str, names: str) -> dict[str, str]:
    """Return entries for modules that went from the top of a layer into one of its folders."""
    return {f"{folder.partition('.')[0]}.{name}": f"{folder}.{name}" for name in names.split()}


_LIMITS = """
AMOUNT BALANCE DISHES RESOURCES ROSTER_BYTES ROSTER_ROWS ENROLLED STEPS DICE SIDES HOUSE_RULES
OFFERS FORMER_PLAYERS PREVIEWS ROSTER_PREVIEWS NAMES_CHECKED ROSTER_COLUMNS ROSTER_CELLS
ROSTER_BACTERIA
"""

# Each old module maps to the modules that now hold its names. A name that has changed, or that two
# of those modules share, has an entry of its own, which gives "module:name".
MOVED = {
    **_into("rules.core", "books clock draws game limits matching refusal sentences settings"),
    **_into("rules.core", "spelling values"),
    **_into("rules.firm", "renaming roster undo"),
    **_into("rules.house", "acts dice house_rules steps trades"),
    **_into("rules.market", "risks"),
    **_into("rules.season", "research styles"),
    "rules.announcements": "rules.channel",
    "rules.facts": "rules.firm.records rules.market.records rules.opportunities rules.schedule",
    "rules.firm": "rules.firm.holdings rules.players",
    "rules.terms": "rules.core.terms rules.core.english",
    "rules.house_facts": "rules.house.records rules.firm.records",
    **{f"rules.limits.MOST_{name}": f"rules.core.limits:MAX_{name}" for name in _LIMITS.split()},
    "rules.limits.MOST_CANCELLED_ALOUD": "rules.core.limits:MAX_CANCEL_ANNOUNCEMENTS",
    "rules.limits.MOST_FOR_THE_LEAD": "rules.core.limits:MAX_PLAYERS_TO_SHOW_LEAD",
    "rules.limits.MOST_WORK_FOR_ALL": "rules.core.limits:MAX_STEPS_FOR_ALL",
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
    "actions.profiles actions.game.history actions.season.scores",
    "actions.views.game": "actions.core.lookups:game",
    "actions.views.game_as_firm": "actions.core.lookups:game_as_firm",
    **_into("ui.channel", "board"),
    **_into("ui.core", "controls message paging text"),
    **_into("ui.game", "draws guide history rulebook"),
    **_into("ui.house", "trades"),
    **_into("ui.market", "browsing risks"),
    "ui.announcements": "ui.channel.posts",
    "ui.buttons": "ui.core.controls ui.core.paging",
    "ui.files.canvas": "ui.core.canvas",
    "ui.files.chart": "ui.market.prices",
    "ui.files.race": "ui.season.race",
    "ui.firm": "ui.firm.setup ui.records",
    "ui.game": "ui.game.status",
    "ui.market": "ui.market.sales",
    "ui.play.turning": "ui.play.navigation",
    "ui.season": "ui.season.goal",
    **_into("cogs.core", "clock failures gateway members permissions shards"),
    **_into("cogs.announcer", "delivery posting redrawing"),
    **_into("cogs.desk", "suggesting throttle tree"),
    **_into("cogs.firm", "importing"),
    "cogs.buttons": "cogs.desk.router",
    "cogs.couriers": "cogs.announcer.workers",
    "cogs.firm": "cogs.firm.cog",
    "cogs.gate": "cogs.announcer.pacer",
    "cogs.house_rules": "cogs.house",
    "cogs.housekeeping": "cogs.hosting",
}


def _look_up(module: ModuleType, name: str) -> object:
    """Return what an old module's attribute is today. This is the module's `__getattr__`."""
    prefix = f"{module.__name__}."
    homes = (vars(importlib.import_module(home)) for home in MOVED[module.__name__].split())
    if name == "__all__":  # for `import *`
        renamed = [old.removeprefix(prefix) for old in MOVED if old.startswith(prefix)]
        return [one for one in chain(vars(module), renamed, *homes) if not one.startswith("_")]
    if ":" in MOVED.get(prefix + name, ""):
        return pkgutil.resolve_name(MOVED[prefix + name])
    # Python asks a package for a submodule before it imports it, and that must find nothing.
    is_submodule = "__path__" in vars(module) and importlib.util.find_spec(prefix + name)
    if not (is_submodule or name.startswith("__")):
        for home in homes:
            if name in home:
                return home[name]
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
    """Answers Python's import system for the modules in `MOVED`, and for no others."""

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
