"""The rules of the game: frozen values and pure functions. Time and chance are arguments."""

import moved

moved.install()  # first, as the list below imports modules that have lost some of their names

from rules import catalog, log  # noqa: E402

log.register(catalog.RECORDS)
