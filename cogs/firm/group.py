"""The `/firm` group, which each file here adds commands to, and the options that they share.

Anyone can see the commands. Each action checks for itself that the Firm is asking (P7).
"""

from discord.app_commands import Group, describe

firm = Group(
    name="firm", description="Run the game. For Manage Server, or the role chosen at setup."
)
bacterium = Group(
    name="bacterium", description="Give and take what is sold on The Market.", parent=firm
)
dish = Group(name="dish", description="Give and take containers, which make room.", parent=firm)
opportunity = Group(name="opportunity", description="End an Opportunity early.", parent=firm)
rule = Group(name="rule", description="Write, edit and repeal house rules.", parent=firm)

with_reason = describe(reason="Why. It is announced to everyone")
for_one_or_all = describe(player="Everyone active, unless given")
