"""A drill, by single keys or by lines."""

from rich.text import Text

from upcard.cli.output import complain, name_rules
from upcard.cli.terminal import keys
from upcard.cli.terminal.pictures import (
    TONES,
    choice_hints,
    flashed,
    key_hints,
    table_picture,
    title_line,
    tray_line,
)
from upcard.cli.terminal.screen import full_screen
from upcard.errors import BetError, IllegalActionError, SettingError
from upcard.learning.drill_questions import Kind
from upcard.text.advice import Feedback, situation
from upcard.text.indices import summary_of
from upcard.text.scene import choices_of, move_word, scene_of
from upcard.uses.drill import Drill, Prompt
from upcard.words import listing


def by_lines(drill: Drill, unsaved: str, remark: str) -> None:
    name_rules(drill.rules, takes_limits=drill.kind is Kind.BETS)
    if remark:
        print(remark)
    lines, warned = keys.input_lines(), False
    while True:
        if not warned and (warning := unsaved or drill.unsaved):
            complain(warning)
            warned = True
        question, view = drill.prompt, drill.prompt.view
        if view:
            words = listing([move_word(view, a) for a in view.legal_actions], "or")
            print(f"{situation(view)}. {question.text} ({words})")
        else:
            shown = " ".join(map(str, question.cards)) or _tray(question)
            print(f"{shown} {question.text}".strip())
        line = next(lines, "q").strip().lower()
        if line in ("q", "quit"):
            return
        try:
            feedback = drill.answer(keys.typed_action(line) if view else line)
        except (BetError, IllegalActionError, SettingError) as error:
            complain(str(error))
        else:
            print(feedback.headline, feedback.reason)


def by_keys(drill: Drill, speed: float, unsaved: str, remark: str) -> None:
    with full_screen() as screen:
        notes = [Text(remark, "yellow")] if remark else []

        letters = "xout" if drill.kind is Kind.BETS else ""

        def show(*lines: Text) -> None:
            title = title_line(drill.rules)
            if summary := summary_of(drill.player):
                title += f" · {summary}"
            header = [title, Text(drill.score, "dim")]
            if warning := unsaved or drill.unsaved:
                header.append(Text(warning, "yellow"))
            screen.show([*header, Text(), *lines, Text(), *notes])

        def hints(*pairs: tuple[str, str]) -> list[Text]:
            return key_hints([*pairs, ("q", "Quit")], screen.width)

        def flash(question: Prompt) -> None:
            show(Text(f"{drill.opening}."), *hints(("Enter", "Start")))
            keys.read_unless_quit()
            notes.clear()
            for position, card in enumerate(question.cards):
                show(*flashed([card], position, screen.width))
                keys.pause(1 / speed)

        def wait_to_be_read(question: Prompt) -> None:
            view = question.view
            table = table_picture(scene_of(view), screen.width, 10) if view else []
            shown = [*table, Text(), *notes, Text(), *hints(("Enter", "Next"))]
            notes.clear()
            show(*shown)
            while keys.read_unless_quit() not in (keys.ENTER, " "):
                pass

        def ask(question: Prompt) -> str:
            prompt = Text(question.text, "bold")
            if view := question.view:
                table = table_picture(scene_of(view), screen.width, 10)
                show(*table, Text(), prompt, *hints(*choice_hints(choices_of(view))))
                return keys.typed_action(keys.read_unless_quit())
            typed = key = ""
            while not (typed and key.endswith(keys.ENTER)):
                show(Text(_tray(question)), prompt + f" {typed}_", *hints(("Enter", "Answer")))
                typed = keys.edit_number(typed, key := keys.read_unless_quit(), letters)
            return typed

        def until_answered(question: Prompt) -> Feedback:
            while True:
                try:
                    return drill.answer(ask(question))
                except (BetError, IllegalActionError, SettingError) as error:
                    notes[:] = [Text(str(error), "yellow")]

        while True:
            question = drill.prompt
            if question.cards:
                flash(question)
            feedback = until_answered(question)
            last = f"{situation(question.view)}. " if question.view else ""
            tone = TONES["player" if feedback.right else "dealer"]
            notes[:] = [
                Text.assemble(last, (feedback.headline, tone)),
                Text(feedback.reason, "dim"),
            ]
            if not feedback.right:
                wait_to_be_read(question)


def _tray(question: Prompt) -> str:
    return tray_line(*question.tray) if question.tray else ""
