"""Index lists, as books print them and as people type them."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import Action, Rules
from upcard.errors import CountError, UpcardError
from upcard.player.chart import ROWS, UPCARDS, Chart, Row, points_label
from upcard.player.indices import QUESTIONS, IndexList, IndexPlay
from upcard.reading.index_lists.reader import read_index_list
from upcard.reading.players import player_from_text, read_player, write_player, write_plays
from upcard.solver.playbooks import playbook
from upcard.text.files_read import account_of_list
from upcard.text.indices import play_table

HEADER = "hand,upcard,true_count,at_or_above,below\n"
TABLE = """\
| Hand | Index | Usual | Instead |
|---|---|---|---|
| 16 vs 10 | 0 | Hit | Stand |
| 13 vs 2 | −1 | Stand | Hit |
| 10,10 vs 6 | +4 | Stand | Split |
| Insurance | +3 | No | Yes |
"""


def meaning(text):
    plays, insurance = read_index_list(text).indices
    said = [f"{row} {up} {above} {count} {below}" for row, up, count, above, below in plays]
    return "; ".join(said if insurance is None else [*said, f"insure {insurance}"])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("16 v 10: stand at 0", "hard 16 10 stand 0 hit"),
        ("13 v 2: hit at -1", "hard 13 2 stand -1 hit"),
        ("13 v 2: hit below −1", "hard 13 2 stand -1 hit"),
        ("13 v 2: hit at -1 or lower", "hard 13 2 stand 0 hit"),
        ("12 vs. 3 stand if TC > +1", "hard 12 3 stand 2 hit"),
        ("12 v 3: hit, but stand at 2 or more", "hard 12 3 stand 2 hit"),
        ("12 v 3: stand at +2, hit below +2", "hard 12 3 stand 2 hit"),
        ("4. Split 10s against a 5 at +5", "pair 10 5 split 5 stand"),
        ("T,T v 6: don't split below 4", "pair 10 6 split 4 stand"),
        ("- 11vA double 1+", "hard 11 11 double 1 hit"),
        ("9 v 2: hit at +1", "hard 9 2 double 1 hit"),
        ("A,8 v 6 - double at 1", "soft 19 6 double 1 stand"),
        ("Soft 18 v Ace: stand (+1)", "soft 18 11 stand 1 hit"),
        ("8,8 v 10: stand at 6", "pair 8 10 stand 6 split"),
        ("17 v A: surrender at 2", "hard 17 11 stand 2 surrender"),
        ("15 v 10 +4\nFab 4\n15 v 10 0", "hard 15 10 stand 4 hit; hard 15 10 surrender 0 hit"),
        (
            "Splits\n10 v 5: +5\nDoubles\n10 v 10: +4",
            "pair 10 5 split 5 stand; hard 10 10 double 4 hit",
        ),
        ("16,10,0,stand,hit\n10,10,6,4,split", "hard 16 10 stand 0 hit; pair 10 6 split 4 stand"),
        ("12 v 4 0-\n13 v 2 -1-", "hard 12 4 stand 1 hit; hard 13 2 stand 0 hit"),
        ("insurance +3", "insure 3"),
        ('below,above,tc,upcard,hand\nstand,split,4,6,"10,10"', "pair 10 6 split 4 stand"),
        ("12 v 2: stand at/above 3", "hard 12 2 stand 3 hit"),
        ("Hand,Dealer,TC,Direction,Action\n13,2,-2,<=,H", "hard 13 2 stand -1 hit"),
        ("Hand,TC,When,Action\n13 v 2,-2,at or below,hit", "hard 13 2 stand -1 hit"),
        ("Hand,Index,Notes\n15 v 10,0,surrender", "hard 15 10 surrender 0 hit"),
        ("13 v 2: stand at − 1", "hard 13 2 stand -1 hit"),
        ("13 v 2: stand at minus 1", "hard 13 2 stand -1 hit"),
        ("13 v 2: stand if TC>=-1", "hard 13 2 stand -1 hit"),
        ("13 v 2: hit instead of stand at TC ≤ -2", "hard 13 2 stand -1 hit"),
        ("13 v 2: normally stand, but hit below -1", "hard 13 2 stand -1 hit"),
        ("13 v 2: stand at -1 or more, hit at -2 or less", "hard 13 2 stand -1 hit"),
        ("16 v 10: stand, don't hit, at 0 and up", "hard 16 10 stand 0 hit"),
        ("16 v 10: hit -> stand at 0+", "hard 16 10 stand 0 hit"),
        ("16 v 9: stand at +5 when surrender is not available", "hard 16 9 stand 5 hit"),
        ("### 16 v 10: stand at 0", "hard 16 10 stand 0 hit"),
        ("Stand 16 v 8 or A at +7", "hard 16 8 stand 7 hit; hard 16 11 stand 7 hit"),
        ("T,T v 5/6: split at 5", "pair 10 5 split 5 stand; pair 10 6 split 5 stand"),
        ("12 v 2, 3: stand at 3", "hard 12 2 stand 3 hit; hard 12 3 stand 3 hit"),
        ("15-16 v 9: stand at 6", "hard 15 9 stand 6 hit; hard 16 9 stand 6 hit"),
        ("-4 and up: stand 16 v 10", "hard 16 10 stand -4 hit"),
        ("At TC +3 stand on 12 vs 2", "hard 12 2 stand 3 hit"),
        ("+3,12 v 2,stand", "hard 12 2 stand 3 hit"),
        ("+4: stand 15 v 10, double 10 v A", "hard 15 10 stand 4 hit; hard 10 11 double 4 hit"),
        (
            "TC +3:\n- insurance\n- 9 v 7 double\nTC -2 or less\n- hit 13 v 2",
            "hard 9 7 double 3 hit; hard 13 2 stand -1 hit; insure 3",
        ),
        ("1 Insurance 3\n2 16 v 10 0", "hard 16 10 stand 0 hit; insure 3"),
        (
            "1. **Insurance**: from +4\n2. **12 v 2**: stand from +4",
            "hard 12 2 stand 4 hit; insure 4",
        ),
        (
            "Deviations and Fab 4\n11 v A: double at +1\n16 v 10 0",
            "hard 11 11 double 1 hit; hard 16 10 stand 0 hit",
        ),
        (
            "Fab 4\n16 v 10: stand at 0\n15 v 10: hit below 0",
            "hard 16 10 stand 0 hit; hard 15 10 surrender 0 hit",
        ),
        ("Splits\n10 v 10: double at +4", "hard 10 10 double 4 hit"),
        ("Hit at or below:\n13 v 2: -2", "hard 13 2 stand -1 hit"),
        ("Hand,Action,TC <=\n13 v 2,hit,-2", "hard 13 2 stand -1 hit"),
        ("Hand\tDealer\tDeviation\n12\t2\tStand when RC >= +2", "hard 12 2 stand 2 hit"),
        ("Hand|Usual|Instead|Index\n14 v 2|Stand|Hit|TC <= -4", "hard 14 2 stand -3 hit"),
        ("Hand|Basic|Index|TC\n8 v 5|Hit|Double|+4 or more", "hard 8 5 double 4 hit"),
        (
            "Hand|Index||Hand|Index\n16 v 8|+7||8 v 5|+3",
            "hard 16 8 stand 7 hit; hard 8 5 double 3 hit",
        ),
        (
            "Hard,2,3,9\n15,S,S,8+\n14,-4-,S,\nPairs,4,5,6\nT,N,N,4+\nSurrender,9,10,A\n15,,0-,",
            "hard 15 9 stand 8 hit; hard 14 2 stand -3 hit; "
            "pair 10 6 split 4 stand; hard 15 10 surrender 1 hit",
        ),
        (
            "    2  3  4  5  6\n12  3  2  0 -2  S",
            "hard 12 2 stand 3 hit; hard 12 3 stand 2 hit; "
            "hard 12 4 stand 0 hit; hard 12 5 stand -2 hit",
        ),
        ("1. Take insurance at a true count of 3 or more", "insure 3"),
        (
            f"{HEADER}hard 16,10,0,hit,stand\ninsurance,A,3,insure,decline",
            "hard 16 10 hit 0 stand; insure 3",
        ),
        (f"{HEADER}10,10,6,4,split,stand", "pair 10 6 split 4 stand"),
        ('No.;Hand;Dealer;Index;Play\n1;"A,7";2;1,0;D', "soft 18 2 double 1 stand"),
        (
            "Hand  Index  At or above  Below  Worth\npair 4 v 6  +12  double  split  0.1%",
            "pair 4 6 double 12 split",
        ),
        (
            TABLE,
            "hard 16 10 stand 0 hit; hard 13 2 stand -1 hit; pair 10 6 split 4 stand; insure 3",
        ),
    ],
)
def test_a_line_means_what_a_reader_would_take_it_for(text, meant):
    assert meaning(text) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("16 v 10: stand", "line 1 .*no count"),
        ("16 v 10: stand at 0.5", "whole number"),
        ("16 v 10: stand at 0 or 1", "more than one count"),
        ("16 v 10: stnad at 0", "'stnad' is not understood"),
        ("16 v 10 - 1", "may be a minus"),
        ("13 v 2: stand at ?1", "sign of '.1' is unclear"),
        (f"{HEADER}13,2,(1),stand,hit", "sign of .* is unclear"),
        (f"{HEADER}13,2,1-,stand,hit", "sign of '1-' is unclear"),
        ("26 v 10: stand at 0", "not a hand"),
        ("10,6 v 10: stand at 0", "not a hand"),
        ("16 v 12: stand at 0", "line 1"),
        ("16 v 10: split at 0", "only a pair"),
        ("14 v 10: +3", "to stand or to surrender"),
        ("insurance 3\nsixteen 10 stand 0", "line 2"),
        ("16 v 10 stand 0\n\n16 v 10 stand 1", "hard 16 v 10 in two ways, in lines 1 and 3"),
        ("insurance 3\ninsurance 2", "insurance in two ways"),
        ("12 v 2 +3   12 v 3 +2", "two plays"),
        ("15 v 10: stand - 4", "may be a minus"),
        ("15 v 10: stand—4", "sign of .* is unclear"),
        ("12 13 v 2 -1", "'12' may be a count, a card or a numbering"),
        ("insurance 3\nSplit tens at five", "line 2"),
        ("insurance 3\nTotal 15 dealer 10 index 4", "line 2"),
        ("10, 6 v 10: stand", "line 1"),
        ("16 v 10: stand at 0+, hit at 0+", "same counts"),
        ("16 v 10, 15 v 10: stand at +4", "line 1"),
        ("16 v 10: stand at 0\nAlso stand on 15 at 4", "line 2 .*hand and upcard"),
        ("16 v 10: stand at 0\nInsurance\n+3", "line 3 .*no play goes with"),
        ("Hand,Index (S17),Index (H17)\n11 v A,1,-1", "line 2 .*more than one count: 1 and -1"),
        ("Hand,Index,Extra\n11 v A,1,7", "line 2 .*more than one count"),
        (f"{HEADER}insurance,A,3,decline,insure", "line 2 .*not below"),
        ("Hard 2 3 4 5 6\n12 3 2 0", "line 2"),
        ("Hard,2,3,4\n12,3,2,maybe", "line 2 .*'maybe'"),
        ("insurance 3\nsplit,4,6,10", "line 2 .*no play goes with"),
        ("Hard,2,3\n12,4,2,5", "line 2"),
        ("My indices", "no index play"),
        ("x\n" * 2001, "over 2,000 lines"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_unclear_is_refused_by_its_line(text, cause):
    with pytest.raises(CountError, match=cause):
        read_index_list(text)


@pytest.mark.parametrize(
    ("minus", "encoding"), [("−", "utf-8"), ("–", "utf-8"), ("–", "cp1252"), ("−", "utf-16-le")]
)
@pytest.mark.parametrize("lines", [1, 2, 5])
def test_a_printed_minus_is_a_minus_in_any_encoding(minus, encoding, lines):
    text = "".join(f"13 v {upcard} {minus}1\n" for upcard in UPCARDS[:lines])
    plays, _ = read_index_list(text.encode(encoding)).indices
    assert [play.true_count for play in plays] == [-1] * lines


def test_every_line_is_accounted_for():
    reading = read_index_list(
        "6 decks, S17\n\n15 v 10: surrender at 0 (two cards only)".encode("utf-16")
    )
    assert account_of_list(reading) == [
        "Read 1 index play:",
        "  Line 1: no play in '6 decks, S17'.",
        "  Line 3: hard 15 v 10, surrender at 0 or above, else hit. "
        "Not followed: '(two cards only)'.",
        "  No line is for insurance, so it is never taken.",
    ]


def random_list(rng):
    def play(row, upcard):
        actions = [it for it in QUESTIONS if it is not Action.SPLIT or row.kind == "pair"]
        return IndexPlay(row, upcard, rng.randint(-30, 30), *rng.sample(actions, 2))

    cells = rng.sample([(row, upcard) for row in ROWS for upcard in UPCARDS], 12)
    return IndexList(tuple(play(*cell) for cell in cells), rng.choice([None, -2, 0, 3]))


@pytest.mark.parametrize("seed", range(20))
def test_any_list_reads_back_however_it_is_saved(seed):
    rng = random.Random(seed)
    listed = random_list(rng)
    rows = [HEADER.strip().split(",")]
    rows += [
        [row, points_label(up), f"{count:+}", *actions] for row, up, count, *actions in listed.plays
    ]
    if listed.insurance is not None:
        rows.append(["Insurance", "", listed.insurance, "", ""])
    order, separator = rng.sample(range(5), 5), rng.choice([",", ";", "\t", " | "])
    text = rng.choice(["\n", "\r\n", "\n\n"]).join(
        separator.join(str(row[n]) for n in order) for row in rows
    )
    text = rng.choice([str, str.upper, str.title])(f"My numbers\n{text}")
    assert read_index_list(text.encode(rng.choice(["utf-8-sig", "utf-16"]))).indices == listed


@pytest.mark.parametrize("seed", range(20))
def test_any_list_reads_back_however_it_is_printed(seed):
    listed = random_list(random.Random(seed))
    rules = Rules.parse(("casino", "1D H17 LS")[seed % 2])
    title, *table = play_table(playbook(rules, read_player("hi-lo", indices=listed)))
    headings, rows, notes = table
    for separator in ("  ", "\t", " | "):
        text = "\n".join([title, *map(separator.join, [headings, *rows]), *notes])
        reading = read_index_list(text)
        assert reading.indices == listed
        assert read_index_list("\n".join(account_of_list(reading))).indices == listed
    assert read_index_list(write_plays(listed).replace("; ", "\n")).indices == listed


@pytest.mark.parametrize("seed", range(10))
def test_any_player_reads_back_from_a_record(seed):
    rng = random.Random(seed)
    rows = (*ROWS, Row("hard", 15, 4))
    chart = Chart({row: rng.choices(["H", "S", "Dh", "Rs"], [9, 2, 1, 1], k=10) for row in rows})
    plays = rng.choice([random_list(rng), "i18+fab4", 7])
    player = read_player("zen", indices=plays, rounding="round", spread="5-40", chart=chart)
    assert player_from_text("zen", write_player(player)) == player
    assert write_player(read_player("zen")) is None


WORDS = (
    "16 10 A 8,8 v vs : , | \n ( ) # + - 0 3.5 stand split surrender insurance or less hand index"
)


@given(st.text() | st.lists(st.sampled_from(WORDS.split(" "))).map(" ".join))
def test_any_text_is_a_list_or_a_refusal(text):
    for read in (read_index_list, lambda text: player_from_text("hi-lo", text)):
        try:
            read(text)
        except UpcardError as error:
            assert "\n" not in str(error)
