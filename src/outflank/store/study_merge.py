"""Merging the copies of a study that two devices hold.

A study's `edits` have the time of each writer's last change: a version vector. A copy that has seen
all of another's changes replaces it. Under "writer/part" they also have the last change to each of
`parts_of`, by its digest. So when copies were changed apart, a part that only one of them changed
or deleted goes its way, and a part that both changed keeps what both wrote.
"""

import json

from outflank.rules import editing
from outflank.rules.game import Game, follow
from outflank.rules.tree import Node
from outflank.store.deletions import digest
from outflank.store.game_rows import Row
from outflank.store.studies import DETAILS, Study, edits_in, row_of, study_of

Edits = dict[str, float]


def merge_studies(copies: list[Row]) -> list[Row]:
    """Return the one study that has every change of the newest copies."""
    earlier, later = sorted((copies[0], copies[-1]), key=lambda row: (row["updated"], repr(row)))
    old, new = edits_in(earlier), edits_in(later)
    in_old, in_new = _unseen(old, by=new), _unseen(new, by=old)
    if not in_old or earlier["start"] != later["start"]:
        return [later]
    if not in_new:
        return [earlier]
    joined = _join(study_of(earlier), study_of(later), in_old - in_new, in_new - in_old)
    edits = {key: max(old.get(key, 0), new.get(key, 0)) for key in old | new}
    return [later | row_of(joined) | {"edits": json.dumps(edits, sort_keys=True)}]


def _unseen(edits: Edits, by: Edits) -> set[str]:
    """Return the digest of each part whose change another copy has not seen, and "" for any."""
    changes = ((*key.partition("/"), time) for key, time in edits.items())
    return {part for writer, _, part, time in changes if time > by.get(writer, 0)}


def _join(earlier: Study, later: Study, only_earlier: set[str], only_later: set[str]) -> Study:
    def prefers_earlier(part: str, laters: object) -> bool:
        return digest(part) in only_earlier or not (laters or digest(part) in only_later)

    old, new = earlier.game, later.game
    game = Game(new.start)
    game.move_scores = new.move_scores
    for name in DETAILS:
        setattr(
            game, name, getattr(old if prefers_earlier(name, getattr(new, name)) else new, name)
        )
    game.root.merge(_without_outdated(new.root, old.root, only_earlier))
    game.root.merge(_without_outdated(old.root, new.root, only_later))
    sources = (old, new) if prefers_earlier("main line", new.transcript) else (new, old)
    if whole := [each.transcript for each in sources if game.root.find(each.transcript)]:
        follow(game, whole[0])
    else:
        editing.promote(game, "")
    title = (earlier if prefers_earlier("title", later.title) else later).title
    return Study(later.id, title, game)


def _without_outdated(tree: Node, other: Node, changed_there: set[str]) -> Node:
    """Return a tree with the other's changes. A deleted move stays if a kept one follows it."""
    tree, theirs = tree.copy(), dict(other.walk())
    nodes = dict(tree.walk())
    for line, node in reversed(nodes.items()):
        if digest(line) not in changed_there:
            continue
        if twin := theirs.get(line):
            node.comment, node.mark = twin.comment, twin.mark
        elif not node.children:
            nodes[line[:-2]].remove(node)
    return tree
