"""A drill's questions and marks, in words."""

from upcard.learning.drill_questions import (
    BetQuestion,
    DecksQuestion,
    IndexQuestion,
    MistakeQuestion,
    NumberQuestion,
    Question,
    RunningCountQuestion,
    TrueCountQuestion,
)
from upcard.learning.judge import Judgement, judge
from upcard.player.counting import count_text
from upcard.player.player import BASIC
from upcard.reading.answers import read_action, read_bet_or_out, read_count
from upcard.text.advice import RUNNING_COUNT, Feedback, mark, reason, rule_of
from upcard.text.bet_advice import bet_words, steps_of
from upcard.text.indices import ROUNDED, index_rules
from upcard.text.scene import answer_word
from upcard.words import chips, number


def prompt_of(question: Question) -> str:
    match question:
        case IndexQuestion(true_count=count, system=system):
            return f"The {system.goes_by} is {count_text(count)}. Your move?"
        case MistakeQuestion(view=view, player=player) if player.system:
            count_was = f"{player.system.goes_by} was {count_text(player.count(view).value)}"
            return f"You had this hand. The {count_was}. Your move?"
        case MistakeQuestion():
            return "You had this hand. Your move?"
        case RunningCountQuestion(start=start):
            return f"From {count_text(start)}, {RUNNING_COUNT.lower()}" if start else RUNNING_COUNT
        case DecksQuestion(size=size):
            return f"How many decks are left, of {size // 52}?"
        case TrueCountQuestion(running=running, unseen=unseen):
            return f"{_given(running, unseen)}. What is the true count?"
        case BetQuestion(running=running, unseen=unseen, spread=spread):
            out = ["0 sits out"] if 0 in spread.bets else []
            hands = ["2x5 is two hands of 5"] if max(spread.hands) > 1 else []
            how = f" ({'; '.join(out + hands)})" if out or hands else ""
            return f"{_given(running, unseen)}. What is your bet{how}?"
    return "Your move?"


def _given(running: int, unseen: int | None) -> str:
    count = f"Running count {count_text(running)}"
    return count if unseen is None else f"{count}, decks left {chips(unseen / 52)}"


def mark_answer(question: Question, text: str, rule: str = "") -> Feedback:
    if isinstance(question, NumberQuestion):
        return mark_number(question, question.accepts(read_count(text)))
    if isinstance(question, BetQuestion):
        return mark_bet(question, read_bet_or_out(text) == question.answer)
    chosen = read_action(text, question.view)
    if isinstance(question, IndexQuestion):
        return mark_index_play(question, chosen is question.book)
    player = question.player if isinstance(question, MistakeQuestion) else BASIC
    return mark_play(judge(question.view, chosen, player, question.book), rule)


def mark_bet(question: BetQuestion, right: bool) -> Feedback:
    true_count = f"The true count is {count_text(question.at_count)}. " if question.unseen else ""
    return mark(
        right, bet_words(question.answer), f"{true_count}Your spread: {steps_of(question.spread)}."
    )


def mark_play(judged: Judgement, rule: str = "") -> Feedback:
    book = answer_word(judged.view, judged.book)
    play = f"the play is to {book}"
    if judged.chosen is not judged.book and not judged.cost:
        cards, source = (
            ("the cards left", "count") if judged.player.system else ("these exact cards", "chart")
        )
        play = f"that suits {cards}, though the {source} says {book}"
    feedback = mark(not judged.cost, play, reason(judged))
    rule = (rule or rule_of(judged)) if judged.cost else ""
    return feedback._replace(headline=f"{feedback.headline} {rule}".strip())


def mark_index_play(question: IndexQuestion, right: bool) -> Feedback:
    view = question.view
    rule = index_rules(view.rules, question.plays, question.insurance)
    return mark(right, f"the play is to {answer_word(view, question.book)}", rule)


def mark_number(question: NumberQuestion, right: bool) -> Feedback:
    answer = count_text(question.answer)
    match question:
        case RunningCountQuestion(cards=cards, system=system):
            tags = " ".join(count_text(system.running_count([card])) for card in cards)
            return mark(right, f"the running count is {answer}", f"Card by card: {tags}.")
        case TrueCountQuestion(running=running, unseen=unseen, rounding=rounding):
            exact = number(running * 52 / unseen, 2, signed=True)
            working = f"{count_text(running)} / {chips(unseen / 52)} = {exact}"
            rounded = f"{working}, and a true count is {ROUNDED[rounding]}."
            return mark(right, f"the true count is {answer}", rounded)
    assert isinstance(question, DecksQuestion)
    tray = f"The tray holds {question.discards} of {question.size} cards."
    margin = f"Within {question.margin} of a deck is good enough."
    return mark(right, f"{number(question.answer, 1)} decks are left", f"{tray} {margin}")
