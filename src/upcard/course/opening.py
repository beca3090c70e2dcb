"""The game itself, for someone who has never played: stacked hands, dealt by the real engine."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from upcard.cards.lists import parse_cards
from upcard.course.sitting import Script, Sitting, Step, go_on, lettered, moves_of
from upcard.game.actions import Action
from upcard.game.round import Phase
from upcard.game.rules import Double, HoleCard, Rules, Surrender
from upcard.game.view import Frame
from upcard.room.table import SeatedTable, Seating
from upcard.table import Table
from upcard.text.advice import Feedback
from upcard.text.rules import action_word
from upcard.words import chips, listing, percent


class Page(NamedTuple):
    heading: str
    words: Sequence[str]
    rule: Sequence[str] = ()


class Quiz(NamedTuple):
    prompt: str
    answers: Sequence[str]  # The first is right.
    why: str
    cards: str = ""  # To show, where it is not asked at the table.


class Move(NamedTuple):
    action: Action  # The only one that may be chosen.
    prompt: str


class Deal(NamedTuple):
    player: str  # The first two cards, and then those that are drawn.
    dealer: str
    beats: Sequence[Move | Quiz] = ()
    moral: str = ""  # With one, the round is played to its end.


class Chapter(NamedTuple):
    name: str
    title: str
    text: str
    beats: Sequence[Page | Quiz | Deal]
    check: Sequence[Quiz]  # Whoever gets these right skips it.


def chapters(table: Table) -> list[Chapter]:
    rules = table.rules
    found = [_cards(), _playing(table), _bigger_bets(rules), _this_table(rules), _signals(rules)]
    return [chapter for chapter in found if chapter.beats]


def _cards() -> Chapter:
    aim = [
        "You place a bet, and get two cards. You may then ask for more.",
        "You win if your cards add up to more than the dealer's, without going over 21.",
        "You play only against the dealer, who shows you just one card until you have finished.",
    ]
    total = "What is your total?"
    soft: list[Move | Quiz] = [
        Quiz(
            f"An ace counts 11, unless that takes you over 21. {total}",
            ["16", "6", "15"],
            "11 + 5 = 16.",
        ),
        Move(
            Action.HIT, "A hand with an ace worth 11 is called soft. Now take a card: choose Hit."
        ),
        Quiz(
            f"Now 11 would take you over 21, so the ace counts 1. {total}",
            ["15", "16", "25"],
            "1 + 5 + 9 = 15.",
        ),
    ]
    plain = Quiz(
        f"Your two cards are at the bottom. Add them up. {total}",
        ["12", "11", "13"],
        "7 + 5 = 12.",
    )
    court = Quiz(f"A jack, queen or king counts 10. {total}", ["16", "7", "19"], "10 + 6 = 16.")
    kinds = [
        "A hand is soft while it has an ace that counts 11. Every other hand is hard.",
        "So an ace and a 5 make soft 16, while a king and a 6 make hard 16.",
        "One more card can never take a soft hand over 21, since the ace can drop to 1.",
    ]
    which = Quiz(
        "What is this hand called?",
        ["Soft 18", "Hard 18", "Hard 8"],
        "The ace counts 11, so the hand is soft.",
        "AH 7C",
    )
    three = Quiz(
        "And this one?",
        ["Hard 17", "Soft 17", "Hard 27"],
        "11 would take you over 21, so the ace counts 1 and the hand is hard.",
        "AS 6D KC",
    )
    beats: list[Page | Quiz | Deal] = [
        Page("Beat the dealer", aim),
        Deal("7 5", "9 8", [plain]),
        Deal("K 6", "9 8", [court]),
        Deal("A 5 9", "8 Q", soft),
        Page("Soft and hard", kinds),
        which,
        three,
    ]
    text = "What the cards are worth, and what makes a hand soft or hard."
    return Chapter("cards", "The cards", text, beats, [which, three])


def _playing(table: Table) -> Chapter:
    rules, stand = table.rules, action_word(table.rules, Action.STAND)
    pay = "A win pays as much as you bet." if rules.has_chips else "The higher total wins."
    bust = "Going over 21 is called a bust."
    bust += "" if rules.both_bust_push else " You lose at once, even if the dealer busts later."
    soft_17 = " At this table the dealer also hits a soft 17." if rules.hits_soft_17 else ""
    tie = "A tie is called a push: nobody wins, and you keep your bet."
    if rules.ties_lose or not rules.has_chips:
        tie = "At this table a tie is a loss." if rules.ties_lose else "Nobody wins a tie."
    must = Quiz(
        "You have stopped at 15, and the dealer has 16. What does the dealer do?",
        ["Takes a card", "Stops and wins", "May choose"],
        "The dealer must hit 16 or less, whatever you hold.",
    )
    natural = Quiz(
        "Which of these is a blackjack?",
        ["Ace, king", "7, 7, 7", "King, jack"],
        "A blackjack is 21 in the first two cards: an ace, and any card worth 10.",
    )
    win = [
        Move(Action.HIT, "You have only 12. To hit is to take another card."),
        Move(Action.STAND, f"20 is a fine total. To {stand} is to take no more cards."),
    ]
    watch = "The dealer has no choice, but must hit until reaching 17 or more."
    beats: list[Page | Quiz | Deal] = [
        Deal("8 4 8", "K 8", win, f"The dealer plays after you. {pay}"),
        Deal(
            "K 6 Q",
            "9 8",
            [Move(Action.HIT, "16 will probably lose. Take the risk, and hit.")],
            bust,
        ),
        Deal(
            "K 3",
            "6 Q 9",
            [Move(Action.STAND, f"{watch} Choose {stand.title()}, and watch.")],
            f"The dealer had 16, and so had to hit.{soft_17}",
        ),
        must,
        Deal("Q 9", "9 K", [Move(Action.STAND, f"19 is a good total, so {stand}.")], tie),
    ]
    if rules.natural_pays is not None:
        bet = table.usual_bet
        paid = f"Here it pays {chips(bet * rules.natural_pays)} for a bet of {chips(bet)}."
        moral = f"21 in your first two cards is called a blackjack. {paid}"
        beats.append(Deal("A K", "9 8", moral=moral))
    check = [must, natural] if rules.natural_pays is not None else [must]
    text = "Hit, stand and bust, and the rule that the dealer must follow."
    return Chapter("playing", "Playing a hand", text, beats, check)


def _bigger_bets(rules: Rules) -> Chapter:
    beats: list[Page | Quiz | Deal] = []
    check, names = [], []
    if rules.double is not Double.NEVER:
        double = "To double is to bet twice as much, and take just one more card. Try it on 11."
        moral = "You won twice as much. Later lessons tell you when to double."
        beats.append(Deal("6 5 9", "6 Q 2", [Move(Action.DOUBLE, double)], moral))
        why = "A double buys exactly one card."
        check.append(
            Quiz(
                "You double. How many more cards do you get?",
                ["Just one", "Two", "As many as I like"],
                why,
            )
        )
        names.append("double")
    if rules.max_hands > 1:
        split = [
            Move(Action.SPLIT, "You may split a pair into two hands, with a bet on each. Try it."),
            Move(Action.STAND, "You play the two hands in turn. The first has 18: stand."),
            Move(Action.STAND, "The second has 18 too. Stand."),
        ]
        moral = "One weak 16 became two good hands."
        beats.append(Deal("8 8 K Q", "7 J", split, moral))
        answers = ["Two hands, two bets", "Two hands, half each", "One new card"]
        why = "Each card starts a hand, and each hand has a whole bet."
        check.append(Quiz("You split a pair. What do you get?", answers, why))
        names.append("split")
    if rules.surrender is not Surrender.NONE:
        give_up = "This hand will probably lose. Surrender: give it up, and keep half your bet."
        moral = "Only a few of the very worst hands are worth giving up."
        beats.append(Deal("K 6", "Q 9", [Move(Action.SURRENDER, give_up)], moral))
        names.append("surrender")
    if rules.insurance:
        tens = percent(Fraction(rules.shoe_counts[-1], rules.shoe_size - 1), 0)
        offer = (
            "With an ace showing, you are offered insurance. It is an extra bet that wins if the "
            "dealer has blackjack. Decline it."
        )
        why = f"It pays 2 to 1, so it needs to win 33% of the time. It wins only {tens}."
        moves = [Move(Action.DECLINE, offer), Move(Action.STAND, "Now play as usual: stand on 20.")]
        beats.append(Deal("K Q", "A 8", moves, f"Never take insurance. {why}"))
        answers = ["Never", "With a good hand", "Always"]
        check.append(Quiz("When should you take insurance?", answers, why))
        names.append("decline insurance")
    beats += check[:1]
    text = f"How to {listing(names)}."
    return Chapter("choices", "Your other choices", text, beats, check)


def _this_table(rules: Rules) -> Chapter:
    """It has no check, since even someone who knows the game may not know this."""
    said = {
        "The 10s have been taken out. Jacks, queens and kings are still in.": rules.spanish_deck,
        "Your 21 always wins.": rules.twenty_one_wins,
        "A 21 of five cards or more pays a bonus. So do 6-7-8 and 7-7-7.": rules.bonuses,
        "After doubling you may rescue: give up, and keep half of the stake.": rules.rescue,
        "After doubling you may double again, which is called redoubling.": rules.redouble,
        "Doubling 9, 10 or 11 is free, and so is splitting any pair but 10s. The house puts out "
        "a token for you. It can win a bet, and costs you nothing if it loses.": rules.free_bets,
        "If the dealer ends on exactly 22, that is a tie and not a bust.": rules.push_22,
        f"You win with any {rules.charlie} cards that do not bust.": rules.charlie,
    }
    special = [words for words, holds in said.items() if holds]
    beats = [Page("What is special here", special)] if special else []
    return Chapter("table", "This table", "How it differs from ordinary blackjack.", beats, [])


def _signals(rules: Rules) -> Chapter:
    beside = "Put a second bet beside the first, and hold up"
    signals = {"Hit": "Tap the table behind your cards.", "Stand": "Wave a flat hand over them."}
    if rules.double is not Double.NEVER:
        signals["Double"] = f"{beside} one finger."
    if rules.max_hands > 1:
        signals["Split"] = f"{beside} two fingers."
    if rules.surrender is not Surrender.NONE:
        signals["Surrender"] = "Say it aloud, and draw a line behind your bet."
    seen = {
        "Hit": "You tap the table.",
        "Stand": "You wave a flat hand over your cards.",
        "Double": "You add a second bet, and hold up one finger.",
        "Split": "You add a second bet, and hold up two fingers.",
    }
    moves = [move for move in seen if move in signals]
    quizzes = [
        Quiz(
            f"{seen[move]} What does that mean?",
            [move, *(other for other in moves if other != move)],
            f"{move}: {signals[move][0].lower()}{signals[move][1:]}",
        )
        for move in moves
    ]
    manners = [
        "To buy chips, lay your money on the table between rounds.",
        "Once the cards are out, do not touch your bet, or any card that is dealt face up.",
        "If your cards come face down, hold them in one hand. Scrape them on the table to hit, "
        "and slide them under your bet to stand.",
    ]
    shown = [f"{move}: {how[0].lower()}{how[1:]}" for move, how in signals.items()]
    beats: list[Page | Quiz | Deal] = [
        Page(
            "Show it with your hand",
            ["Saying it is not enough, because the cameras must see it."],
            shown,
        ),
        *quizzes[::-1],
        Page("Table manners", manners),
    ]
    text = "How to show each choice with your hand, and how to behave at the table."
    return Chapter("signals", "Hand signals", text, beats, quizzes[1:3])


def teach(sitting: Sitting, table: Table, chapter: Chapter) -> Script[bool]:
    for number, beat in enumerate(chapter.beats):
        sitting.done = number / len(chapter.beats)
        if isinstance(beat, Page):
            yield Step(options=go_on(), heading=beat.heading, rule=beat.rule, words=beat.words)
        elif isinstance(beat, Quiz):
            yield from quiz(sitting, beat)
        else:
            yield from _play(sitting, table, beat)
    return True


def quiz(sitting: Sitting, asked: Quiz, at: Step | None = None) -> Script[bool]:
    """On a page of its own, or `at` a table."""
    right = asked.answers[0]
    answers = sorted(asked.answers, key=int) if right.isdigit() else sitting.shuffled(asked.answers)
    at = Step(cards=parse_cards(asked.cards)) if asked.cards else at
    step = replace(at, prompt=asked.prompt) if at else Step(heading=asked.prompt)
    step = replace(step, options=lettered(answers), hides_total=True)
    is_right = (yield step) == right
    headline = f"The answer is “{right}”."
    return (yield from sitting.tell(step, Feedback(is_right, headline, asked.why)))


def _play(sitting: Sitting, table: Table, deal: Deal) -> Script[None]:
    seating = Seating(Table(table.rules, table.limits))
    seated = SeatedTable(seating, Fraction(seating.usual_bet * 8), cards=_stack(table.rules, deal))
    frames: Sequence[Frame] = seated.deal([seating.usual_bet])

    def pass_over(wanted: Action | None = None) -> list[Frame]:
        """Some tables make offers that this hand is not about."""
        passed: list[Frame] = []
        while Action.DECLINE in (legal := seated.view.legal_actions):
            is_insurance = seated.view.phase is Phase.INSURANCE
            if wanted in legal and (is_insurance or wanted is Action.SURRENDER):
                break
            passed += seated.act(Action.DECLINE)
        return passed

    for beat in deal.beats:
        frames = [*frames, *pass_over(beat.action if isinstance(beat, Move) else None)]
        step = Step(view=seated.view, frames=frames, seating=seating)
        if isinstance(beat, Quiz):
            yield from quiz(sitting, beat, step)
            frames = []
        else:
            only = [it._replace(legal=it.action == beat.action) for it in moves_of(seated.view)]
            yield replace(step, prompt=beat.prompt, options=only)
            frames = seated.act(beat.action)
    if deal.moral:
        frames = [*frames, *pass_over()]
        while not seated.is_over:  # As after a double, where a table allows a rescue.
            frames += seated.act(Action.STAND)
        yield Step(deal.moral, go_on(), view=seated.view, frames=frames, seating=seating)


def _stack(rules: Rules, deal: Deal) -> list[str]:
    """Where there is no hole card, the dealer's second comes after the player's last."""
    (first, second, *drawn), (upcard, *rest) = deal.player.split(), deal.dealer.split()
    hole = 0 if rules.hole_card is HoleCard.NONE else 1
    return [first, upcard, second, *rest[:hole], *drawn, *rest[hole:]]
