"""Making the checks on one loaded submission, so that each fault is laid at one door."""

import random
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from upcard.classroom import wording
from upcard.classroom.checks import Step
from upcard.classroom.faults import FaultError, Place, WaitingError
from upcard.classroom.stand_ins import faulty_classes, standing_in
from upcard.classroom.work import Work


class Finding(NamedTuple):
    """How one check ended. No message is a pass."""

    key: str
    message: str = ""
    waiting: bool = False
    faulty: tuple[str, ...] = ()  # The members that later checks cannot rely on.
    fatal: bool = False  # It never ended, or took its process with it.
    stuck_in: str = ""  # The student's function that never returned.


class Examiner:
    def __init__(self, work: Work, earlier: list[Finding], imports_upcard: bool = False) -> None:
        """`earlier` is what was found before a fatal check made a new process necessary."""
        self.work = work
        self._guard = work.unaided if imports_upcard else nullcontext
        self.fault: FaultError | None = None  # Of the check under way, should it not end.
        self._crashes: dict[Place | None, str] = {}
        # What killed a process without a trace would only do so again.
        killers = [each for each in earlier if each.fatal and not each.stuck_in]
        self._hopeless = {member for each in killers for member in each.faulty}
        work.stuck.update(each.stuck_in for each in earlier if each.stuck_in)
        work.faulty.update(member for each in earlier for member in each.faulty)

    def examine(self, step: Step) -> Finding:
        finding = self._examine(step)
        self.work.faulty.update(finding.faulty)
        return finding

    def _examine(self, step: Step) -> Finding:
        """A check passes if it passes with stand-ins for the earlier faults, or without them."""
        self.fault, doubtful, waits_for = None, None, ""
        names = self.work.names
        if step.member in self._hopeless:
            return Finding(step.key, wording.waiting(step.member, names), True)
        for replaces_classes, setting in self._settings(step):
            try:
                with setting:
                    self._run(step)
                return Finding(step.key)
            except WaitingError as waiting:
                waits_for = waits_for or waiting.member
            except FaultError as fault:
                fault.case = self.work.case
                if known := self._known_cause(fault, step):
                    waits_for = waits_for or known
                elif replaces_classes and fault.facts.get("error") == "AttributeError":
                    doubtful = fault  # It may have wanted a helper that the stand-in lacks.
                else:
                    self.fault = self.fault or fault
        if found := self.fault or (None if waits_for else doubtful):
            if found.kind == "raised" and found.place:
                self._crashes[found.place] = found.member or step.member
            faulty = tuple({step.member, found.member} - {""})
            return Finding(step.key, wording.sentence(found, names), faulty=faulty)
        # Not having seen two hands share a list is no reason to mend their `__init__`.
        faulty = () if step.is_about_sharing else (step.member,)
        return Finding(step.key, wording.waiting(waits_for, names), True, faulty)

    def _known_cause(self, fault: FaultError, step: Step) -> str:
        """The member at fault, if an earlier check has reported why no answer comes."""
        unwritten = fault.kind in ("blank", "missing", "no class", "borrowed")
        if fault.member in self.work.faulty and (unwritten or fault.member != step.member):
            return fault.member
        return self._crashes.get(fault.place, "") if fault.kind == "raised" else ""

    def _run(self, step: Step) -> None:
        self.work.case = ""
        random.seed(step.key)  # The same marks on every run.
        try:
            with self.work.watching(step.member.partition(".")[0]), self._guard():
                step.run(self.work)
        except (FaultError, WaitingError):
            raise
        except BaseException as error:  # From an answer so odd that it cannot even be compared.
            raise self.work.source.fault_of(error) from None

    def _settings(self, step: Step) -> Iterator[tuple[bool, AbstractContextManager[None]]]:
        """With sound classes, with mended members, and then nearly as the student wrote it."""
        work = self.work
        others = work.faulty - {step.member}
        # Hands or decks that share a list can be no use to any check.
        shared = {member for member in others if member.endswith(".__init__")}
        if replaced := faulty_classes(work, step.member):
            yield True, standing_in(work, replaced, others)
        yield False, standing_in(work, [], others)
        if others != shared and not self._hopeless:
            yield False, standing_in(work, [], shared)
