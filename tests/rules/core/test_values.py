import pytest

from rules.core import values
from rules.core.refusal import Refusal


@pytest.mark.parametrize(
    "typed",
    [
        "1000",
        " 1000 ",
        "1,000",
        "1 000",
        "1\u00a0000",
        "1'000",
        "+1000",
        "1000.0",
        "1,000.00",
        "１０００",
    ],
)
def test_a_thousand_as_people_type_it(typed):
    assert values.read_whole(typed, "It") == 1000


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        *(
            (typed, "in digits")
            for typed in ("", "ten", "1e9", "nan", "inf", "0x10", "1,0,0", "9" * 5000)
        ),
        *(
            (typed, "fraction")
            for typed in ("7.5", "7,5", "0.001", "1.000", "1000,000", "1000.000", "10,00", "1,0000")
        ),
    ],
    ids=lambda value: value[:10],
)
def test_what_is_not_plainly_a_whole_number_is_refused(typed, says):
    with pytest.raises(Refusal, match=says):
        values.read_whole(typed, "It")


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("48", 48),
        ("1.5", 1.5),
        ("1,5", 1.5),
        (".5", 0.5),
        ("2 Hours", 2),
        ("2 days", 48),
        ("90m", 1.5),
        ("1h30m", 1.5),
        ("2 days 3 hours", 51),
        ("4 minutes 30 seconds", 0.075),
        ("٢٤", 24),
    ],
)
def test_hours(typed, hours):
    assert values.read_hours(typed, "It") == hours


@pytest.mark.parametrize("typed", ["1,000", "-1", "nan", "inf", "1e2", "2 moons", "1h30", "1 30m"])
def test_doubtful_hours_are_refused(typed):
    with pytest.raises(Refusal, match="number of hours"):
        values.read_hours(typed, "It")


@pytest.mark.parametrize(
    "typed", ["", " ", "x" * 41, "a,b", "a\nb", "a\u2028b", "\u202egnp.exe", "\u200b"]
)
def test_p2_bad_names(typed):
    with pytest.raises(Refusal, match="Bacterium's name"):
        values.read_bacterium_name(typed)


def test_p2_good_names():
    assert values.read_bacterium_name(" E\u0301coli 🦠 ") == "Écoli 🦠"
    assert values.read_bacterium_name("x" * 40) == "x" * 40


@pytest.mark.parametrize("typed", ["", "123456789", "A B", "A-1", "`"])
def test_bad_labels(typed):
    with pytest.raises(Refusal, match="1 to 8 letters or digits"):
        values.read_label(typed)
