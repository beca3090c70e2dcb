"""The blackjack assignment: set it, check it, and play on a student's own classes."""

from upcard.classroom.marking import Check, Marks, Submission, check_assignment
from upcard.classroom.playing import StudentGame, play_assignment
from upcard.classroom.results import gradebook, write_feedback
from upcard.classroom.roster import read_roster
from upcard.classroom.setting import new_assignment

__all__ = [
    "Check",
    "Marks",
    "StudentGame",
    "Submission",
    "check_assignment",
    "gradebook",
    "new_assignment",
    "play_assignment",
    "read_roster",
    "write_feedback",
]
