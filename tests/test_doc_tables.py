"""The manual's options, routes, limits and other tables say what the code does."""

import re
from importlib import import_module
from inspect import signature

import pytest
import typer.main

from tests.promises.test_commands import commands_in
from tests.support import ROOT
from upcard import Rules
from upcard.cli.commands import COMMANDS, load
from upcard.game.side_bets import SIDE_BETS
from upcard.player.player import Player
from upcard.routes import requests, shared_table
from upcard.table import PACE_BY_PLAYERS, TYPICAL_PACE

DOCS = ROOT / "docs"
# The benchmarks and pytest have options of their own.
FOR_CONTRIBUTORS = ("architecture.md", "speed.md")
FOR_USERS = [ROOT / "README.md", *(p for p in DOCS.glob("*.md") if p.name not in FOR_CONTRIBUTORS)]
# web/shared_app.py answers these itself, outside the tables of requests.
OF_THE_SERVER = {"POST guest/join", "GET guest/events", "GET host/events", "GET host/ways"}
ONLY_FOR_COMMANDS = {"--json", "--plot", "--workers", "--scheduler"}
# For each row of limits.md, the constants behind its numbers, in order.
LIMITS = {
    "A table": "cards.deck MAX_DECKS game.bets MAX_SEATS game.rules MAX_HANDS",
    "A bet or a table limit": "game.bets MAX_BET",
    "A bankroll": "game.bets MAX_BANKROLL",
    "A side bet's pay table": "reading.pay_tables MAX_PAYS MAX_LENGTH",
    "A list of cards": "cards.lists MAX_CARDS",
    "A shoe to analyse": "solver.shoes MAX_CARDS",
    "Typed rules": "game.rules MAX_LENGTH",
    "Tables": "uses.compare MAX_TABLES room.choices MOST_TABLES",
    "A counting system": "player.counting MAX_TAG MAX_START",
    "A spread": "reading.spreads MAX_LENGTH player.spread MAX_COUNT",
    "A list of indices": "reading.index_lists.reader MAX_BYTES MAX_LINES LONGEST_LINE",
    "A chart": "reading.charts.reader MAX_FILES files MAX_CHART_BYTES "
    "reading.charts.lines MAX_TEXT",
    "A chart's tables": "reading.charts.tables MAX_LINES reading.charts.lines MAX_COLUMNS "
    "reading.charts.tables MAX_CELLS",
    "A workbook": "reading.charts.lines MAX_SHEETS MAX_ROWS MAX_CELLS MAX_UNPACKED",
    "A simulation": "simulator.settings MAX_ROUNDS MAX_WORKERS reading.tables MAX_PACE "
    "simulator.settings MAX_HOURS MAX_KELLY",
    "A trip": "uses.trip MAX_ROUNDS",
    "A bot": "grading.bots MAX_BYTES grading.grader MAX_ROUNDS",
    "A record": "reading.records MAX_LINE",
    "A line from a pipe": "cli.terminal.keys MAX_LINE",
    "A request": "web.guard MAX_ADDRESS routes.requests MAX_BODY MAX_WITH_A_CHART",
    "A file to review in the browser": "routes.history MAX_UPLOAD MAX_FAULTS",
    "A file to restore or import in the browser": "routes.backup MAX_UPLOAD",
    "Open in the browser": "routes.app_state MOST_TABS",
    "Guests": "room.shared_table MAX_GUESTS room.guests MAX_NAME room.shared_table REMEMBERED",
    "Screens": "web.shared_app MAX_SCREENS MAX_CONNECTIONS",
    "Requests from one person": "web.shared_app MAX_REQUESTS RATE_SECONDS "
    "routes.shared_table MAX_BODY web.shared_app MAX_FILES",
    "A match": "room.shared_table MAX_MATCH",
    "The wait": "room.shared_table WAITS",
    "A Python file": "classroom.source MAX_BYTES",
    "One student's zips, unpacked": "classroom.archives MAX_OWN_FILES MAX_OWN_SIZE",
    "A whole class's": "classroom.archives MAX_FILES MAX_SIZE",
    "A roster": "classroom.roster MAX_BYTES",
    "One check": "classroom.marking MAX_SECONDS",
}


def tables_in(page):
    """Each table's rows of cells, without its heading."""
    text = (DOCS / page).read_text(encoding="utf-8")
    return [
        [[cell.strip() for cell in line.split("|")[1:-1]] for line in body.splitlines()]
        for body in re.findall(r"^\|-.*\n((?:\|.*\n)+)", text, re.M)
    ]


def rows_in(page):
    return [row for table in tables_in(page) for row in table]


def code_in(text):
    return re.findall(r"`([^`]+)`", text)


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


@pytest.fixture(scope="module")
def flags():
    """Those of each command, by the words that run it."""
    found = {}
    for asked in (name for names in COMMANDS.values() for name in names):
        for name, command in commands_in(typer.main.get_command(load(asked)), "upcard"):
            if name.split()[1:2] == [asked]:
                names = [" ".join(param.opts + param.secondary_opts) for param in command.params]
                found[name] = flags_in(" ".join(names))
    return found | {"upcard": found["upcard gui"]}


def test_the_manual_shows_every_command_and_option_and_no_other(flags):
    text = "".join(page.read_text(encoding="utf-8") for page in FOR_USERS)
    assert flags_in(text) - {"--help", "--directory"} == set().union(*flags.values())
    assert [name for name in flags if name not in text] == ["upcard gui"]  # It is plain `upcard`.


def test_each_command_line_has_only_that_commands_options(flags):
    text = "".join(page.read_text(encoding="utf-8") for page in FOR_USERS)
    lines = re.findall(r"\bupcard [^`|\n]*", text)
    assert len(lines) > 50
    for line in lines:
        command = max((name for name in flags if line.startswith(f"{name} ")), key=len)
        assert flags_in(line) <= flags[command] | {"--help"}, line


def test_routes(flags):
    for module in requests.MODULES:
        import_module(f"{requests.API}.{module}")
    for use in requests.USES:
        requests.endpoints_at(use)
    routes = {
        f"{method} /api/{path}": endpoint
        for path, methods in requests.ENDPOINTS.items()
        for method, endpoint in methods.items()
    }
    for route, endpoint in (shared_table.FOR_GUESTS | shared_table.FOR_THE_HOST).items():
        routes[" ".join(route)] = endpoint
    listed = {name: given for names, given, _ in rows_in("routes.md") for name in code_in(names)}
    assert listed.keys() == routes.keys() | OF_THE_SERVER

    for route, endpoint in routes.items():
        needed, _, optional = listed[route].partition("[")
        said = dict.fromkeys(code_in(needed), "needed") | dict.fromkeys(
            code_in(optional), "optional"
        )
        if needed.startswith("A file"):
            said["data"] = "needed"
        taken = {
            name: "needed" if parameter.default is parameter.empty else "optional"
            for name, parameter in signature(endpoint.function).parameters.items()
            if name != "app"
        }
        if "options" in optional:
            options = flags[f"upcard {route.split('/')[2]}"] - ONLY_FOR_COMMANDS
            said = {flag[2:].replace("-", "_"): "optional" for flag in options} | said
        assert said == taken, route


def values_of(constants):
    values = []
    for word in constants.split():
        if word.islower():
            module = import_module(f"upcard.{word}")
        else:
            value = getattr(module, word)
            values += value if isinstance(value, tuple) else [value]
    return values


def numbers_in(text):
    return [float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def test_limits():
    said = {what: numbers_in(most.replace(" to 1,", "")) for what, most in rows_in("limits.md")}
    assert said == {what: values_of(constants) for what, constants in LIMITS.items()}


def test_a_counters_defaults():
    said = {code_in(option)[0]: code_in(default) for option, _, default in rows_in("counting.md")}
    assert said == {
        "--count": [],
        "--indices": [Player().plays],
        "--deck-estimate": [Player().deck_estimate],
        "--rounding": [Player().rounding],
        "--spread": [],
    }


def test_the_tokens_in_bold_are_the_casinos():
    tokens = re.findall(r"\*\*`([^`]+)`\*\*", (DOCS / "rules.md").read_text(encoding="utf-8"))
    assert Rules.parse(" ".join(["european", *tokens])) == Rules.parse("casino")


def test_pace():
    (row,) = (row for row in rows_in("simulation.md") if row[0] == "Rounds an hour")
    assert list(map(int, row[1:])) == [TYPICAL_PACE, *PACE_BY_PLAYERS.values()]


def test_the_side_bets_usual_pays():
    said = {
        code_in(name)[0]: [numbers_in(line)[-1] for line in lines.split(";")]
        for name, _, lines in rows_in("side-bets.md")
    }
    assert said == {name: list(bet.usual_pays.values()) for name, bet in SIDE_BETS.items()}
