"""A card to print, cut out and fold: the rules in words on one half, and the chart on the other."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from upcard.game.actions import Action
from upcard.game.rules import Rules
from upcard.learning.sayings import in_saying_order, sayings_for, sentences
from upcard.player.chart import CODES, UPCARDS, points_label
from upcard.solver.basic import basic_strategy
from upcard.text.rules import rules_name
from upcard.text.sheet.contents import COLOURS, FELT, INK, block_note, blocks, digit_notes, legend

_STYLE = f"""
@page {{ margin: 12mm }}
* {{ box-sizing: border-box; margin: 0;
  -webkit-print-color-adjust: exact; print-color-adjust: exact }}
body {{ padding: 3mm; background: #fff; color: {INK};
  font: 2.7mm/1.25 Helvetica, Arial, sans-serif }}
main {{ display: flex; flex-wrap: wrap }}
section {{ width: 76mm; padding: 3.5mm; border: 0.2mm dashed #777 }}
section + section {{ margin-left: -0.2mm }}
h1 {{ font-size: 3.8mm; color: {FELT} }}
h2 {{ margin: 1.8mm 0 0.5mm; padding: 0.3mm 1mm; font-size: 3mm; background: #e3e7e3 }}
li {{ margin-left: 3mm; text-indent: -2mm }}
ul {{ padding: 0; list-style: none }}
table {{ width: 100%; margin-bottom: 1mm; border-collapse: collapse; table-layout: fixed;
  font-size: 2.4mm; line-height: 1.15; text-align: center }}
tr > :first-child {{ width: 15mm; padding-right: 1mm; text-align: right; white-space: nowrap }}
thead th {{ color: {FELT} }}
td {{ padding: 0; border: 0.2mm solid #8d948f }}
small {{ display: block; font-size: 2.3mm }}
body > p {{ margin-top: 2mm }}
""" + "".join(f".{action} {{ background: {fill} }}\n" for action, fill in COLOURS.items())


def pocket_card(rules: Rules, counting: Mapping[str, Sequence[str]] | None = None) -> str:
    """A counter's lists, by their headings, take the place of the rules in words."""
    title = "Counting" if counting else "Blackjack: take the first rule that fits"
    words = [
        f'<h2 class="{heading.lower()}">{escape(heading)}</h2>'
        f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul>"
        for heading, lines in (counting or _in_words(rules)).items()
        if lines
    ]
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Pocket card</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<main>",
        f"<section><h1>{title}</h1><small>For {escape(rules_name(rules))}</small>",
        *words,
        "</section>\n<section>",
        *_chart(rules),
        "</section>\n</main>",
        "<p>Cut along the outside, and fold down the middle.</p>\n</body>\n</html>",
    ]
    return "\n".join(parts) + "\n"


def _in_words(rules: Rules) -> dict[str, list[str]]:
    sayings = in_saying_order(sayings_for(rules))

    def usual(*actions: Action) -> list[str]:
        alike = [it for it in sayings if it.action in actions and not it.code]
        return [
            str(it) for it in sorted(alike, key=lambda it: (it.rows[0].kind, -it.rows[-1].number))
        ]

    special = [it for it in sayings if it.code]
    if rules.bonuses:  # These would fill a card, and the chart shows them.
        special = [it for it in special if it.rows[0].part == "doubled" or not it.when]
    see_chart = ["With 3 cards or more, or a chance of 6-7-8, see the chart."] * rules.bonuses
    return {
        "Insurance": ["Never take it."] if rules.insurance else [],
        "Special hands": [*sentences(special), *see_chart],
        "Split": usual(Action.SPLIT),
        "Surrender": usual(Action.SURRENDER),
        "Double": usual(Action.DOUBLE),
        "Hit or stand": [
            *usual(Action.HIT, Action.STAND),
            "Otherwise hit 16 or less, and stand on 17 or more.",
        ],
    }


def _chart(rules: Rules) -> Iterator[str]:
    tables = blocks(basic_strategy(rules), rules)
    for title, strips in tables.items():
        heads = "".join(f"<th>{it}</th>" for it in (title, *map(points_label, UPCARDS)))
        yield f"<table><thead><tr>{heads}</tr></thead><tbody>"
        for strip in strips:
            cells = zip(strip.codes, strip.cells, strict=True)
            row = "".join(f'<td class="{CODES[code][0]}">{text}</td>' for code, text in cells)
            yield f"<tr><th>{strip.label}</th>{row}</tr>"
        yield "</tbody></table>"
    codes = [f"{code}: {meaning.lower()}." for code, meaning in legend(tables, rules).items()]
    notes = [*digit_notes(tables), *(block_note(*table) for table in tables.items())]
    yield f"<small>{escape(' '.join(['Dealer’s card on top.', *codes, *notes]))}</small>"
