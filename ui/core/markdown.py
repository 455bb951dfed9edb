"""Lets the Firm's own Markdown into a message, without pings and without spilling past its end."""

import re

_URL = r"https?://[^\s<>]*[^\s<>*~|`\\]"
_TOKEN = re.compile(
    rf"""(?P<kept>
            \\[^\n]                                      # escaped already
          | ```.+?``` | (?<!`)(?P<ticks>``?)[^`]+(?P=ticks)(?!`)  # code
          | <{_URL}> | {_URL}
          | <a?:\w+:\d+>                                 # a server's emoji
          | (?<!\S)\*(?=\s) | (?<=[^\W_])_(?=[^\W_])     # a bullet, 2 * 3 or snake_case
          | \[(?=[^\[\]]*\])
        )
        | (?P<mark>\*{{1,3}}|_{{1,3}}|~~|\|\|)
        | [`\[] | \\\Z""",
    re.VERBOSE | re.DOTALL,
)
_QUOTE_THE_REST = re.compile(r"```.+?```|^ *>>> (?P<rest>.*)", re.MULTILINE | re.DOTALL)
_PING = re.compile(r"@(?=everyone|here|&\d)")


def self_contained(text: str) -> str:
    """The same to a reader. A mention of a member stays, so send it where that cannot ping."""
    text = _escape_unclosed(_QUOTE_THE_REST.sub(_quote_each_line, text))
    text = re.sub(_URL, lambda url: _PING.sub("%40", url[0]), text)
    return _PING.sub("@\u200b", text)  # no backslash stops a ping, but a space of no width does


def _quote_each_line(found: re.Match[str]) -> str:
    """`>>> ` would quote all the rest of the message."""
    if found["rest"] is None:
        return found[0]
    return "> " + re.sub(r"\n(?: *>>> )?", "\n> ", found["rest"])


def _escape_unclosed(text: str) -> str:
    """A mark that is left open would pair with one in the words that follow the text."""
    opened: list[re.Match[str]] = []
    stray: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text):
        if token["kept"]:
            continue
        marks = [one[0] for one in opened]
        if token[0] in marks:
            place = marks.index(token[0])
            stray += opened[place + 1 :]
            del opened[place:]
        elif len(token[0]) == 3 and "".join(marks[-2:]) == token[0]:  # as in **bold *and more***
            del opened[-2:]
        else:
            (opened if token["mark"] else stray).append(token)
    escaped = {place for token in (*opened, *stray) for place in range(*token.span())}
    return "".join(f"\\{one}" if place in escaped else one for place, one in enumerate(text))
