"""How long a new table's indices take, beside the same with a solve at every true count.

python benchmarks/indices.py
"""

import os
import time

from common import report

TABLES = [("6D H17", "hi-lo"), ("6D S17 LS", "ko"), ("2D H17", "zen"), ("1D H17 NDAS", "hi-lo")]


def main() -> None:
    for library in ("OPENBLAS", "OMP", "MKL"):  # Before NumPy is loaded: one core.
        os.environ[f"{library}_NUM_THREADS"] = "1"
    from upcard import Rules
    from upcard.solver.by_count import SOLVES, solved_at
    from upcard.solver.count_chances import true_counts_of
    from upcard.solver.indices import kept_indices

    kept_indices("4D", "hi-lo")  # Loads the solver.
    ours = theirs = 0.0
    for rules, count in TABLES:
        start = time.process_time()
        system = kept_indices(rules, count).system
        taken = time.process_time() - start
        for true_count in [count for count in true_counts_of(system) if count][SOLVES - 1 :]:
            solved_at.__wrapped__(Rules.parse(rules), system, true_count)
        at_every_count = time.process_time() - start
        print(f"{rules}, {count}: {taken:.2f} s of CPU time, beside {at_every_count:.2f} s")
        ours, theirs = ours + taken, theirs + at_every_count
    report("The time taken, basic strategy included", ours / theirs, at_most=0.33)


if __name__ == "__main__":
    main()
