"""Rounds told in words: for a replay, the history, a script and a screen reader."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from upcard.game.actions import Action
from upcard.game.view import Frame, View, state_in
from upcard.records import Record, Replay
from upcard.text.rules import action_word
from upcard.text.scene import HandScene, Scene, move_word, name_in, scene_of, total_text
from upcard.words import plural


class Account(NamedTuple):
    decisions: list[str]
    ending: Scene


def account_of(record: Record) -> Account:
    replay = Replay(record)
    decisions = [_decision(replay.view, action, record.computers) for action in replay.decisions()]
    return Account(decisions, scene_of(replay.view, record.computers))


def frames_of(record: Record) -> list[Frame]:
    """A recorded round, event by event, as it was first shown."""
    frames: list[Frame] = []
    replay = Replay(record, lambda event: frames.append(Frame(event, replay.view)))
    replay.finish()
    return frames


def hand_lines(scene: Scene) -> Iterator[str]:
    """`dealer: 9♥ ?? (9)`, then a line for each hand, insurance and side bet."""
    yield f"dealer: {_hand_line(scene.dealer)}"
    for seat in scene.seats:
        name = "player" if seat.name == "You" else seat.name.lower()
        for number, hand in enumerate(seat.hands, 1):
            which = f" hand {number}" if len(seat.hands) > 1 else ""
            yield f"{name}{which}: {_hand_line(hand)}"
        if seat.insurance:
            yield f"{name}: {seat.insurance.lower()}"
        for circle in seat.side_bets:
            yield f"{name}: {circle.words}"


def result_line(scene: Scene) -> str:
    return f"{scene.message} ({scene.net})" if scene.net not in ("", "0") else scene.message


def spoken(frame: Frame, computers: Collection[int], name: str = "") -> str:
    """One event in a sentence, with the cards named in full. `name` is the seat's own."""
    event, view = frame
    who = "Dealer" if event.seat is None else name or name_in(view, event.seat, computers)
    if event.card:
        return f"{who}: {event.card.name}."
    if event.action and (view.sat_out or event.seat in computers):
        return f"{who}: {_word_for(event.action, view)}."
    if event.kind == "side bets":
        return " ".join(
            f"{circle.words}." if seat.name == "You" else f"{seat.name}: {circle.words}."
            for seat in scene_of(view, computers).seats
            for circle in seat.side_bets
        )
    return {
        "shuffle": "" if view.rules.penetration is None else "The shoe is shuffled.",
        "peek": "The dealer checks for blackjack.",
    }.get(event.kind, "")


def _word_for(taken: Action, view: View) -> str:
    """The view is from just after the action, so a hand's first double is in its stake."""
    if taken is Action.DOUBLE and state_in(view).stake == 2:
        return action_word(view.rules, taken)
    return move_word(view, taken)


def _hand_line(hand: HandScene) -> str:
    cards = f"{hand.hand} ??" if hand.hole_card_down else hand.hand
    stake = f"stake {hand.stake}" if hand.stake else ""
    tokens = plural(hand.tokens, "free token") if hand.tokens else ""
    return ", ".join(filter(None, [f"{cards} ({hand.total})", stake, tokens, hand.result.lower()]))


def _decision(view: View, action: Action, computers: Collection[int]) -> str:
    who = name_in(view, view.seat, computers)
    total = total_text(view.rules, view.hand, view.hands > 1)
    move = f"{view.hand} ({total}) against {view.upcard}: {move_word(view, action)}"
    return move if len(view.seats) == 1 and not view.sat_out else f"{who}, {move}"
