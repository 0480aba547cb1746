"""A short bot: take corners, keep away from empty ones, and leave the opponent few moves.

outflank match examples/bot.py medium
outflank match examples/bot.py --rate
"""

from outflank import Move, Position, play_match

# Each corner, and the square diagonally beside it.
X_SQUARES = {"a1": "b2", "h1": "g2", "a8": "b7", "h8": "g7"}


def bot(position: Position) -> Move:
    """Return a move. A bot is asked only when it has one."""

    def worth(move: Move) -> int:
        after = position.play(move)
        replies = after.legal_moves
        is_risky = any(x == move and not after.color_at(corner) for corner, x in X_SQUARES.items())
        corners = (move in X_SQUARES) - sum(reply in X_SQUARES for reply in replies)
        return 20 * corners - 10 * is_risky - len(replies)

    return max(position.legal_moves, key=worth)


if __name__ == "__main__":
    result = play_match(bot, "easy", games=40)
    print(f"Against Easy: {result.wins} won, {result.draws} drawn, {result.losses} lost")
