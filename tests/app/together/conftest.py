import json

import pytest

from outflank.app.routes import routes
from outflank.app.visit import Application, Visit
from outflank.store.players import OWNER
from tests.app.sessions import OneEngine


class RefusalError(Exception):
    pass


class Browser:
    """Calls routes as a host would. A refusal is raised as its status and its sentence."""

    def __init__(self, app, name, player=None):
        self.name, self.visit = name, Visit(app, player or f"id-of-{name}", browser=f"id-of-{name}")

    def __call__(self, route, **arguments):
        answer = routes()[route].answer(self.visit, arguments)
        if answer.status != 200:
            raise RefusalError(f"{answer.status} {json.loads(answer.content)['error']}")
        return answer.content if answer.file_name else json.loads(answer.content)

    def sees(self, game_id):
        return self("GET /games/{game_id}", game_id=game_id)

    def does(self, game_id, action, **arguments):
        arguments = {"revision": self.sees(game_id)["revision"], **arguments}
        return self(f"POST /games/{{game_id}}/{action}", game_id=game_id, **arguments)

    def invites(self, origin="live", **setup):
        return self("POST /games", origin=origin, **setup)["id"]

    def past(self):
        return self("GET /games")["games"]

    def kept(self):
        return self.visit.games.past(100)


class Desk:
    """A new event, and its organiser's requests."""

    def __init__(self, organiser, event_id=None, **plan):
        plan = {"name": "Club", "day": "2026-03-14"} | plan
        self.organiser, self.id = (
            organiser,
            event_id or organiser("POST /tournaments", **plan)["id"],
        )

    def __call__(self, action, **more):
        return self.organiser(f"POST /tournaments/{{event_id}}/{action}", event_id=self.id, **more)

    def gets(self, part=""):
        return self.organiser(f"GET /tournaments/{{event_id}}/{part}".rstrip("/"), event_id=self.id)

    def pair(self):
        return self("round", number=len(self.gets()["rounds"]) + 1)

    def enter(self, table, discs):
        return self("result", black=table["black"], white=table["white"], discs=discs)


@pytest.fixture
def postponed():
    """The work that the application has asked to have done later."""
    return []


@pytest.fixture
def app(session, clock, postponed):
    parts = {"network": (), "monotonic": clock, "later": lambda _, work: postponed.append(work)}
    return Application(session.visit.database, OneEngine(), clock, **parts)


@pytest.fixture
def browser(app):
    return lambda name, player=None: Browser(app, name, player)


@pytest.fixture
def owner(browser):
    return browser("owner", OWNER)


@pytest.fixture
def refused():
    return lambda pattern: pytest.raises(RefusalError, match=pattern)
