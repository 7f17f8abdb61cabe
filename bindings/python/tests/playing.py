"""Unlike games that are quick to solve, and random play of them."""

import random

import hotdice

CARD = hotdice.Rules.from_toml(
    """
name = "Small card"
dice = 3
sides = 3
pick = "one"

[reroll]
times = 1

[card]
bonus = { boxes = ["ones", "twos"], from = 5, points = 7 }

[[combo]]
name = "ones"
dice = "1{1,}"
score = "sum"

[[combo]]
name = "twos"
dice = "2{1,}"
score = "sum"

[[combo]]
name = "run"
dice = "1 2 3"
score = 9
""",
    "small-card",
)

GAMES = {
    "a race": ("pig", {"set": {"game.goal": 20}}),
    "keeps": ("farkle-simple", {"set": {"game.goal": 500}}),
    "a card": (CARD, {}),
    "re-rolls": ("threes", {}),
    "one throw": ("cul-de-chouette", {"set": {"game.goal": 60}}),
    "triggers": ("shut-the-box", {}),
    "a bag": ("zombie-dice", {"dice": 5, "set": {"game.goal": 2}}),
}


def random_play(match, seed=1):
    """Gives the match before each of its steps, and once it is over."""
    chance = random.Random(seed)
    while not match.is_over:
        yield match
        if match.next == "dice":
            match.throw()
        else:
            match.apply(chance.randrange(match.action_count))
    yield match


def played(match, seed=1):
    *_, last = random_play(match, seed)
    return last
