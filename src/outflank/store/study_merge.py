"""Merging the copies of a study that two devices hold.

A study's `edits` are a version vector: the time of each writer's last change. A copy that has seen
all of another's changes replaces it. Copies that were changed apart are joined into one tree.
"""

import json

from outflank.store.game_rows import Row
from outflank.store.studies import Study, edits_in, row_of, study_of


def merge_studies(copies: list[Row]) -> list[Row]:
    """Return the one study that has every move and comment of the newest copies."""
    earlier, later = sorted((copies[0], copies[-1]), key=lambda row: (row["updated"], repr(row)))
    old, new = edits_in(earlier), edits_in(later)
    seen = {writer: max(old.get(writer, 0), new.get(writer, 0)) for writer in old | new}
    if seen == new or earlier["start"] != later["start"]:
        return [later]
    if seen == old:
        return [earlier]
    game, other = study_of(later).game, study_of(earlier).game
    game.root.merge(other.root)
    joined = row_of(Study(later["id"], later["title"] or earlier["title"], game))
    tags = json.loads(earlier["tags"]) | json.loads(joined["tags"])
    texts = {"tags": json.dumps(tags, sort_keys=True), "edits": json.dumps(seen, sort_keys=True)}
    return [later | joined | texts]
