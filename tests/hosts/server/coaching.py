"""Games and reviews for the tests of the coach's routes and screens."""

from outflank import Position
from tests.coach.boards import minimax


def careless_move(board):
    """The worst move once that is quick to work out, and the first one until then."""
    position = Position.parse(board)
    if position.empties > 8:
        return position.legal_moves[0]
    return max(position.legal_moves, key=lambda move: minimax(position.play(move)))


def careless_game(client, seed=6, **setup):
    """Play a whole game badly, as Black against Easy."""
    game = client.begin(level="easy", seed=seed, **setup)
    while not game["result"]:
        if game["computer_to_move"]:
            game = client.act(game, "reply")
        else:
            game = client.act(game, "move", move=careless_move(game["position"]["board"]))
    return game


def review_of(client, start, moves):
    """Ask as the page does, until the review is complete."""
    judgements, answer = [], {"summary": None}
    while not answer["summary"]:
        wanted = {"start": start, "moves": moves, "known": len(judgements)}
        answer = client.post("review", json=wanted).raise_for_status().json()
        judgements += answer["judgements"]
    return answer | {"judgements": judgements}
