import pytest
from hypothesis import given
from hypothesis import strategies as st

from ui import text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("plain, isn't it? (yes)", "plain, isn't it? (yes)"),
        ("[a](b) **c** [d](e)", r"\[a\](b) \*\*c\*\* \[d\](e)"),
        ("`a`\n# b", r"\`a\` \# b"),
        ("<t:1:R> </join:1> <#2>", r"\<t\:1:R\> \</join:1\> \<\#2\>"),
        ("@everyone <@&1>", "@\u200beveryone \\<@\u200b&1\\>"),
        ("1. first", r"1\. first"),
        ("- item", r"\- item"),
        ("https://a.example", r"https\://a.example"),
        ("discord.gg/abc :fire:", "discord\u200b.gg/abc \\:fire:"),
        ("שלום 5", "\u2068שלום 5\u2069"),
        ("a" + "\u0301" * 30, "a" + "\u0301" * 4),
        ("a\u202eb\\", "a b\\\\"),
    ],
)
def test_escape(typed, shown):
    assert text.escape(typed) == shown


def test_a_reason_keeps_mentions_of_members_and_channels_and_nothing_else():
    assert text.reason("see <#12>") == "see <#12>"
    assert text.reason("for <@12> *and* <@&3>") == "for <@12> \\*and\\* \\<@\u200b&3\\>"


@given(st.lists(st.text(max_size=90), max_size=200), st.integers(300, 1024))
def test_a_list_always_fits_and_says_how_many_it_left_out(items, limit):
    fitted = text.fit(items, limit, joint=", ", rest="more")
    assert text.length(fitted) <= limit
    assert fitted == ", ".join(items) or fitted.endswith("more: see more")
    assert [item for run in text.split(items, limit) for item in run] == items
