"""The game by single keys."""

import time
from collections.abc import Iterable
from itertools import zip_longest

from rich.text import Text

from upcard.cli.output import console, progress_bar, take_reading
from upcard.cli.terminal import keys
from upcard.cli.terminal.pictures import (
    TONES,
    choice_hints,
    key_hints,
    odds_picture,
    table_picture,
    title_line,
    tray_line,
)
from upcard.cli.terminal.screen import Screen, full_screen
from upcard.errors import BetError, IllegalActionError, SettingError
from upcard.game.actions import Action
from upcard.game.round import Phase
from upcard.game.view import Frame, View
from upcard.player.player import BASIC
from upcard.room import coaching
from upcard.room.coaching import BetCoach, Coach, read_placed, sit_out
from upcard.room.purse import Coaching
from upcard.room.session import Session
from upcard.steps import finish
from upcard.text.account import result_line, spoken
from upcard.text.advice import RUNNING_COUNT, Advice
from upcard.text.bet_advice import BetAdvice
from upcard.text.circles import placard_of
from upcard.text.indices import summary_of
from upcard.text.scene import cards_left, choices_of
from upcard.words import chips, listing, plural

PACE = 0.45  # Seconds between the dealer's cards.
SKIP = "x"  # For the quiz. No move has this key, so it is not pressed by habit.
WATCH = "w"  # Sits a round out.
TYPING = 0.5  # Keys that come within so many seconds may be one word.


def play(session: Session, bet: int | None, stakes: list[int]) -> None:
    if session.system and session.purse.coaching is not Coaching.OFF:
        with progress_bar("Computing the index plays") as progress:
            finish(coaching.prepare(session.store, session.rules, session.player), progress)
    try:
        with full_screen() as screen:
            TerminalTable(session, screen, bet, stakes).run()
    finally:
        console().print(_standing(session))
        if not (session.table.is_over or session.practice or session.unsaved):
            console().print("The round will be waiting for you.")


def _standing(session: Session) -> str:
    if not session.rules.has_chips:
        return " · ".join(session.purse.tally(session.rules))
    bankroll, winnings = session.table.bankroll or 0, session.purse.winnings
    return f"Chips {chips(bankroll)} · winnings {chips(winnings, signed=True)}"


class TerminalTable:
    def __init__(
        self, session: Session, screen: Screen, bet: int | None, stakes: list[int]
    ) -> None:
        self.session, self.screen = session, screen
        # The answer to the quiz, or a bet and after each + a side bet's stake.
        self.typed = "+".join(map(str, [bet or "", *stakes]))
        self.notes = [Text(line, "dim") for line in take_reading(takes_limits=True)]
        self.standing = _standing(session)
        self.shows_odds = False
        self.moved_at = float("-inf")
        self.warned_of: Action | list[int] | None = None  # A move, or bets.

    def run(self) -> None:
        session = self.session
        if session.table.is_over and not session.rules.has_chips:
            self.show(session.deal())  # With no bet to place there is nothing to wait for.
        while True:
            self.draw()
            key = keys.read_key()
            if key.strip() in ("q", "quit"):
                return
            try:
                self.press(key)
            except (BetError, IllegalActionError, SettingError) as error:
                self.notes = [Text(str(error), "yellow")]
                if time.monotonic() - self.moved_at < TYPING:
                    # The move was a word's first letter. The rest of the word must not be moves.
                    keys.wait_for_quiet(TYPING)

    def press(self, key: str) -> None:
        session, purse = self.session, self.session.purse
        if key == "c":
            modes = list(Coaching)
            mode = modes[(modes.index(purse.coaching) + 1) % len(modes)]
            session.set_coaching(mode, purse.quiz)
        elif key == "o":
            self.shows_odds = not self.shows_odds
        elif session.table.is_over:
            self.press_between_rounds(key)
        elif key == "?":
            self.advise(finish(Coach.at(session).hint()), "bold")
        else:
            self.move(key)

    def press_between_rounds(self, key: str) -> None:
        session = self.session
        if not session.takes_bets:
            if key in (keys.ENTER, " "):
                self.notes = []
                session.go_on()
            return
        if session.quiz_due:
            self.press_at_the_quiz(key)
            return
        choices = session.bet_choices
        if key == WATCH and choices.may_sit_out:
            self.typed, self.notes = "", []
            self.deal("out")
        elif key == "?" and choices.is_judged:
            self.advise(finish(BetCoach.before_deal(session).hint()), "bold")
        elif session.rules.has_chips:
            pressed, letters = key.replace("\t", self.next_field()), "x" if choices.hands else ""
            self.typed = keys.edit_number(self.typed, pressed, letters)
        if key == " " or key.endswith(keys.ENTER):
            typed, self.typed, self.notes = self.typed, "", []
            self.deal(typed)

    def press_at_the_quiz(self, key: str) -> None:
        """Enter alone does nothing: it is the key that has dealt every round until now."""
        self.typed = "" if key == SKIP else keys.edit_number(self.typed, key)
        if key == SKIP or (self.typed and key.endswith(keys.ENTER)):
            typed, self.typed, self.notes = self.typed, "", []
            if feedback := coaching.answer_quiz(self.session, typed):
                self.notes = [Text(feedback.headline, _tone(feedback.right)), Text(feedback.reason)]

    def next_field(self) -> str:
        """What Tab types."""
        offers = 0 if self.session.quiz_due else len(self.session.table.seating.side_bets)
        return "+" if self.typed.count("+") < offers else ""

    def fields(self, typed: str) -> list[str]:
        """The bet and each side bet's stake. What has not been typed is as it was last time."""
        last = ["/".join(map(str, each)) for each in (self.session.bets, *self.session.side_stakes)]
        given = typed.split("+") if len(last) > 1 else [typed]
        return [new or old for new, old in zip_longest(given, last, fillvalue="")]

    def deal(self, typed: str) -> None:
        session = self.session
        bet, *stakes = self.fields(typed)
        bets = read_placed(session, bet)
        if self.warns_of_bets(bets):
            self.typed = typed if bets else ""
            return
        if bets:
            self.show(session.deal(bets, session.read_stakes([it.split("/") for it in stakes])))
        else:
            self.show(finish(sit_out(session)))
        if session.purse.coaching.gives_verdicts and (coach := BetCoach.after_deal(session)):
            self.draw()
            shuffled, verdict = self.notes, finish(coach.verdict())
            self.advise(verdict, _tone(not verdict.is_wrong))
            self.notes[:0] = shuffled
        if session.new_side_bets:
            from upcard.uses.side_bet import price_of

            self.draw()
            price = price_of(session.new_side_bets, session.rules)
            self.notes += [Text(price.headline, "bold"), Text(price.reason)]

    def warns_of_bets(self, bets: list[int]) -> bool:
        session = self.session
        warned_of, self.warned_of = self.warned_of, None
        if bets == warned_of or not (
            session.purse.coaching.warns and session.bet_choices.is_judged
        ):
            return False
        if warning := finish(BetCoach.before_deal(session, bets).warning()):
            self.advise(warning, "bold yellow")
            self.notes.append(Text("Think again, or press the same key to go ahead.", "yellow"))
            self.warned_of = bets
        return warning is not None

    def move(self, key: str) -> None:
        session, view = self.session, self.session.table.view
        try:
            action = keys.typed_action(key)
        except IllegalActionError:
            legal = [choice.key for choice in choices_of(view)]
            raise IllegalActionError(f"Press {listing(legal, 'or')}.") from None
        coach, warned_of, self.warned_of = Coach.at(session), self.warned_of, None
        if action is not warned_of and (warning := finish(coach.warning(action))):
            self.advise(warning, "bold yellow")
            self.notes.append(Text("Think again, or press the same key to play it.", "yellow"))
            self.warned_of = action
            return
        frames = session.act(action)
        self.notes = []
        self.show(frames)
        self.moved_at = time.monotonic()
        if coach.mode.gives_verdicts:
            self.draw()
            verdict = finish(coach.verdict(action))
            self.advise(verdict, _tone(not verdict.cost))

    def advise(self, advice: Advice | BetAdvice, style: str) -> None:
        self.notes = [Text(advice.headline, style)]
        if advice.reason:
            self.notes.append(Text(advice.reason))
        if advice.note:
            self.notes.append(Text(advice.note, "dim"))

    def show(self, frames: Iterable[Frame]) -> None:
        """Go through what happened, at a pace that can be followed where others are playing."""
        computers = self.session.table.dealt.computer_seats
        for frame in frames:
            event = frame.event
            dealer_draws = event.card and len(frame.view.dealer) > 1
            if event.kind == "shuffle" and (said := spoken(frame, computers)):
                self.notes = [Text(said, "bold yellow")]
            elif dealer_draws or (event.action and (frame.view.sat_out or event.seat in computers)):
                self.compose(frame.view, [Text()])
                keys.pause(PACE)

    def draw(self) -> None:
        session, view = self.session, self.session.table.view
        scene = session.scene()
        footer = [Text(result_line(scene), TONES[scene.winner]), *self.notes]
        prompt = self.prompt(view)
        if self.shows_odds and view.legal_actions:
            self.compose(view, footer + prompt)  # The cards never wait for the odds.
            footer += odds_picture(coaching.odds_panel(view))
        self.compose(view, footer + prompt)

    def prompt(self, view: View) -> list[Text]:
        session, width = self.session, self.screen.width
        lines: list[Text] = []
        if view.legal_actions:
            hints = choice_hints(choices_of(view))
        elif session.quiz_due and session.takes_bets:
            lines = [Text.assemble(f"{RUNNING_COUNT} ", (self.typed + "_", "bold"))]
            hints = [("Enter", "Answer"), (SKIP, "Skip")]
        else:
            hints = [("Enter", session.next_step)]
            if session.rules.has_chips and session.takes_bets:
                lines = self.bet_lines()
                if self.next_field():
                    hints.append(("Tab", "Side bet"))
                if session.bet_choices.may_sit_out:
                    hints.append((WATCH, "Sit out"))
        mode = session.purse.coaching
        coach = (
            [("c", "Coach")] if mode is Coaching.OFF else [("c", f"Coach: {mode}"), ("?", "Hint")]
        )
        extras = [*coach, ("o", "Odds"), ("q", "Quit")]
        return lines + key_hints(hints, width) + key_hints(extras, width, "dim")

    def bet_lines(self) -> list[Text]:
        offers = self.session.table.seating.side_bets
        names = ["Bet", *(offer.bet.title for offer in offers)]
        amounts = self.fields(self.typed)
        at = min(self.typed.count("+"), len(offers))
        if self.typed and not self.typed.endswith("+"):
            amounts[at] += "_"
        lines = [
            Text.assemble(f"{name} ", (amount, "bold"))
            for name, amount in zip(names, amounts, strict=False)
        ]
        as_hands = "".join(
            f", or {n}x10 for {plural(n, 'hand')}" for n in self.session.bet_choices.hands
        )
        lines[at].append(f"  (type to change{'' if at else as_hands})", "dim")
        return lines

    def compose(self, view: View, footer: list[Text]) -> None:
        session, screen = self.session, self.screen
        header = [
            title_line(session.rules) + Text(" · practice" if session.practice else "", "dim")
        ]
        # The standing waits for the end of the round, or it would give the result away.
        if view.legal_actions or view.phase is Phase.OVER:
            self.standing = _standing(session)
        header.append(Text(self.standing, "dim"))
        if placard := placard_of(session.table.seating.limits):
            header.append(Text(" · ".join(placard), "dim"))
        if session.rules.penetration is not None:
            header.append(Text(_shoe_line(session, view), "dim"))
        if session.player != BASIC:
            header.append(Text(summary_of(session.player), "dim"))
        if session.notice:
            header.append(Text(session.notice, "yellow"))
        header, footer = screen.wrap(header), screen.wrap(footer)
        room = screen.height - len(header) - len(footer) - 2
        table = table_picture(session.scene(view), screen.width, room) if view.seats else []
        screen.show([*header, Text(), *table, Text(), *footer])


def _shoe_line(session: Session, view: View) -> str:
    """Someone who keeps the count in the head must also judge the decks by eye."""
    if view.shuffle_due:
        shoe = "Shuffle next"
    elif session.system and session.purse.quiz:
        shoe = tray_line(len(view.seen), view.rules.shoe_size)
    else:
        shoe = f"Shoe {cards_left(view)}"
    return " · ".join(filter(None, [shoe, coaching.count_line(session, view)]))


def _tone(right: bool) -> str:
    return TONES["player" if right else "dealer"]
