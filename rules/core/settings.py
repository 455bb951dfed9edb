"""The settings that the Firm changes in play, each with its range."""

import difflib
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from typing import Any

from rules.core import languages, matching, spelling, terms, values
from rules.core.english import ENGLISH, Language
from rules.core.limits import LONGEST_RESOURCE, MAX_AMOUNT, MAX_DISHES, MAX_RESOURCES
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Code, ListedTerm, Sentence, Term, joined
from rules.core.terms import AGAR as AGAR
from rules.core.terms import WEALTH as WEALTH

_ROSTER_COLUMN = re.compile(r"player|name|dish \S+")
# An amount, a roll or a Bacterium's number as a word of a name: "100 Club", "d6", "Agar #3".
_LIKE_A_STEP = re.compile(
    r"^[+-]|^(?:\d[\d.,]*|\d*d(?:ice)?\d+(?:[+-]\d+)?)(?: |$)|(?:^| )[#+-] ?\d"
)
COMMAS = re.compile("[,;，；、،]")
_TRANSLATED_KEYWORDS = (values.NONE, "nothing", "Score")
_ANOTHER_NAME = N_("Choose another name.")


class _Range:
    @property
    def described(self) -> Sentence:
        raise NotImplementedError

    def __str__(self) -> str:
        return str(self.described)


@dataclass(frozen=True)
class Whole(_Range):
    low: int
    high: int
    unit: str = ""  # of time, so that `24h` or `2 days` can be read

    def read(self, text: str, name: str, now: float = 0, language: Language = ENGLISH) -> int:
        sign, rest = values.split_sign(text)
        has_unit = self.unit and rest[-1:].isalpha()
        in_units = values.read_duration(rest, self.unit, language) if has_unit else None
        typed = rest if in_units is None else language.number(in_units, "g")
        number = values.read_whole(typed, Code(name), language=language)
        number = int(now) + sign * number if sign else number
        values.check_range(number, self.low, self.high, Code(name))
        return number

    @property
    def described(self) -> Sentence:
        return Sentence("{low:,}–{high:,}", low=self.low, high=self.high)


@dataclass(frozen=True)
class Hours(_Range):
    low: float
    high: float = 720

    def read(self, text: str, name: str, now: float = 0, language: Language = ENGLISH) -> float:
        sign, rest = values.split_sign(text)
        number = values.read_hours(rest, Code(name), language)
        number = values.tidy(now + sign * number) if sign else number
        values.check_range(number, self.low, self.high, Code(name))
        return number

    @property
    def described(self) -> Sentence:
        return Sentence("{low}–{high}, fractions allowed", low=self.low, high=self.high)


class Switch(_Range):
    def read(self, text: str, name: str, now: bool = False, language: Language = ENGLISH) -> bool:
        return values.read_switch(text, Code(name), language)

    @property
    def described(self) -> Sentence:
        return joined(", ", map(Sentence, (values.ON, values.OFF)))


class LanguageCode(_Range):
    def read(self, text: str, name: str, now: str = "", language: Language = ENGLISH) -> str:
        if found := languages.named(text):
            return found.code
        raise Refusal(
            "The bot speaks no language called “{text}”.",
            N_("Choose from {known}."),
            text=text.strip(),
            known=tuple(one.name for one in languages.offered().values()),
        )

    @property
    def described(self) -> Sentence:
        return Sentence("a language's code or name")


@dataclass(frozen=True)
class Names(_Range):
    fewest: int = 1

    def read(
        self, text: str, name: str, now: tuple[str, ...] = (), language: Language = ENGLISH
    ) -> tuple[str, ...]:
        """Read a whole list, or changes such as `+Luck, -Fame` to the present list, `now`."""
        parts = [] if values.fold(text) == "none" else _parts(text)
        signed = [values.split_sign(part) for part in parts if part not in now]
        if any(sign for sign, _ in signed):
            if len(signed) < len(parts) or not all(sign for sign, _ in signed):
                raise Refusal(
                    "Some of those names have a sign and some have none.",
                    N_("Give the whole list with no signs, or only changes, like +Luck."),
                )
            held = {values.fold(part) for part in now}
            for sign, part in signed:
                if sign < 0 and values.fold(part) not in held:
                    raise Refusal(
                        "There is no “{name}” to drop.",
                        N_("Choose from {known}.") if now else "",
                        name=part,
                        known=tuple(map(Term, now)),
                    )
            gone = {values.fold(part) for sign, part in signed if sign < 0}
            parts = [part for part in now if values.fold(part) not in gone]
            parts += [part for sign, part in signed if sign > 0]
        what = Sentence("The number of names in {setting}", setting=Code(name))
        values.check_range(len(parts), self.fewest, MAX_RESOURCES, what)
        names: dict[str, str] = {}
        for part in parts:
            one = part if part in now else read_resource_name(part)
            if values.fold(one) in names:
                raise Refusal("“{name}” is there twice.", N_("Name each Resource once."), name=one)
            names[values.fold(one)] = one
        return tuple(names.values())

    @property
    def described(self) -> Sentence:
        words = N_("{fewest}–{most} names of 1–{longest} characters")
        return Sentence(words, fewest=self.fewest, most=MAX_RESOURCES, longest=LONGEST_RESOURCE)


def _parts(text: str) -> list[str]:
    if values.split_sign(text)[0]:  # `+Tin +Lead` is two changes, even with no comma
        text = re.sub(r"(?<=\w) +(?=[-+−][^\W\d])", ",", text)
    return [part.strip() for part in COMMAS.split(text) if part.strip()]


def read_resource_name(text: str) -> str:
    name = values.read_name(text, Sentence("A name"), LONGEST_RESOURCE)
    check_names_nobody(name)
    if _ROSTER_COLUMN.fullmatch(values.fold(name)):
        raise Refusal(
            "“{name}” would mean something else in a roster, where `player`, `name` and `Dish A` are "
            "columns.",
            _ANOTHER_NAME,
            name=name,
        )
    return name


def check_names_nobody(name: str) -> None:
    """Refuse a mention or a user id in a name that is a key, where it could not be erased (D7)."""
    if re.search(r"<@|\d{15}", values.fold(name)):
        raise Refusal("“{name}” holds a mention or an id.", _ANOTHER_NAME, name=name)


Range = Whole | Hours | Switch | Names | LanguageCode
Value = bool | int | float | str | tuple[str, ...]
SALE_HOURS = Hours(0.05)
_AMOUNT = Whole(0, MAX_AMOUNT)


def _setting(default: Value, within: Range) -> Any:
    return field(default=default, metadata={"range": within})


@dataclass(frozen=True, slots=True)
class Settings:
    listing_fee: int = _setting(1, _AMOUNT)
    sale_hours: float = _setting(48, SALE_HOURS)
    opportunity_hours: float = _setting(48, Hours(0.05))
    quiet_hours: float = _setting(24, Hours(0))
    dish_capacity: int = _setting(3, Whole(1, 10))
    tension: int = _setting(5, Whole(1, 10**6))
    resources: tuple[str, ...] = _setting(("Fame", "Savvy", "Influence"), Names())
    starting_agar: int = _setting(10, _AMOUNT)
    starting_wealth: int = _setting(100, _AMOUNT)
    starting_dishes: int = _setting(2, Whole(0, MAX_DISHES))
    starting_bacteria: int = _setting(2, Whole(0, 100))
    idle_hours: int = _setting(96, Whole(0, 720, "hours"))
    reminder_minutes: int = _setting(60, Whole(0, 1440, "minutes"))
    self_bidding: bool = _setting(True, Switch())
    self_raise: bool = _setting(True, Switch())
    loser_refund: bool = _setting(True, Switch())
    full_dish_refund: bool = _setting(True, Switch())
    auto_settle: bool = _setting(True, Switch())
    joining: bool = _setting(True, Switch())
    grace_hours: int = _setting(0, Whole(0, 720, "hours"))
    payday_hours: int = _setting(0, Whole(0, 720, "hours"))
    payday_agar: int = _setting(3, _AMOUNT)
    payday_wealth: int = _setting(20, _AMOUNT)
    payday_bacteria: int = _setting(1, Whole(0, 10))
    player_actions: bool = _setting(False, Switch())
    trading: bool = _setting(False, Switch())
    tallies: tuple[str, ...] = _setting((), Names(fewest=0))
    research: bool = _setting(False, Switch())
    research_reward: int = _setting(2, Whole(1, 10**6))
    auto_open: bool = _setting(False, Switch())
    score: tuple[str, ...] = _setting((), Names(fewest=0))
    goal_score: int = _setting(0, _AMOUNT)
    goal_days: int = _setting(0, Whole(0, 365, "days"))
    names: terms.Names = ()  # changed by `/firm rename`, and not by `/firm set` (W1)
    raise_percent: int = _setting(0, Whole(0, 100))
    royalty_percent: int = _setting(0, Whole(0, 100))
    break_hours: int = _setting(0, Whole(0, 720, "hours"))
    digest: bool = _setting(False, Switch())
    min_account_days: int = _setting(0, Whole(0, 3650, "days"))
    language: str = _setting("en", LanguageCode())

    @property
    def all_resources(self) -> tuple[str, ...]:
        return (AGAR, WEALTH, *self.resources, *self.tallies)

    @property
    def scored(self) -> tuple[str, ...]:
        """The Resources whose sum is a player's Score (G3)."""
        return self.score or self.resources

    @property
    def has_goal(self) -> bool:
        return bool(self.goal_score or self.goal_days)

    @property
    def keeps_score(self) -> bool:
        """Whether players are shown their Scores."""
        return self.has_goal or bool(self.score)

    @property
    def three_tension(self) -> int:
        """The largest Reward (O1), and the most that a Purchaser gets back (O5)."""
        return 3 * self.tension

    @property
    def spoken(self) -> Language:
        return languages.get(self.language)

    @property
    def vocabulary(self) -> terms.Names:
        """What the terms are called here: by the game's `names`, or else its language's words (W5)."""
        if self.language == "en":
            return self.names
        return languages.vocabulary(self.language, self.names, self.all_resources)

    def name(self, term: str) -> str:
        return terms.name_of(term, self.vocabulary)

    def mention(self, term: str) -> str:
        return terms.mention(term, self.vocabulary)

    @property
    def dish_nouns(self) -> tuple[str, str]:
        """What may be typed before a dish's label, besides English's word."""
        return self.name(terms.DISH), terms.forms(terms.SHORT_DISH, self.vocabulary)[0]

    def find_resource(self, text: str) -> str | None:
        """Find a Resource by its original name or this game's, in the singular or plural (W3)."""
        if text in self.all_resources and not self.names:  # a fast path, for rosters' rows
            return text
        return find_term(text, _words_for(self.all_resources, self), self)

    def own_term(self, text: str) -> str | None:
        """Find a term by the language's word for it, whatever accents were typed (W5)."""
        typed = spelling.loosely(text)
        own = (name for name in self.vocabulary if name not in self.names)
        found = (name.term for name in own if typed in map(spelling.loosely, name[1:]))
        return next((terms.DISH if one == terms.SHORT_DISH else one for one in found), None)

    def still_resource(self, stored: str) -> str:
        """Return a stored Resource in its present spelling, or refuse if it has been dropped."""
        for resource in self.all_resources:
            if values.fold(resource) == values.fold(stored):
                return resource
        raise Refusal(
            "{resource} is no longer a Resource here.",
            N_("{The Firm} can add it to `resources` or `tallies` again."),
            resource=Term(stored),
        )

    def resource(self, text: str) -> str:
        if resource := self.find_resource(text):
            return resource
        raise Refusal(
            "There is no Resource called “{text}”.",
            N_("Choose from {known}."),
            text=text.strip(),
            known=tuple(map(Term, self.all_resources)),
        )


RANGES: dict[str, Range] = {
    setting.name: setting.metadata["range"] for setting in fields(Settings) if setting.metadata
}


def shown(value: Value) -> Sentence:
    """Return a setting's value as it would be typed."""
    if isinstance(value, bool):
        return Sentence(values.ON if value else values.OFF)
    if isinstance(value, str):
        return Sentence("{name}", name=value)
    if isinstance(value, int | float):
        return Sentence("{number:,f}", number=Decimal(str(value)))  # never as 1e-05
    return joined(", ", map(ListedTerm, value)) if value else Sentence(values.NONE)


def setting_name(text: str) -> str:
    typed = text.strip()
    name = re.sub("[ -]", "_", values.fold(typed))
    if name in RANGES:
        return name
    guesses = difflib.get_close_matches(name[:40], RANGES, n=1)
    step = Sentence("`/game rules` lists them all.")
    if guesses:
        step = Sentence("Did you mean {guess}?", guess=Code(guesses[0]))
    raise Refusal("There is no setting called “{text}”.", step, text=typed)


def change(settings: Settings, name: str, text: str, in_use: Collection[str]) -> Settings:
    """Set one setting. A sign makes it relative. `in_use` names the Resources held or on offer."""
    if name == "score":
        typed = Names(fewest=0).read(_in_original_terms(text, settings), name, settings.score)
        return replace(settings, score=tuple(dict.fromkeys(map(settings.resource, typed))))
    if name in ("resources", "tallies"):
        return _change_resources(settings, name, text, in_use)
    value: Any = RANGES[name].read(text, name, getattr(settings, name), settings.spoken)
    changed = replace(settings, **{name: value})
    if changed.break_hours and not changed.goal_days:
        if name == "break_hours":
            raise Refusal("A break needs seasons that end.", N_("Set `goal_days` above 0 first."))
        raise Refusal("A league needs seasons that end.", N_("Set `break_hours` to 0 first."))
    return changed


def _change_resources(
    settings: Settings, setting: str, text: str, in_use: Collection[str]
) -> Settings:
    before = getattr(settings, setting)
    typed: Any = RANGES[setting].read(_in_original_terms(text, settings), setting, before)
    # The ledger knows a Resource by its spelling, so `fame` must stay Fame if it is held or renamed.
    kept = {values.fold(one): one for one in (*in_use, *(name.term for name in settings.names))}
    resources = tuple(kept.get(values.fold(resource), resource) for resource in typed)
    so_far = settings  # with the new names up to here, which must also differ from each other
    for resource in resources:
        if resource not in before:
            # A Resource that was dropped keeps its name, for the history, and can come back.
            back = resource not in (*settings.all_resources, *terms.NOUNS)
            respelt = (old for old in before if values.fold(old) == values.fold(resource))
            check_name_is_free(resource, so_far, but=next(respelt, resource if back else None))
            so_far = replace(so_far, tallies=(*so_far.tallies, resource))
    dropped = [old for old in before if old not in resources]
    if stuck := tuple(Term(old) for old in dropped if old in in_use):
        raise Refusal(
            "{dropped} cannot be dropped while held by {a player} or on offer.",
            N_("Keep it in the list. `/leaderboard` shows who holds it."),
            dropped=stuck,
        )
    if counted := tuple(Term(old) for old in dropped if old in settings.score):
        raise Refusal(
            "{dropped} cannot be dropped while it counts for Score.",
            N_("Take it out of `score` first."),
            dropped=counted,
        )
    changed: dict[str, Any] = {setting: resources}
    return replace(settings, **changed)


def _in_original_terms(text: str, settings: Settings) -> str:
    """Rewrite a typed list with each Resource under its original name, keeping any signs (W3)."""
    if values.fold(text) == "none" or (
        values.is_word(text, values.NONE, settings.spoken) and not settings.find_resource(text)
    ):
        return "none"
    named = {name.term for name in settings.vocabulary}
    dropped = named - {*terms.NOUNS, terms.SHORT_DISH}
    words = _words_for({*settings.all_resources, *dropped}, settings)
    # Accents count here, as a name that is not found is a new Resource.
    by_fold = {values.fold(word): term for word, term in words.items()}

    def find(typed: str) -> str | None:
        typed = "none" if values.fold(typed) == '"none"' else typed  # as `shown` quotes it
        if (own := settings.own_term(typed)) in dropped:
            return own
        return find_term(typed, by_fold, settings, lambda word, known: known.get(values.fold(word)))

    def original(part: str) -> str:
        sign, rest = values.split_sign(part)
        if term := find(part):
            return part if values.fold(part) == values.fold(term) else term  # it may be respelt
        return ("+" if sign > 0 else "-") + term if sign and (term := find(rest)) else part

    parts = _parts(text)
    if parts and settings.spoken is not ENGLISH and not find(parts[-1]):
        last = re.split(settings.spoken.conjunction, parts[-1])  # as the bot writes its lists
        parts[-1:] = last if all(map(find, last)) else parts[-1:]
    return "".join(f"{original(part)}," for part in parts)  # "None," is a list of one


def _words_for(resources: Collection[str], settings: Settings) -> dict[str, str]:
    """Map what may be typed to each term: the original, and what it is called here (W3, W5)."""
    forms, names = settings.spoken.forms, settings.vocabulary
    return {word: one for one in resources for word in (*terms.forms(one, ()), *forms(one, names))}


def spellings(settings: Settings) -> dict[str, str]:
    """Map every word for a term, original or given, to the term that it stands for."""
    named = (name.term for name in settings.names)
    words = _words_for([*settings.all_resources, *terms.NOUNS, *named], settings)
    return dict.fromkeys(_words_for([terms.SHORT_DISH], settings), terms.DISH) | words


def find_term(
    typed: str,
    words: Mapping[str, str],
    settings: Settings,
    match: Callable[[str, Mapping[str, str]], str | None] = matching.only,
) -> str | None:
    """Find a term by one of its `words`, allowing a final s more or less if unambiguous (W3)."""
    if term := match(typed, words):
        return term
    if values.fold(typed) in (*terms.KEYWORDS, *map(values.fold, spellings(settings))):
        return None
    found = {match(form, words) for form in spelling.give_or_take_s(typed)} - {None}
    return found.pop() if len(found) == 1 else None


def check_name_is_free(name: str, settings: Settings, but: str | None) -> None:
    """Refuse a name that would be read as something else. It may stand for the term `but` (W1)."""
    key, others = values.fold(name), spelling.give_or_take_s(name)
    known = [(values.fold(word), term) for word, term in spellings(settings).items()]
    meant = (*(term for word, term in known if word == key), settings.own_term(name))
    if term := next((term for term in meant if term != but), None):
        words = N_("“{name}” already means {term} in this game.")
        called = Term(name) if settings.spoken.owns(name, settings.vocabulary) else name
        raise Refusal(words, _ANOTHER_NAME, name=called, term=Term(term))
    if (key, but) in known:  # a name that is in use stays valid, even if these checks are newer
        return
    if term := next((term for word, term in known if word in others and term != but), None):
        words = N_(
            "“{name}” already means {term}, as a final s makes no difference to what is typed."
        )
        raise Refusal(words, _ANOTHER_NAME, name=name, term=Term(term))
    translated = (values.is_word(name, word, settings.spoken) for word in _TRANSLATED_KEYWORDS)
    if key.strip('"') in terms.KEYWORDS or any(translated):
        words = N_("“{name}” has a meaning of its own in settings, steps, trades or rankings.")
        raise Refusal(words, _ANOTHER_NAME, name=name)
    if _LIKE_A_STEP.search(spelling.with_plain_digits(name)):
        raise Refusal(
            "In steps and trades, “{name}” would be read as a sign, a number or a roll.",
            N_("Choose a name without one."),
            name=name,
        )
