"""The subcommands.

Each is the function `command` in the module of its name here, or else the use of its name.
Those for saved data share one module.
"""

import re
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer
from typer.core import TyperCommand

from upcard import __version__
from upcard.cli.output import complain, keep_typed_rules, say_reading

if TYPE_CHECKING:
    from upcard.uses.questions import Use

Function = Callable[..., None]

COMMANDS = {
    "Play": {
        "gui": "Play in your browser. Plain 'upcard' does this.",
        "play": "Play in the terminal.",
        "host": "Seat friends at one table, each on their own phone.",
        "rules": "List the tables, or explain one.",
    },
    "Learn": {
        "learn": "Take the course, ten minutes a day.",
        "chart": "Show basic strategy.",
        "drill": "Practise strategy or counting.",
        "review": "See what your mistakes cost.",
        "trip": "See what a visit to a casino will be like.",
    },
    "Analyse": {
        "odds": "Find the best play for one hand.",
        "edge": "Find the house edge of a table, or of your own chart.",
        "side-bet": "See what a side bet costs.",
        "compare": "Put tables side by side.",
        "count": "Compare counting systems.",
        "simulate": "Find a win rate and a risk of ruin.",
    },
    "Teach": {
        "assignment": "Set and check the blackjack homework.",
        "grade": "Grade a program that plays blackjack.",
    },
    "Records": {
        "export": "Print your saved rounds.",
        "import": "Add rounds from another device.",
        "replay": "Play recorded rounds again.",
        "backup": "Save everything as one file.",
        "restore": "Replace everything with a backup.",
    },
}
"""By group, each command and its line in `upcard --help`."""

_SAVED_DATA = ("export", "import", "backup", "restore")
_TAGS = re.compile(r"-[0-9.]+[ ,;]")


def with_command(args: list[str]) -> list[str]:
    """Plain `upcard`, with or without options, is `upcard gui`."""
    if not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version")):
        return ["gui", *args]
    return args


def load(asked: str) -> typer.Typer:
    """`asked` is the first argument."""
    # `token_normalize_func` lets every choice, such as a coach's mode, come in any letter case.
    settings = {"help_option_names": ["--help", "-h"], "token_normalize_func": str.lower}
    app = typer.Typer(add_completion=False, context_settings=settings)
    app.callback()(_upcard)
    for panel, summaries in COMMANDS.items():
        for name, summary in summaries.items():
            # Loading only the command that was named keeps the first card and --help quick.
            command = _command(name) if name == asked.lower() else lambda: None
            if isinstance(command, typer.Typer):  # It has subcommands of its own.
                app.add_typer(command, name=name, short_help=summary, rich_help_panel=panel)
            else:
                app.command(name, cls=Command, short_help=summary, rich_help_panel=panel)(command)
    return app


def _command(name: str) -> Function:
    own = f"upcard.cli.{name.replace('-', '_')}"
    if name in _SAVED_DATA:
        return cast(Function, getattr(import_module("upcard.cli.saved_data"), f"{name}_command"))
    if find_spec(own):
        return cast(Function, import_module(own).command)
    from upcard.cli.reports import command_for

    return command_for(cast("Use", import_module(own.replace(".cli.", ".uses."))))


def run(app: typer.Typer, args: list[str]) -> int:
    """Gives the exit status."""
    group = typer.main.get_command(app)
    try:
        with group.make_context("upcard", args) as context:
            group.invoke(context)
    except typer.Exit as leaving:
        return leaving.exit_code
    except typer.TyperException as error:
        complain(f"{error.format_message()} (--help lists the options.)")
        return 2
    except typer.Abort:
        raise KeyboardInterrupt from None
    return 0


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"upcard {__version__}")
        raise typer.Exit


def _upcard(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    """Blackjack that knows the exact odds. With no command, opens the table in your browser."""


class Command(TyperCommand):
    """What holds for every command's flags. Typer does not export its context, hence `Any`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # Tags that begin with a minus are the argument of `count`, and no option.
        ctx.ignore_unknown_options = self.name == "count" and any(map(_TAGS.match, args))
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        rest = super().parse_args(ctx, args)
        # Scripts may rely on the last one counting, so that is said rather than refused.
        for flag, times in Counter(given).items():
            if times > 1 and not (flag.multiple or getattr(flag, "is_flag", True)):
                complain(f"{flag.opts[0]} was given {times} times: only the last counts.")
        return rest

    def invoke(self, ctx: Any) -> None:
        keep_typed_rules(ctx.params.get("rules"))
        super().invoke(ctx)
        # Most reports have said it under their first line. JSON has the rules in full.
        say_reading(notes_only=ctx.params.get("as_json", False))
