"""Options that several commands share."""

from typing import Annotated, Any

from typer import Option

from upcard.uses.parts import RULES_HELP, SHARED, Part


def option_for(name: str, part: Part | None = None) -> Any:
    """A part of a question as a flag. By default it is the shared part of that name."""
    part = part or SHARED[name]
    flags = part.flags or [f"--{name.replace('_', '-')}"]
    metavar = None if part.kind is bool else part.placeholder
    return Option(*flags, metavar=metavar, help=part.help, rich_help_panel=part.group)


RulesOption = Annotated[str, option_for("rules")]
LimitsOption = Annotated[str | None, option_for("limits")]
CountOption = Annotated[str | None, option_for("count")]
StartOption = Annotated[int | None, option_for("start")]
IndicesOption = Annotated[str | None, option_for("indices")]
DeckEstimateOption = Annotated[str | None, option_for("deck_estimate")]
RoundingOption = Annotated[str | None, option_for("rounding")]
SpreadOption = Annotated[str | None, option_for("spread")]
JsonOption = Annotated[bool, Option("--json", help="Print JSON, for programs.")]

# For `gui` and `play`, which sit down at a table.
TableRulesOption = Annotated[
    str | None,
    Option("--rules", metavar="RULES", help=f"{RULES_HELP} Default: your last table."),
]
SeatsOption = Annotated[int | None, Option(metavar="N", help="Seats for you to play, 1 to 7.")]
ComputersOption = Annotated[
    int | None, Option(metavar="N", help="More seats, for computers that play basic strategy.")
]
SeedOption = Annotated[
    int | None, Option(metavar="N", help="Deal the same cards on every run. Nothing is saved.")
]
CardsOption = Annotated[
    str | None,
    Option("--cards", metavar="CARDS", help="Stack cards on top: 'AS 9H KD'. Nothing is saved."),
]
SideBetsOption = Annotated[
    list[str] | None,
    Option(
        "--side-bet",
        metavar="NAME[:PAYS]",
        help="Offer a side bet: 21+3, perfect-pairs:25/12/6 or none. Repeat it for more. "
        "'upcard side-bet' lists them.",
    ),
]
PracticeBankrollOption = Annotated[
    str | None,
    Option("--bankroll", metavar="CHIPS", help="Start with this many chips. Nothing is saved."),
]
