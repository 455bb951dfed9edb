"""Limits on what may be asked for. None of them ever blocks a refund or a settlement."""

MAX_AMOUNT = 10**9  # a Price, a Bid or a grant
MAX_BALANCE = 10**12  # after a grant or an import
MAX_DISHES = 10
MAX_RESOURCES = 12
MAX_STEPS = 20
MAX_STEPS_IN_ALL = 60  # with those in every branch
MAX_DICE = 20  # in one roll or formula
MAX_DICE_IN_ALL = MAX_STEPS * MAX_DICE  # in every branch of a rule
MAX_NESTING = 8  # brackets of either kind, one inside another
MAX_OPERATIONS = 60  # in the formulas of one step and its branches
MAX_INTERMEDIATE = 10**18  # any part of a formula, above or below 0
MAX_SIDES = 10**6
MAX_HOUSE_RULES = 50
MAX_OFFERS = 5  # open at once, by one player
MAX_CANCEL_ANNOUNCEMENTS = 20  # Entries cancelled at a dynasty's end; more show only on cards
MAX_PLAYERS_TO_SHOW_LEAD = 200  # with more, only the leaderboard and the board say who leads
MAX_FORMER_PLAYERS = 500  # in a dynasty, past which whoever is forgotten cannot join it again
MAX_PREVIEWS = 10  # waiting for Confirm, for each person
MAX_ROSTER_PREVIEWS = 3  # waiting for Confirm, for each server
MAX_STEPS_FOR_ALL = 50_000  # steps and dice in an Act, over all the players whom it reaches

MAX_NAMES_CHECKED = 1000  # rows of a roster that go by name: each costs a request to Discord

LONGEST_LABEL = 8
LONGEST_NAME = 40  # of a Bacterium or a dynasty
LONGEST_RESOURCE = 24
LONGEST_REASON = 500
LONGEST_RULE = 1000
LONGEST_STEPS = 1200  # enough for MAX_STEPS steps, each with the longest name
LONGEST_RULE_STEPS = 4000  # in a house rule: what a field of a Discord form holds
LONGEST_ROLL = 1200  # enough for the standard form of any roll within the other limits
LONGEST_COOLDOWN = 365 * 24  # hours

MAX_ROSTER_BYTES = 2**20
MAX_ROSTER_ROWS = 10_000
MAX_ROSTER_COLUMNS = 200  # with a heading: an export has one for each label that any dish has
MAX_ROSTER_CELLS = 200_000  # rows times columns
MAX_ROSTER_BACTERIA = 60_000  # the most rows, each with the default two dishes full
LONGEST_ROSTER_CELL = 100
LONGEST_ROSTER_DISH = 1000  # a dish's cell: the fullest dish fits, with its escape characters
MAX_ENROLLED = 200  # by one roster: each costs a request to Discord
