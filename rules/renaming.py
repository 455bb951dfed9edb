"""W1: giving a term the name that this game shows."""

from dataclasses import replace

from rules import matching, terms, values
from rules.refusal import Refusal
from rules.sentences import Term
from rules.settings import COMMAS, Settings, check_name_is_free, read_resource_name, spellings


def renamable(settings: Settings) -> tuple[str, ...]:
    return (*settings.all_resources, *terms.NOUNS)


def term_named(text: str, settings: Settings) -> str:
    term = matching.only(text, spellings(settings))
    if not term:
        raise Refusal(
            "“{text}” is not a term that can be renamed.",
            "Choose from {known}.",
            text=text.strip(),
            known=tuple(map(Term, renamable(settings))),
        )
    return term


def rename(settings: Settings, term: str, name: str, plural: str | None = None) -> Settings:
    """Giving a term its own name undoes it."""
    if plural and term not in terms.NOUNS:
        raise Refusal(
            "{term} is a Resource, and a Resource has no plural.",
            "Leave `plural` out.",
            term=Term(term),
        )
    names = [given for given in settings.names if given.term != term]
    own = (values.fold(term), "dish" if term == terms.DISH else None)
    if values.fold(name) not in own or plural not in (None, "", terms.NOUNS.get(term)):
        one = term if values.fold(name) in own else _read(name, term, settings)
        many = (
            _read(plural, term, settings) if plural else f"{one}s" if term in terms.NOUNS else one
        )
        check_name_is_free(many, settings, but=term)
        names.append(terms.Name(term, one, many))
    if set(names) == set(settings.names):
        raise Refusal("{term} has that name already, so nothing was changed.", term=Term(term))
    return replace(settings, names=tuple(names))


def _read(text: str, term: str, settings: Settings) -> str:
    name = read_resource_name(text)
    if COMMAS.search(name):
        raise Refusal(
            "A name cannot hold a comma or a semicolon, as “{name}” does.",
            "Leave it out.",
            name=name,
        )
    check_name_is_free(name, settings, but=term)
    return name
