"""The rules, a round, and the game. Standard library only.

Read `upcard.cards` first, and then these, in order. docs/tour.md explains the players' words.

1. `actions`     what a player can do
2. `blackjack`   the game from outside: deal, act, see who won
3. `hand_state`  what a card or an action does to a hand
4. `legal`       which actions the rules allow
5. `settle`      who wins, and how much
6. `seat`        one player's hands and chips
7. `round`       the steps of a round, which use 3 to 6
8. `sitting`     one round after another, with a `shoe` of cards and a `view` for the player

Look a rule up in `rules` when you meet it. The rest can wait until you need it: `bets` checks
amounts, `reasons` words the result, and `side_bets` adds optional wagers.
"""

from upcard.game.actions import Action
from upcard.game.blackjack import Blackjack
from upcard.game.rules import Rules
from upcard.game.view import View

__all__ = ["Action", "Blackjack", "Rules", "View"]
