"""Tables that have a name. All but the shorthand is for display only."""

from typing import NamedTuple


class Preset(NamedTuple):
    title: str
    shorthand: str
    description: str
    word_for_stand: str = "stand"


PRESETS = {
    "classic": Preset(
        "Classic",
        "1D S17 NOBJ NOPEEK ND NDAS NSP NS NINS HIT21 CSM",
        "Get closer to 21 than the dealer without going over. One of the dealer's cards is "
        "hidden. If you bust you lose at once; equal totals are a draw.",
        "stay",
    ),
    "simple": Preset(
        "Simple",
        "1D S17 NOBJ ENHC ND NDAS NSP NS NINS HIT21 CSM TIES-LOSE BUST-PUSH",
        "No card is hidden, and the dealer always plays the hand out. If you both bust it is "
        "a draw; the dealer wins equal totals.",
        "stick",
    ),
    "casino": Preset(
        "Casino",
        "6D H17",
        "The usual casino game: six decks, blackjack pays 3 to 2, and the dealer hits soft 17.",
    ),
    "strip": Preset(
        "Strip",
        "6D S17 DAS RSA LS",
        "A high-limit table: the dealer stands on soft 17, and you may surrender and resplit aces.",
    ),
    "downtown": Preset(
        "Downtown",
        "2D H17 DAS 65%",
        "Two decks, shuffled after about two thirds. The dealer hits soft 17.",
    ),
    "atlantic-city": Preset(
        "Atlantic City",
        "8D S17 DAS LS",
        "Eight decks. The dealer stands on soft 17, and you may surrender.",
    ),
    "european": Preset(
        "European",
        "6D S17 ENHC D9 DAS SP2",
        "The dealer takes no second card until you have played. Double on 9 to 11, split once.",
    ),
    "vegas": Preset(
        "Vegas",
        "6D H17 6:5",
        "The usual low-limit table: blackjack pays only 6 to 5, which triples the house edge.",
    ),
    "uk": Preset(
        "UK",
        "6D S17 ENHC",
        "The dealer takes no second card until you have played. Typical: check the placard.",
    ),
    "australian": Preset(
        "Australian",
        "8D S17 ENHC OBO D9 SP2",
        "No hole card, but a dealer's blackjack takes only your original bet. Double on 9 to 11, "
        "split once. Typical: check the placard.",
    ),
    "single-deck": Preset(
        "Single deck",
        "1D H17 NDAS 6:5 50%",
        "One deck, but blackjack pays only 6 to 5, which costs more than the single deck gives.",
    ),
    "spanish-21": Preset(
        "Spanish 21",
        "6D H17 SPANISH 21WINS BONUS DAN DDR LS RSA HSA DSA",
        "The 10s are out of the decks. In return your 21 always wins, some 21s pay a bonus, and "
        "you may double on any number of cards and then rescue the hand.",
    ),
    "free-bet": Preset(
        "Free Bet",
        "6D H17 FREE PUSH22 RSA",
        "The house pays for your doubles on hard 9 to 11, and for every split but of tens. In "
        "return a dealer's 22 pushes.",
    ),
}
