"""A sitting of the course, by single keys or by lines."""

from collections.abc import Sequence

from rich.columns import Columns
from rich.text import Text

from upcard.cli.output import complain, console, figures
from upcard.cli.terminal import keys
from upcard.cli.terminal.pictures import (
    TONES,
    big_cards,
    flashed,
    key_hints,
    table_picture,
    title_line,
    tray_line,
)
from upcard.cli.terminal.screen import Screen, full_screen
from upcard.course.course import Course
from upcard.course.sitting import Sitting, Step
from upcard.course.standing import Grid, Square, Standing
from upcard.errors import IllegalActionError, SettingError
from upcard.player.chart import UPCARDS, points_label
from upcard.text.account import hand_lines, result_line
from upcard.text.sheet.contents import COLOURS

_BAR = 20
_FLASH, _DEALER_DRAW = 1.0, 0.5  # Seconds.


def by_lines(course: Course, sitting: Sitting) -> None:
    lines, part = keys.input_lines(), ""
    while not sitting.is_over:
        step = sitting.step
        said = [line.plain for line in _feedback(step)]
        said += ["", sitting.part] if sitting.part != part else []
        said += [line.plain for line in _page(step)]
        if step.view:
            said += [*hand_lines(step.scene(step.view)), _result(step).plain]
        said += [" ".join(map(str, step.cards)), tray_line(*step.tray) if step.tray else ""]
        hints = (f"[{it.key}] {it.label}" for it in step.options if it.legal)
        print(*filter(None, [*said, step.prompt, "  ".join(hints)]), sep="\n")
        part, shown = sitting.part, sitting.steps
        while sitting.steps == shown:
            if (line := next(lines, "q")).strip().lower() in ("q", "quit"):
                return
            try:
                sitting.answer(line)
            except (IllegalActionError, SettingError) as error:
                complain(str(error))


def by_keys(course: Course, sitting: Sitting) -> None:
    with full_screen() as screen:
        while not sitting.is_over:
            _Turn(screen, course, sitting).take()


class _Turn:
    """One step on the screen, until it is answered."""

    def __init__(self, screen: Screen, course: Course, sitting: Sitting) -> None:
        self._screen, self._sitting, self._step = screen, sitting, sitting.step
        filled = round(_BAR * sitting.done)
        self._header = [
            title_line(course.rules),
            Text.assemble(
                ("━" * filled, "green"), ("━" * (_BAR - filled), "dim"), " ", sitting.part
            ),
            *([Text(course.unsaved, "yellow")] if course.unsaved else []),
            Text(),
        ]

    def take(self) -> None:
        step, typed, error = self._step, "", Text()
        self._lead_in()
        while True:
            prompt = Text(step.prompt + ("" if step.options else f" {typed}_"), "bold")
            hints = [(it.key, it.label) for it in step.options if it.legal] or [("Enter", "Answer")]
            self._show([_result(step), *_feedback(step), prompt, *self._hints(hints), error], step)
            key = keys.read_unless_quit()
            if not step.options:
                typed = keys.edit_number(typed, key)
                if not (typed and key.endswith(keys.ENTER)):
                    continue
            try:
                return self._sitting.answer(typed or key)
            except (IllegalActionError, SettingError) as refusal:
                error = Text("" if step.options else str(refusal), "yellow")

    def _lead_in(self) -> None:
        """The dealer's draws, or the cards that are to be counted."""
        step = self._step
        for event, view in step.frames:
            if event.card and len(view.dealer) > 1:
                self._show([Text()] * 3, Step(view=view, seating=step.seating, tray=step.tray))
                keys.pause(_DEALER_DRAW)
        size = {"together": 0, "flashed": 1, "turned": 2}[step.pace]
        for place in range(0, len(step.cards), size) if size else ():
            cards = flashed(step.cards[place : place + size], place // size, self._screen.width)
            hints = self._hints([("Space", "Next cards")] * (size - 1))
            self._screen.show([*self._header, *cards, Text(), *hints])
            if step.pace == "flashed":
                keys.pause(_FLASH)
            else:
                keys.read_unless_quit()

    def _show(self, footer: Sequence[Text], step: Step) -> None:
        screen = self._screen
        above = [*self._header, *_page(step), *([Text(tray_line(*step.tray))] if step.tray else [])]
        above, below = screen.wrap(above), screen.wrap(line for line in footer if line)
        if len(above) + len(below) >= screen.height:  # The keys must stay in sight.
            above = [line for line in above if line.plain.strip()][: screen.height - len(below) - 1]
        picture = (
            big_cards(step.cards, screen.width) if step.pace == "together" and step.cards else []
        )
        if step.view and step.view.seats:
            room = screen.height - len(above) - len(below) - 1
            picture = table_picture(step.scene(step.view), screen.width, room)
        screen.show([*above, *picture, Text(), *below])

    def _hints(self, pairs: list[tuple[str, str]]) -> list[Text]:
        return key_hints([*pairs, ("q", "Quit")], self._screen.width)


def _page(step: Step) -> list[Text]:
    blocks = [
        [Text(step.heading, "bold")] if step.heading else [],
        [Text(f"  {line}", "bold yellow") for line in step.rule],
        *([Text(line)] for line in step.words),
        _figures(step.figures),
    ]
    return [line for block in blocks if block for line in (*block, Text())][:-1]


def _figures(named: Sequence[tuple[str, str]]) -> list[Text]:
    return [Text.assemble(f"{name}: ", (figure, "bold")) for name, figure in named]


def _result(step: Step) -> Text:
    scene = step.view and step.scene(step.view)
    return Text(result_line(scene), TONES[scene.winner]) if scene and scene.winner else Text()


def _feedback(step: Step) -> list[Text]:
    if step.feedback is None:
        return []
    right, headline, reason = step.feedback
    return [Text(headline, TONES["player" if right else "dealer"]), Text(reason)]


def show_lessons(standing: Standing) -> None:
    table = figures("", "", "Lesson", "House edge" if standing.grids else "Gain", left=3)
    for place, lesson in enumerate(standing.lessons, 1):
        sign = {"done": Text("✓", "green"), "next": Text("▸", "yellow"), "later": Text()}
        words = Text.assemble((lesson.title, "bold"), "\n", lesson.text)
        table.add_row(sign[lesson.state], f"{place:>2}", words, lesson.worth)
    table.columns[3].no_wrap = True
    console().print(table)


def show_end(course: Course, sitting: Sitting, command: str) -> None:
    """It stays on the screen."""
    out, standing = console(), sitting.step.standing
    if course.unsaved:
        complain(course.unsaved)
    if standing is None:
        out.print(f"To go on, run: {command}", soft_wrap=True)
        return
    out.print()
    if standing.grids:
        out.print(Columns([_grid(grid) for grid in standing.grids], padding=(1, 2)))
        out.print("Coloured: you got it right. Plain: taught. !: missed. ·: to come.", style="dim")
        out.print()
    out.print(*filter(None, _page(sitting.step)), sep="\n")
    named = _figures(standing.figures)
    out.print(*(Text(" · ").join(named[n : n + 2]) for n in range(0, len(named), 2)), sep="\n")
    out.print(standing.note, style="dim")
    if standing.is_finished:
        out.print(f"For your pocket card, run: {command} --card card.html", soft_wrap=True)
    else:
        out.print(f"For the next sitting, now or on another day, run: {command}", soft_wrap=True)


def _grid(grid: Grid) -> Text:
    """A letter for each cell, so that three fit side by side."""

    def square(it: Square) -> Text:
        if it.action is None:
            return Text("·", "dim")
        styles = {"shown": f"#000000 on {COLOURS[it.action]}", "missed": "bold red"}
        return Text("!" if it.state == "missed" else it.code[0], styles.get(it.state, ""))

    width = max(len(label) for label in (grid.title, *(line.label for line in grid.lines)))
    upcards = "".join(points_label(upcard).replace("10", "T") for upcard in UPCARDS)
    lines = [Text.assemble(f"{it.label:>{width}} ", *map(square, it.squares)) for it in grid.lines]
    return Text("\n").join([Text(f"{grid.title:>{width}} {upcards}", "bold"), *lines])
