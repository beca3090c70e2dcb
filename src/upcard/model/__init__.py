"""The rules, compiled: all that the solver, the grader and the simulator know of the game."""
