"""The rules of the game: frozen values and pure functions. Time and chance are arguments."""

import moved
from rules.firm import records as facts  # noqa: F401
from rules.house import records as house_facts  # noqa: F401
from rules.season import (
    research,  # noqa: F401
    styles,  # noqa: F401
    victory,  # noqa: F401
)

moved.install()
