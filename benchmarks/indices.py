"""How long a new table's indices take, beside an earlier release, and whether they are the same.

    python benchmarks/indices.py --release CHECKOUT

`CHECKOUT` is a copy of Upcard 0.2.0, which made a full solve at every true count.
"""

import argparse

from common import Upcard, report

TABLES = [("6D H17", "hi-lo"), ("6D S17 LS", "ko"), ("2D H17", "zen"), ("1D H17 NDAS", "hi-lo")]
SETUP = """
try:
    from upcard.solver.indices import kept_indices
except ImportError:
    from upcard.analysis.kept_indices import kept_indices

def job(rules, count):
    plays = kept_indices(rules, count).plays
    return [(f"{row} v {up}: {above} or {below}", index) for row, up, index, above, below in plays]

job("4D", "hi-lo")  # Loads the solver.
"""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--release", metavar="CHECKOUT", required=True)
    ours = theirs = 0.0
    with Upcard(SETUP) as today, Upcard(SETUP, parser.parse_args().release) as release:
        for rules, count in TABLES:
            (new, taken), (old, before) = today.timed(rules, count), release.timed(rules, count)
            ours, theirs = ours + taken, theirs + before
            same = sum(play in new for play in old[:30])
            far = {
                f"{name} at {index}"
                for plays, others in ((old, new), (new, old))
                for name, index in plays
                if not any([name, index + step] in others for step in (-1, 0, 1))
            }
            print(f"{rules}, {count}: {taken:.2f} s of CPU time, beside {before:.2f} s")
            print(f"  Of the 30 most valuable, {same} are the same.")
            print(f"  Of all {len(old)}, off by more than one count: {sorted(far) or 'none'}")
    report("The time taken, basic strategy included", ours / theirs, at_most=0.33)


if __name__ == "__main__":
    main()
