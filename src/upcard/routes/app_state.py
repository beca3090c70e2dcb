"""The one session that every page plays, and whatever else the pages have under way."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol, TypeVar

from upcard.errors import IllegalActionError
from upcard.room.session import Session, TableMovedError
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.table import Table

if TYPE_CHECKING:
    from upcard.course.course import Course
    from upcard.course.sitting import Sitting
    from upcard.simulator.result import Result
    from upcard.simulator.settings import Settings
    from upcard.uses.drill import Drill
    from upcard.uses.questions import Asked
    from upcard.uses.simulate import Question

MOST_TABS = 16

T = TypeVar("T")


@dataclass
class Simulation:
    """A run for a page to watch. The front end plays it, and fills in how it goes."""

    asked: "Asked[Question]"
    settings: "Settings"
    label: str = ""  # By which a page knows which form the run answers.
    name: str = field(default_factory=lambda: secrets.token_hex(8))
    is_running: bool = True
    should_stop: bool = False
    doing: str = "Getting ready"
    done: float = 0.0  # The share of that.
    so_far: "Result | None" = None
    result: "Result | None" = None
    error: str = ""

    def get_ready(self, store: Store) -> Steps[None]:
        """Solve what the player needs, unless stopped. It can take longer than the run."""
        from upcard.simulator.run import worked_out

        for done in worked_out(self.settings, store):
            self.doing, self.done = "Working out your index plays", done
            yield done
            if self.should_stop:
                return
        self.doing, self.done = "Playing", 0.0

    def keep(self, so_far: "Result") -> None:
        self.so_far = so_far


class Unseated(NamedTuple):
    """A game that is opened only when it is asked for, so that a damaged one can be replaced."""

    store: Store
    sit_down: Callable[[], Session]


class Way(NamedTuple):
    """The address to join a shared table at, on one of the computer's networks."""

    url: str
    caption: str
    svg: str  # Its QR code.


class Invitation(NamedTuple):
    ways: list[Way]
    display: str  # The host's own address.


class Hosts(Protocol):
    """A front end that can serve a shared table."""

    invitation: Invitation | None

    def open(self, choose: Callable[[Table], Table], afresh: bool = False) -> Invitation: ...
    def close(self) -> None: ...


class ForTabs(Generic[T]):
    """Drills or sittings, each under a name that one tab holds. The longest unused gives way."""

    def __init__(self, lock: AbstractContextManager[object], what: str) -> None:
        self._lock, self._what = lock, what
        self._open: dict[str, T] = {}
        self._marking: set[str] = set()

    def add(self, new: T) -> str:
        name = secrets.token_hex(8)
        with self._lock:
            self._open[name] = new
            if len(self._open) > MOST_TABS:
                del self._open[next(iter(self._open))]
        return name

    def get(self, name: str) -> T | None:
        """None if it has gone, as it does when Upcard is restarted. The caller holds the lock."""
        return None if name in self._marking else self._open.get(name)

    def clear(self) -> None:
        self._open.clear()

    @contextmanager
    def answering(self, name: str, is_current: Callable[[T], bool]) -> Iterator[T]:
        """Marking may take a solve, which the table must not wait for. So no lock is held."""
        with self._lock:
            found = self.get(name)
            if found is None or not is_current(found):
                raise IllegalActionError(f"That {self._what} is no longer open.")
            self._open[name] = self._open.pop(name)
            self._marking.add(name)
        try:
            yield found
        finally:
            self._marking.discard(name)


class AppState:
    def __init__(
        self,
        session: Session | Unseated,
        launch: Callable[[Simulation], None],
        lock: AbstractContextManager[object] | None = None,
    ) -> None:
        """`launch` sets a simulation going. A front end with threads gives a `lock`."""
        self.store, self.launch, self.lock = session.store, launch, lock or nullcontext()
        self.drills: ForTabs[Drill] = ForTabs(self.lock, "question")
        self.sittings: ForTabs[tuple[Course, Sitting]] = ForTabs(self.lock, "step")
        self.simulation: Simulation | None = None
        self.compared = 0.0  # The share that is done, of the comparison that last took a step.
        self.hosting: Hosts | None = None
        self.seated = session if isinstance(session, Session) else None
        self._sit_down = session.sit_down if isinstance(session, Unseated) else lambda: session

    @contextmanager
    def session(self, version: int | None = None) -> Iterator[Session]:
        """The session, to oneself: take no step and run no solver while holding it.

        A request names the `version` of the game that it saw, so a late one changes nothing.
        """
        with self.lock:
            session = self.seated = self.seated or self._sit_down()
            session.refresh()
            if version is not None and version != session.version:
                raise TableMovedError
            yield session
