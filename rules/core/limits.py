"""Limits on what may be asked for. None of them ever blocks a refund or a settlement."""

MOST_AMOUNT = 10**9  # a Price, a Bid or a grant
MOST_BALANCE = 10**12  # after a grant or an import
MOST_DISHES = 10
MOST_RESOURCES = 12
MOST_STEPS = 20
MOST_DICE = 20  # in one roll
MOST_SIDES = 10**6
MOST_HOUSE_RULES = 50
MOST_OFFERS = 5  # open at once, by one player
MOST_CANCELLED_ALOUD = 20  # Entries at a dynasty's end. Of more, only the cards tell
MOST_FOR_THE_LEAD = 200  # players, past which only the leaderboard and the board say who leads
MOST_FORMER_PLAYERS = 500  # in a dynasty, past which whoever is forgotten cannot join it again
MOST_PREVIEWS = 10  # of one person's, waiting for Confirm
MOST_ROSTER_PREVIEWS = 3  # of one server's
MOST_WORK_FOR_ALL = 50_000  # steps and dice in an Act, over all the players whom it reaches

MOST_NAMES_CHECKED = 1000  # rows of a roster that go by name: each costs a request to Discord

LONGEST_LABEL = 8
LONGEST_NAME = 40  # of a Bacterium or a dynasty
LONGEST_RESOURCE = 24
LONGEST_REASON = 500
LONGEST_RULE = 1000
LONGEST_STEPS = 1200  # the most steps fit, each with the longest name
LONGEST_COOLDOWN = 365 * 24  # hours

MOST_ROSTER_BYTES = 2**20
MOST_ROSTER_ROWS = 10_000
MOST_ROSTER_COLUMNS = 200  # with a heading: an export has one for each label that any dish has
MOST_ROSTER_CELLS = 200_000  # rows times columns
MOST_ROSTER_BACTERIA = 60_000  # the most rows, each with the default two dishes full
LONGEST_ROSTER_CELL = 100
LONGEST_ROSTER_DISH = 1000  # a dish's cell: the fullest fits, with its guards
MOST_ENROLLED = 200  # by one roster: each costs a request to Discord
