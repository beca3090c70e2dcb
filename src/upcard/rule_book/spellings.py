"""How forums, table surveys and placards write rules. `phrases.py` has the grammar.

Each typed word first becomes its plain form in `WORDS`. The patterns are over those plain words,
with one space between any two, so `D9-11` is `d9 - 11`.
"""

NUMBERS = {
    word: str(value)
    for value, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"), 1
    )
}

_FORMS = {
    # Words that change no meaning wherever they stand.
    "": "the an on of for under against vs v is are be can may must will does do get gets receive "
    "receives has have takes take down rule rules game table standard ( ) [ ] \" ' “ ”",
    ",": "; | · • . ! * — \n",
    "-": "– −",
    ":": "=",
    "and": "&",
    "or": "nor",
    "no": "not non never without cannot can't cant don't doesn't isn't aren't none neither w/o",
    "yes": "allowed permitted offered available ok true",
    "no yes": "disallowed prohibited forbidden unavailable false",
    "with": "w/",
    "10": "tens t",
    "17": "17s 17's seventeen",
    "ace": "a aces",
    "all": "every each",
    "blackjack": "bj blackjacks natural naturals",
    "card": "cards",
    "charlie": "charley",
    "dealer": "dealers dealer's",
    "dealt": "deal deals played",
    "deck": "decks dk pack packs",
    "double": "doubles doubling dbl",
    "hand": "hands round",
    "hit": "hits hitting draw draws drawing",
    "limit": "limits min mins max minimum minimums maximum",
    "lose": "loses lost",
    "pay": "pays paying paid payout payouts",
    "peek": "peeks peeking check checks",
    "pen": "penetration",
    "player": "players you your player's",
    "push": "pushes",
    "resplit": "resplits resplitting",
    "shuffle": "shuffled shuffles shuffling shuffler shufflers reshuffle reshuffled",
    "split": "splits splitting",
    "stand": "stands standing stay stays stick sticks",
    "surrender": "surrenders surr sur sr",
    "tie": "ties",
    "win": "wins",
    "bonus": "bonuses",
    "redouble": "redoubles redoubling",
    "bet": "bets wager wagers",
    "%": "percent",
}
WORDS = NUMBERS | {form: plain for plain, forms in _FORMS.items() for form in forms.split(" ")}

_RESPLIT = "(?:resplit|re split)"
_REDOUBLE = "(?:redouble|re double)"
_SPLIT = f"(?:split|{_RESPLIT})"
_DOUBLE = "(double|dd) (: )?"
_TO = "(-|to|through)"
_OR = "(, or|, and|,|or|and|/|-)"
_PAYS = "(?::|to|-|/)"
_PAYOUT = f"(?:blackjack )?(?:pay )?(?:: )?{{}} {_PAYS} {{}}(?: pay(?! [0-9:]))?"
_PEEK = "(dealer )?peek( blackjack)?"
_DEALER = "(dealer )?(hit (to )?16( or less)? (, )?(and )?(dealer )?)?"
_ACES_TOO = f"(?= (or|and|/) (hit|double|{_RESPLIT}) (to )?split ace )"  # `hit or resplit ...`
_END = "(?= (,|$))"
_NO_MORE = "(?! (pay|to|up|after|any|once|deck|[0-9]+) )"  # Which would begin the next phrase.

# Each meaning in shorthand, and its phrases. `a|b` leaves a choice open; `\1` is the first bracket.
PHRASES = {
    r"\1D": ["([1-8]) deck(?: shoe)?", "([1-8]) 52 card deck", "(?:number )?deck : ([1-8])"],
    "1D": ["single (52 card )?deck"],
    "2D": ["double deck"],
    "H17": [f"{_DEALER}hit (all )?soft ?17", "(dealer )?(hit )?h ?17", "d?hs17",
            "soft 17 : (dealer )?hit"],
    "S17": [f"{_DEALER}stand (all )?(soft ?)?17( or (more|above|higher))?", "d?ss17",
            "dealer no hit soft 17", "(dealer )?(stand )?s ?17", "soft 17 : (dealer )?stand"],
    r"\1:5": [_PAYOUT.format("([67])", 5)],
    r"\1:1": [f"blackjack (?:pay )?(?:: )?([12]) {_PAYS} 1"],
    "3:2": [_PAYOUT.format(3, 2), r"blackjack pay 1\.50?( (:|to) 1| x)?"],
    "6:5": [r"blackjack pay 1\.20?( (:|to) 1| x)?"],
    "1:1": ["blackjack pay even money", "even money blackjack"],
    "PEEK": [_PEEK, f"{_PEEK} (ace ({_OR} )?10|10 ({_OR} )?ace)", "(us|american) peek",
             "hole card peek"],
    "PEEK-A": [f"{_PEEK} (only ace|ace( only)?)", "dealer only peek ace", "ace (only )?peek"],
    "PEEK|PEEK-A|NOPEEK": ["(american |dealer )?hole card"],
    "NOPEEK|ENHC": ["dealer no peek( blackjack)?"],
    "ENHC": ["(european|dealer) no hole card", "european no peek", "nhc"],
    "DA2|DAN|D9|D10": ["double"],
    "DA2": [f"{_DOUBLE}(any|any first|first) 2( card)?", "double (any(thing)?|2 card)", "d2",
            "dany", "dany2", "d any", "doa2"],
    "DAN": [f"{_DOUBLE}any (number|2 or more) card", "dba", "dax"],
    "D9": [f"{_DOUBLE}(only )?(hard )?9 ({_TO}|({_OR} )?10( {_OR})?) 11( only)?",
           f"do?9 ({_TO}|{_OR} 10 {_OR}) 11", "do9", "d911"],
    "D10": [f"{_DOUBLE}(only )?(hard )?10 ({_OR} |to )?11( only)?", f"do?10 {_OR} 11", "do10",
            "d1011"],
    "DAS": ["(double|dd) after (pair )?split", f"double (with )?split( hand)?{_NO_MORE}", "ds"],
    "NDAS": ["nds", "nodas", "nods"],
    "DSA": ["double (after )?split ace", f"double{_ACES_TOO}", f"split ace double{_END}"],
    "NDSA": [f"split ace no double{_END}", "nodsa"],
    "SP4|SP3|SP2": ["split( (any )?pair)?"],
    "SP4|SP3": [_RESPLIT],
    r"SP\1": [f"{_SPLIT} (?:: )?(?:to )?(?:up )?to ([2-4])(?: hand)?",
              f"(?:{_SPLIT} )?(?:up to|limit) ([2-4]) (?:split )?hand",
              "limit (?:split )?hand : ([2-4])"],
    "SP2": ["split (only )?(once|1 time)( only)?", "(only )?1 split( only)?", "nrs"],
    "SP3": ["split (up to )?(twice|2 times)"],
    "SP4": ["split (up to )?3 times"],
    "RSA": [f"{_RESPLIT} (split )?ace", f"ace ({_RESPLIT}|split again){_END}",
            _RESPLIT + _ACES_TOO],
    "RSA SP4": [f"{_RESPLIT} ace (up )?to 4( hand)?"],
    r"SP\1 NRSA": [f"{_SPLIT} (?:up )?to ([34])(?: hand)? (?:, )?except ace"],
    r"SP\1 RSA": [f"{_SPLIT} (?:up )?to ([34])(?: hand)? (?:, )?including ace"],
    "NRSA": ["(split ace|ace split) (only )?once( only)?", f"(split )?ace no {_RESPLIT}{_END}",
             "norsa"],
    "HSA": ["hit (to |after )?split ace", f"hit{_ACES_TOO}", f"split ace hit{_END}"],
    "NHSA": [f"split ace no hit{_END}", "(split )?ace (only )?1 card( only| all)?",
             "(only )?1 card (only )?(to |per |after )?(all )?split ace", "nohsa"],
    "LS|ES|ES10": ["surrender"],
    "LS": ["late surrender", "surrender (: )?late(?! surrender)", "lsr", "lsur", "lsurr"],
    "ES": ["(full )?early surrender", "surrender (: )?early(?! surrender)", "esr", "esur",
           "esurr"],
    "ES10": ["early surrender (only )?10( only)?(?! %)", "early surrender (, )?except ace",
             "es 10(?! %)"],
    "NS": ["nls", "nsr", "nsur", "nsurr", "nols", "nosur", "nosurr", "nosurrender"],
    "NINS": ["noins"],
    "INS": [f"insurance( (pay )?(: )?2 {_PAYS} 1)?"],
    "TIES-LOSE": ["dealer win (all )?(tie|push)", "lose (all )?tie"],
    "CSM": ["continuous(ly)? shuffle( machine)?", "shuffle (after )?all hand"],
    "OBO": ["(lose )?(only original bet|original bet only)( lose(?! [a-z]))?",
            "lose (only original bet|original bet only) (to )?dealer blackjack"],
    "NCC": ["no charlie", "no number card win by itself"],
    "NOBO": ["lose all (bet )?(to )?dealer blackjack", "lose all double (and|or|/) split"],
    r"\1CC": ["([5-7]) (?:card )?charlie"],
    "SPANISH": ["spanish (48 card )?deck", "48 card( spanish)?( deck)?",
                "(all )?(pip )?10 (s )?(card )?removed", "no pip 10( s)?"],
    r"\1D SPANISH": ["([1-8]) (?:spanish|48 card|spanish 48 card) deck"],
    "SPANISH 21WINS": ["spanish 21 win"],  # Not the preset and a stray word.
    "21WINS": ["(player )?(total )?21 (always win|win always|win|automatically win)"],
    "BONUS": ["bonus (21|21 s|hand|pay)", "21 bonus"],
    "DDR": ["(double )?rescue", f"surrender after double{_NO_MORE}"],
    "RDBL": [f"{_REDOUBLE}( (up )?to 3 times)?", f"{_REDOUBLE} (up to )?twice",
             "double (up )?to 3 times", "double double"],
    "FREE": [f"free (double {_OR} (free )?split|split {_OR} (free )?double)"],
    "PUSH22": ["(dealer )?push 22", "(dealer )?22 (ace )?push( all bet)?", "dealer push22",
               "(all )?(bet )?push dealer 22"],
    "free-bet": ["freebet"],
    "strip": ["(las )?vegas strip"],
    "downtown": ["downtown (las )?vegas", "(las )?vegas downtown"],
    "spanish-21": ["spanish21", "spanish blackjack"],
    "vegas": ["las vegas"],
    "atlantic-city": ["ac"],
}  # fmt: skip

# What `no` makes of a meaning. Before any other, it is refused.
OPPOSITES = {
    "H17": "S17", "DAS": "NDAS", "DSA": "NDSA", "RSA": "NRSA", "HSA": "NHSA", "INS": "NINS",
    "SPANISH": "NSPANISH", "BONUS": "NBONUS", "DDR": "NDDR", "RDBL": "NRDBL",
    "FREE": "NFREE", "PUSH22": "NPUSH22",
    "OBO": "NOBO", "PEEK": "NOPEEK|ENHC", "PEEK|PEEK-A|NOPEEK": "ENHC", "DA2|DAN|D9|D10": "ND",
    "SP4|SP3|SP2": "NSP", "SP4|SP3": "SP2", "LS|ES|ES10": "NS", "LS": "NS", "ES": "NS|LS",
}  # fmt: skip

_RUN = "(?:6 (?:- )?7 (?:- )?8|678|7 (?:- )?7 (?:- )?7|777)"
_RUNS = f"{_RUN}( {_OR} {_RUN})?"


def _bonus(hand: str, win: int, bet: int) -> str:
    return f"({hand}) (pay )?(: )?{win} {_PAYS} {bet}"


# A placard gives some rules a line at a time. For each such rule, its lines. One line alone might
# be another game, so they are read only all together, or where the table has the rule anyway.
PARTS = {
    "21WINS": [
        "(player )?blackjack (always win|(always )?beats? (all )?dealer blackjack)",
        "(player )?21 (always )?beats? dealer 21",
    ],
    "BONUS": [
        _bonus("5 card 21", 3, 2),
        _bonus("6 card 21", 2, 1),
        _bonus(r"7 (\+ |or more )?card 21", 3, 1),
        _bonus(f"(mixed )?{_RUNS}( (in )?mixed( suits?)?)?", 3, 2),
        _bonus(f"suited {_RUNS}|{_RUNS} (suited|(in )?same suit)", 2, 1),
        _bonus(f"spade[ds] {_RUNS}|{_RUNS} (in |all )?spade[ds]", 3, 1),
    ],
    "FREE": [
        f"free double( (2 card )?(hard )?(totals? )?9 ({_TO}|({_OR} )?10( {_OR})?) 11)?",
        "free split( (all |any )?pairs?)?( (, )?(except|but) 10( s| value( card)?)?)?",
    ],
}

_CHIPS = r"(\$|[0-9,]{3,})"
LIMITS = "limits"
# Why some words are passed over, with a note.
ASIDES = {
    LIMITS: [
        rf"(limit (bet )?(: )?)?\$( (-|to|/) {_CHIPS})?( limit( bet)?(?! \$))?",
        f"limit (bet )?(: )?[0-9][0-9,]*( {_TO} {_CHIPS})?",
        f"[0-9][0-9,]* {_TO} {_CHIPS}( limit)?",
    ],
    "side bets are not rules; choose them at the table, or with --side-bet NAME": [
        r"(21 \+ 3|pp|perfect pairs?|lucky (ladies|lucky)|royal match|match dealer)( side bet)?",
        "side ?bet", "push ?22 side ?bet", "pot gold( side ?bet)?",
    ],
    "it changes no odds": [
        "nmse?", "nm", "mid ?(shoe|deck) entry", "shoe", "pitch", "(dealt )?face up", "hand held",
        "asm", "(hand|automatic|auto) shuffle",
    ],
    "Upcard works out the edge itself": [
        "(house edge|edge|rtp) (: )?[0-9.]+ %", "[0-9.]+ % (house edge|edge|rtp)(?! [:0-9])",
    ],
}  # fmt: skip

# Each completes a sentence that begins with the words as they were typed.
REFUSALS = {
    "may be more than one game: give one number of decks.": [
        "[0-9]+ (-|to|or|/|,) [0-9]+ (deck|d)", "[0-9]+ (d|deck) (-|to) [0-9]+ (deck|d)",
        "multi(ple)? ?deck",
    ],
    "is not covered: a shoe has 1 to 8 decks.": ["([0-9.]+|infinite) (deck|d)"],
    "is not plain as a payout. Blackjack pays 3:2, 6:5, 7:5, 1:1 or 2:1.": [
        "(blackjack )?(pay )?[0-9.]+ (:|to) [0-9.]+", "blackjack pay [0-9.]+",
    ],
    "may be blackjack's payout or insurance. Write 'blackjack pays' or 'insurance pays'.": [
        "even money", "(insurance|ins) (,|-|:|/) 2 : 1", "ins 2 : 1",
    ],
    "is not covered: insurance pays 2 to 1.": [f"insurance pay [0-9.]+ {_PAYS} [0-9]+"],
    "does not say whether the dealer hits a soft 17 (H17) or stands (S17).": [
        "(dealer )?hit (all |hard )?1[67]", "soft 17", "(dealer )?stand hard 17",
        "player (hit|stand) (all )?(soft )?17",
    ],
    "is not covered. Doubling is on any two cards (DA2), any number of cards (DAN), "
    "hard 9 to 11 (D9) or hard 10 and 11 (D10).": [
        f"do?[0-9]+( {_TO} [0-9]+(?! [:%d]))?", "da[0-9]*", "soft double", "double soft",
        "double (only )?hard (totals|hand)",
        f"double (only )?(hard )?(7|8|9|10|11)( {_TO} [0-9]+)?(?! (deck|d|%))",
    ],
    "is not covered: splitting makes at most 2, 3 or 4 hands (SP2, SP3, SP4).": [
        "spl?[0-9]+", f"{_SPLIT} (up )?to [0-9]+( hand)?", f"unlimited {_SPLIT}",
    ],
    "may count splits, resplits or hands. Give the most hands: SP2, SP3 or SP4.": [
        "rs ?(: )?[0-9]+", f"{_RESPLIT} (once|twice|(up to )?[0-9]+ times?)",
    ],
    "may count resplits or hands, and aces have no limit of their own here: "
    "with RSA they split to as many hands as other pairs.": [
        "rsa[0-9]+", f"{_RESPLIT} ace (once|twice|(up )?to [0-9]+( hand)?)",
    ],
    "is not covered: late surrender is against every upcard.": [
        "ls ?10(?! %)", "late surrender (only )?10(?! %)", "(late )?surrender (except )?ace",
    ],
    "is not covered. It is about 0.01 points worse for the player than OBO.": [
        r"bb ?\+? ?1", "obbo",
    ],
    "is not covered: a Charlie has 5, 6 or 7 cards (5CC, 6CC, 7CC).": [
        "[0-9]+ (cc|(card )?charlie)",
    ],
    "is not covered: a Charlie wins even money.": [
        "[5-7] (cc|(card )?charlie) (pay( [0-9]+ (:|to) [0-9]+)?|(: )?2 (:|to) 1)",
    ],
    "needs its number of cards: 5CC, 6CC or 7CC.": ["charlie"],
    "is not covered: Spanish 21 is played here without its super bonus.": [
        "super bonus", "envy bonus",
    ],
    "is not covered: with RDBL a hand may double three times in all.": [
        f"{_REDOUBLE} (only )?once", f"({_REDOUBLE}|double) (up )?to ([0-24-9]|[0-9]{{2,}}) times",
    ],
    "is not covered. With BONUS a 21 of 5, 6 or 7 cards pays 3:2, 2:1 or 3:1, and so does "
    "6-7-8 or 7-7-7 in mixed suits, one suit or spades.": [
        r"[0-9] (\+ |or more )?card 21", f"{_RUN} pay",
    ],
    "is not plain. For decks without their 10s, write SPANISH.": ["no 10( s)?(?! %)"],
    "is a different game, which is not covered.": [
        "switch", "double exposure", "pontoon", "super fun( 21)?",
    ],
    "needs more: say whether split aces may resplit (RSA), hit (HSA) or double (DSA). "
    "A ban on splitting them is not covered.": ["split ace"],
    "is not covered.": [
        f"{_PEEK} (only 10|10 only)", "nsa",
        "(late |early )?surrender any ?time", "(suited|777|678) (blackjack|bonus)",
        f"(surrender|insurance|double) (with |after )?(split|double|blackjack){_NO_MORE}",
    ],
}  # fmt: skip
