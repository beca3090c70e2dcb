"""The game as plain lines, for a script to drive."""

from collections.abc import Iterator

from upcard.cli.output import complain, say_reading
from upcard.cli.terminal.keys import input_lines, typed_action
from upcard.errors import BetError, IllegalActionError
from upcard.game.actions import Action
from upcard.reading.pay_tables import write_pays
from upcard.room import coaching
from upcard.room.coaching import BetCoach, Coach, read_placed, sit_out
from upcard.room.session import Session, TableMovedError
from upcard.steps import finish
from upcard.text.account import hand_lines, result_line
from upcard.text.advice import Advice
from upcard.text.bet_advice import BetAdvice
from upcard.text.circles import placard_of
from upcard.text.rules import rules_name
from upcard.text.scene import move_word
from upcard.words import MINUS, chips, listing


def play(session: Session, bet: int | None, stakes: list[int], asks_bets: bool = False) -> None:
    lines = input_lines()
    _name_table(session, stakes)
    say_reading(takes_limits=True)
    noticed = ""
    while True:
        if session.table.is_over:
            if session.next_table:
                session.change_table(session.next_table)
                _name_table(session, stakes)
            print()
            if asks_bets:
                _ask_bet(session, stakes, lines)
            else:
                _deal_flat(session, bet or session.table.seating.usual_bet, stakes)
        if session.notice not in ("", noticed):
            complain(noticed := session.notice)
        while not session.table.is_over:
            _show(session)
            _decide(session, lines)
        _show(session)
        if session.rules.has_chips:
            _say(f"bankroll: {chips(session.purse.bankroll).replace(',', '')}")
        scene = session.scene()
        winner = "none" if session.table.view.sat_out else scene.winner
        _say(f"winner: {winner} - {result_line(scene)}")


def _say(line: str) -> None:
    print(line.replace(MINUS, "-"))


def _name_table(session: Session, stakes: list[int]) -> None:
    seating = session.table.seating
    _say(f"rules: {rules_name(session.rules)}")
    if placard := placard_of(seating.limits):
        _say(f"limits: {', '.join(placard).lower()}")
    for offer in seating.side_bets:
        how = "" if stakes else " (place it with --side-stake)"
        _say(f"side bet: {offer.bet.title} pays {write_pays(offer)}{how}")


def _deal_flat(session: Session, bet: int, stakes: list[int]) -> None:
    seating = session.table.seating
    total = (bet + sum(stakes)) * seating.seats
    if total <= seating.buy_in and not session.can_cover(total):
        session.buy_in(total)
        _say(f"buy-in: {seating.buy_in}")
    _deal(session, [bet] * seating.seats, stakes)


def _ask_bet(session: Session, stakes: list[int], lines: Iterator[str]) -> None:
    """Read lines until one is a bet, and deal it."""
    if session.is_broke:
        session.buy_in()
        _say(f"buy-in: {session.table.seating.buy_in}")
    choices, warned_of = session.bet_choices, None
    _say_count(session)
    while True:
        _say("bet: chips, or out?" if choices.may_sit_out else "bet: chips?")
        line = _next_line(lines)
        try:
            if line in ("?", "hint"):
                _advise("hint", finish(BetCoach.before_deal(session).hint()))
                continue
            bets = read_placed(session, line)
            warns = choices.is_judged and session.purse.coaching.warns and bets != warned_of
            if warns and (warning := finish(BetCoach.before_deal(session, bets).warning())):
                _advise("think again", warning)
                warned_of = bets
                continue
            _deal(session, bets, stakes)
            return
        except TableMovedError:
            raise
        except (BetError, IllegalActionError) as error:
            complain(str(error))


def _deal(session: Session, bets: list[int], stakes: list[int]) -> None:
    """Without bets, the round is sat out."""
    shuffled = session.table.view.shuffle_due and session.rules.penetration is not None
    if bets:
        session.deal(bets, [[stake] for stake in stakes])
    else:
        finish(sit_out(session))
    if shuffled:
        _say("shuffle")
    if session.purse.coaching.gives_verdicts and (coach := BetCoach.after_deal(session)):
        _advise("verdict", finish(coach.verdict()))
    if session.new_side_bets:
        from upcard.uses.side_bet import price_of

        price = price_of(session.new_side_bets, session.rules)
        _say(f"coach: {price.headline} {price.reason}")


def _show(session: Session) -> None:
    scene = session.scene()
    for line in hand_lines(scene) if scene.seats else ():
        _say(line)
    _say_count(session)


def _say_count(session: Session) -> None:
    if count := coaching.count_line(session, session.table.view):
        _say(f"count: {count.lower().replace(' ·', ',')}")


def _decide(session: Session, lines: Iterator[str]) -> None:
    """Read lines until one is a move, and make it."""
    view, coach = session.table.view, Coach.at(session)
    warned_of: Action | None = None
    while True:
        words = listing([move_word(view, action) for action in view.legal_actions], "or")
        _say(f"{session.scene().message.removesuffix('?').lower()}: {words}?")
        line = _next_line(lines)
        if line in ("?", "hint"):
            _advise("hint", finish(coach.hint()))
            continue
        if line == "odds":
            panel = coaching.odds_panel(view)
            values = ", ".join(f"{bar.label.lower()} {bar.text}" for bar in panel.actions)
            _say(f"odds: {values}. {panel.note}".strip())
            continue
        try:
            action = typed_action(line)
            if action is not warned_of and (warning := finish(coach.warning(action))):
                _advise("think again", warning)
                warned_of = action
                continue
            session.act(action)
        except TableMovedError:
            raise  # The script's next lines were written for another round.
        except IllegalActionError as error:
            complain(str(error))
            continue
        if coach.mode.gives_verdicts:
            _advise("verdict", finish(coach.verdict(action)))
        return


def _next_line(lines: Iterator[str]) -> str:
    line = next(lines, "quit").strip().lower()
    if line in ("q", "quit"):
        raise EOFError
    return line


def _advise(label: str, advice: Advice | BetAdvice) -> None:
    _say(f"{label}: {advice.headline} {advice.reason} {advice.note}".strip())
