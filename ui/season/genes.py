"""The commitment to a dynasty's Genes and Targets, and the check of them afterwards (L8)."""

import discord

from actions.game.genes import Verified
from rules.core import draws
from rules.core.game import Game
from rules.core.sentences import Code
from ui.core import message, text
from ui.core.text import Said, label, say


def commitment(game: Game) -> str:
    """Return the line for a footer. A dynasty from before there were such seeds has none."""
    if not game.gene_commitment:
        return ""
    if not game.settings.research:
        return label("Commitment for Genes: {hash}", hash=Said(game.gene_commitment))
    return label("Commitment for Genes and Targets: {hash}", hash=Said(game.gene_commitment))


def proof(found: Verified) -> discord.Embed:
    game, seed = found.game, found.game.revealed_gene_seed
    title = say("The Genes and Targets of dynasty {number}", number=game.dynasty)
    promised = Code(game.gene_commitment)
    if not seed:
        said = say("The seed stays secret until the next dynasty begins.")
        fields = {say("Commitment"): say("{hash}", hash=promised)}
        return message.embed(title, said, message.ENDED, fields)
    lines = [
        say("**Commitment** (compare it with the dynasty's first post)\n{hash}", hash=promised),
        say("**Seed** (its SHA-256 is the commitment)\n{seed}", seed=Code(seed)),
        say(
            "Genes follow from the seed and {a Bacterium}'s number, so for #1 it gives {genes}. A "
            "Target follows from the seed and {a player}'s number, which is in "
            "`/game export dynasty:{number}`.",
            genes=draws.draw_genes(seed, 1),
            number=game.dynasty,
        ),
        say(
            "Names checked: {names:,}. Targets checked: {targets:,}. A name that somebody chose is "
            "not drawn, and is left out.",
            names=found.bacteria,
            targets=found.targets,
        ),
    ]
    if found.wrong_genes:
        numbers = text.fit(found.wrong_genes, 150, show=lambda number: f"#{number}", joint=", ")
        lines.append(say("❌ **These {Bacteria} had other Genes:** {numbers}", numbers=numbers))
    if found.wrong_targets:
        names = text.names(found.wrong_targets, 200)
        lines.append(say("❌ **These {players} had another Target:** {names}", names=names))
    agrees = not (found.wrong_genes or found.wrong_targets)
    if agrees:
        lines.append(say("✅ All of them follow from the seed."))
    colour = message.FIRM if agrees else message.TROUBLE
    return message.embed(title, text.join("\n\n", lines), colour)
