"""Presses a button by its id, as on a private message that an earlier release sent."""


async def button(table, member, custom_id):
    """A private message with that one button, labelled Old."""
    message = (await table.do(member, "help")).message
    stored = table.env.backend.get_message(table.channel.id, message.id)
    old = {"type": 2, "style": 1, "label": "Old", "custom_id": custom_id}
    stored.components = [{"type": 1, "components": [old]}]
    return message


async def press_id(table, member, custom_id):
    return await table.press(member, await button(table, member, custom_id), "Old")
