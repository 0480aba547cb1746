"""What the two players of a live game must agree on: a draw, taking a move back, or a rematch."""

from dataclasses import replace

from outflank.app import referee, session
from outflank.app.arguments import Word
from outflank.app.errors import ForbiddenError, OutOfDateError
from outflank.app.game_view import GameView, game_view
from outflank.app.routes import route
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import transitions
from outflank.play.state import Ending, GameState, Offer, Proposal


@route("POST", "/games/{game_id}/offer")
def offer(visit: Visit, game_id: Word, kind: Proposal, revision: int) -> GameView:
    """Make an offer. If the other side has made the same, it is agreed."""
    begun: list[GameState] = []

    def propose(state: GameState) -> GameState:
        referee.check_seated(state)
        if state.color is None or kind not in transitions.proposals(state):
            raise OutOfDateError
        if kind != "takeback" and state.offer == Offer(kind, state.color.opponent):
            return _agree(visit, state, state.offer, begun)
        return replace(state, offer=Offer(kind, state.color))

    return game_view(visit, session.change(visit, game_id, propose, revision, begun))


@route("POST", "/games/{game_id}/answer")
def answer(visit: Visit, game_id: Word, kind: Proposal, accept: bool) -> GameView:
    """Accept or decline the other side's offer. To decline one's own withdraws it."""
    begun: list[GameState] = []

    def settle(state: GameState) -> GameState:
        referee.check_seated(state)
        offer = state.offer
        if offer is None or offer != Offer(kind, offer.by):
            raise OutOfDateError
        is_own = offer.by is state.color
        if not accept:
            return replace(state, offer=replace(offer, fate="withdrawn" if is_own else "declined"))
        if is_own:
            raise ForbiddenError(Message("together.own_offer"))
        return _agree(visit, state, offer, begun)

    return game_view(visit, session.change(visit, game_id, settle, begun=begun))


def _agree(visit: Visit, state: GameState, offer: Offer, begun: list[GameState]) -> GameState:
    if offer.kind == "draw":
        return transitions.end(state, Ending("agreed", None))
    if offer.kind == "takeback":
        return transitions.take_back(state, offer.by)
    referee.check_capacity(visit)
    setup = transitions.setup_of(state.seen_by(None))
    swapped = {c.opponent: (person, state.tags.get(c, "")) for c, person in state.people.items()}
    # The colours swap, and any corners follow their owner.
    begun.append(referee.new_game(visit, replace(setup, color=setup.color.opponent), swapped))
    return replace(state, offer=None, rematch=begun[-1].id)
