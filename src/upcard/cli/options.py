"""Options that several commands share."""

from typing import Annotated

from typer import Option

from upcard.player.counting import SYSTEMS

COUNTING = "Counting"  # The panel of --help for how a player counts.
SYSTEM_HELP = f"{', '.join(SYSTEMS)}, or ten tags from ace to ten."
RULES_HELP = (
    "A preset, shorthand or words: strip, '6D S17 LS' or '8 decks, no surrender'. "
    "'upcard rules' lists the presets."
)

RulesOption = Annotated[str, Option("--rules", metavar="RULES", help=RULES_HELP)]
JsonOption = Annotated[bool, Option("--json", help="Print JSON, for programs.")]
CountOption = Annotated[
    str | None, Option("--count", metavar="SYSTEM", help=SYSTEM_HELP, rich_help_panel=COUNTING)
]
EnterOption = Annotated[
    int | None,
    Option(metavar="N", help="Watch each shoe until this count.", rich_help_panel=COUNTING),
]
LeaveOption = Annotated[
    int | None,
    Option(metavar="N", help="Take a fresh shoe below this count.", rich_help_panel=COUNTING),
]
LimitsOption = Annotated[
    str | None,
    Option("--limits", metavar="MIN-MAX", help="The smallest and largest first bet: 10-500."),
]

# For `gui` and `play`, which sit down at a table.
TableRulesOption = Annotated[
    str | None,
    Option("--rules", metavar="RULES", help=f"{RULES_HELP} Without it, the last table."),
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
    Option("--bankroll", metavar="CHIPS", help="Start with so many chips. Nothing is saved."),
]
