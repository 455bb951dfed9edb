"""The Confirm and Cancel buttons that every preview ends with."""

from discord import ButtonStyle

from actions import confirming
from rules.log import Record
from ui import records
from ui.core.controls import Answer, Control, Press
from ui.core.message import Button, Message
from ui.core.text import label, say


class Confirm(Control, verb="confirm"):
    token: str

    def answer(self, press: Press) -> Answer[Record]:
        return Answer(confirming.confirm(self.token), records.done, in_place=True)


class Cancel(Control, verb="cancel"):
    token: str

    def answer(self, press: Press) -> Answer[bool]:
        return Answer(confirming.cancel_preview(self.token), _cancelled, in_place=True)


def _cancelled(in_time: bool) -> Message:
    if in_time:
        return Message(say("Cancelled. Nothing was changed."))
    return Message(say("That preview had been used or had lapsed. `/history` shows what was done."))


def confirm_buttons(token: str) -> list[Button]:
    return [
        Confirm(token).button(label("Confirm"), ButtonStyle.danger),
        Cancel(token).button(label("Cancel")),
    ]
