"""Studies: opening a game as one, changing it, and keeping it.

A game that is only looked at is not stored. Its id comes from its contents, so once it has been
changed, the same link, file or game of the record opens the study with those changes.
"""

import hashlib
import json
import secrets
import threading
from contextlib import suppress
from typing import Annotated, Literal, TypedDict

from outflank.app.arguments import Board, Longest, Moves, Word
from outflank.app.errors import GoneError
from outflank.app.lines import Frame, check_move, frames_of, replay
from outflank.app.routes import MIB, Done, Download, route
from outflank.app.study.files import Notes, as_file, notes_on
from outflank.app.study.paper import go_on_with_sheet, mend_by_hand, with_review
from outflank.app.visit import Visit
from outflank.coach.review import given_moves
from outflank.formats.details import clean, clean_comment, one_line, set_result
from outflank.messages import Message
from outflank.play import exchange
from outflank.play.result import result_of_file
from outflank.rules import editing
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.opening_names import opening_of
from outflank.rules.position import Position
from outflank.rules.result import counts_of
from outflank.store.game_rows import Row
from outflank.store.studies import Direction, Studies, Study, row_of, tags_in

LONGEST_TEXT = 100_000

Detail = Literal["title", "black", "white", "event", "date", "result"]
Text = Annotated[str, Longest(LONGEST_TEXT)]

# An edit reads a study, changes it and writes it, and a player's two tabs may do so at once.
_locks = [threading.Lock() for _ in range(64)]


class StudyHeading(TypedDict):
    """A study in the list. `about` is its event and date."""

    id: str
    name: Message | str
    about: str
    moves: int
    updated: float


class StudyList(TypedDict):
    """The player's studies, the latest first."""

    studies: list[StudyHeading]


class StudyView(TypedDict):
    """A study. `given` moves came with its game as the opening, and `note` is on a change.

    `ending` says how its game ended, if the board does not bear that out.
    """

    id: str
    saved: bool
    name: Message | str
    details: dict[Detail, str]
    start: str | None
    frames: list[Frame]
    given: int
    ending: Message | None
    can_undo: bool
    can_redo: bool
    note: Message | None


@route("GET", "/studies")
def list_studies(visit: Visit) -> StudyList:
    """List the player's studies."""
    return {"studies": [_heading(row) for row in _studies(visit).headings()]}


@route("POST", "/studies", 4 * MIB)
def open_study(
    visit: Visit,
    game_id: Word | None = None,
    start: Board | None = None,
    moves: Moves = "",
    also: Annotated[list[Moves], Longest(1000)] | None = None,
    comments: dict[str, Text] | None = None,
    tags: dict[str, str] | None = None,
    details: str = "",
    id: Word | None = None,
    keep: bool = False,
    latest: bool = False,
) -> StudyView:
    """Open a game of the record, or else some moves with whatever a link or a file says of them.

    With `keep` it is stored, under the `id` that it was shown with if it has been shown.
    With `latest`, the study that was last changed is opened instead, if there is one.
    """
    for heading in _studies(visit).headings()[:1] if latest else ():
        return show(visit, heading["id"])
    is_whole, played = True, visit.games.get(game_id) if game_id else None
    if played and moves in ("", played.transcript):
        game = exchange.for_export(played)
    elif game_id and not moves:
        raise GoneError(Message("study.gone"))
    else:
        game_id = None  # A link may name a game of somebody else's record.
        named = {name: clean(text) for name, text in (tags or {}).items()}
        game = exchange.restored(start or str(Position.start()), moves, named, details)
        is_whole = _add_from_link(game, also or [], comments or {})
    study = Study("", "", game)
    study = study._replace(id=id or _id_of(study, game_id))
    with _lock_of(visit):
        stored = _studies(visit).get(study.id)
        if keep and not stored:
            _studies(visit).save(stored := study, visit.now())
    note = None if is_whole else Message("study.cut_off")
    return _view(visit, stored or study, saved=bool(stored), note=note)


@route("GET", "/studies/{study_id}")
def show(visit: Visit, study_id: Word) -> StudyView:
    """Return a study."""
    return _view(visit, _load(visit, study_id))


@route("POST", "/studies/{study_id}/moves")
def change_moves(
    visit: Visit,
    study_id: Word,
    action: Literal["add", "promote", "delete", "replace", "insert"],
    line: Moves,
    move: Word = "",
) -> StudyView:
    """Change the tree at the end of a line. `move` is one to add, or to put in among the others."""
    note = None
    with _lock_of(visit):
        study = _load(visit, study_id)
        game = study.game
        played = replay(str(game.start), line)
        if action == "promote":
            editing.promote(game, played.transcript)
        elif action == "delete":
            editing.delete(game, played.transcript)
        elif action == "add":
            added = check_move(played.position, move) if move else ""
            if not go_on_with_sheet(game, played.transcript + added):
                editing.add_line(game, played.transcript + added)
        else:
            line = played.transcript
            played.undo()
            move = check_move(played.position, move)
            kept, had = mend_by_hand(game, line, move, insert=action == "insert")
            note = Message(f"study.kept_{'all' if kept == had else 'some'}", kept=kept, count=had)
        _studies(visit).save(study, visit.now())
    return _view(visit, study, note=note)


@route("POST", "/studies/{study_id}/text", MIB)
def change_text(
    visit: Visit,
    study_id: Word,
    field: Literal[Detail, "comment", "mark"],
    text: Text,
    line: Moves = "",
) -> StudyView:
    """Set a detail of the study, or the comment or mark of a line's last move."""
    with _lock_of(visit):
        study = _load(visit, study_id)
        game = study.game
        if field == "comment":
            game.root.add_line(line).comment = clean_comment(text)
        elif field == "mark":
            game.root.add_line(line).mark = one_line(text)
        elif field == "title":
            study = study._replace(title=clean(text))
        elif field == "result":
            game.recorded_result = None
            game.tags.pop("RecordedResult", None)
            set_result(game, text)
        else:
            setattr(game, field, clean(text))
        _studies(visit).save(study, visit.now(), typing=f"{field} {line}")
    return _view(visit, study)


@route("POST", "/studies/{study_id}/history")
def step(visit: Visit, study_id: Word, direction: Direction) -> StudyView:
    """Undo the last change, even the study's deletion, or redo the last that was undone."""
    with _lock_of(visit):
        _studies(visit).step(study_id, direction, visit.now())
    return show(visit, study_id)


@route("DELETE", "/studies/{study_id}")
def delete(visit: Visit, study_id: Word) -> Done:
    """Delete a study."""
    with _lock_of(visit):
        _studies(visit).delete(study_id, visit.now())
    return {}


@route("GET", "/studies/{study_id}/file")
def write(visit: Visit, study_id: Word, format: Word, review: bool = False) -> Download:
    """Return a study as a file, with its finished review if that is asked for."""
    return as_file(visit, _for_file(visit, study_id, review), "study", format)


@route("GET", "/studies/{study_id}/left-out")
def left_out(visit: Visit, study_id: Word, format: Word, review: bool = False) -> Notes:
    """Say what a file in this format would leave out of a study, or change."""
    return notes_on(visit, _for_file(visit, study_id, review), format)


def _for_file(visit: Visit, study_id: str, review: bool) -> Game:
    study = _load(visit, study_id)
    if study.title:
        study.game.tags["Title"] = study.title
    return with_review(visit, study.game) if review else study.game


def _studies(visit: Visit) -> Studies:
    return Studies(visit.database, visit.player)


def _load(visit: Visit, study_id: str) -> Study:
    if study := _studies(visit).get(study_id):
        return study
    raise GoneError(Message("study.gone"))


def _lock_of(visit: Visit) -> threading.Lock:
    return _locks[hash(visit.player) % len(_locks)]


def _add_from_link(game: Game, lines: list[str], comments: dict[str, str]) -> bool:
    """Add a link's variations and comments, and say if all could be read: it may be cut off."""
    read = 0
    for line in lines:
        with suppress(OutflankError):
            game.root.add_line(line[: len(line) // 2 * 2])
            read += len(line) % 2 == 0
    for line, node in game.root.walk() if comments else ():
        node.comment = clean_comment(comments.get(line, ""))
    return read == len(lines)


def _id_of(study: Study, game_id: str | None) -> str:
    row = row_of(study)
    if not (row["moves"] or row["details"]) and study.game.start == Position.start():
        return secrets.token_hex(8)  # Every new study begins like this.
    # A game of the record is dated by its last change, which must not make it another study.
    contents = [game_id, row["moves"]] if game_id else row
    return hashlib.sha256(json.dumps(contents).encode()).hexdigest()[:16]


def _name(title: str, tags: dict[str, str], start: str, moves: str) -> Message | str:
    black, white = tags.get("black"), tags.get("white")
    if title or black or white:
        return title or f"{black or '?'} – {white or '?'}"
    opening = opening_of(moves) if start == str(Position.start()) else None
    return opening.label if opening else Message("study.untitled")


def _heading(row: Row) -> StudyHeading:
    tags = tags_in(row)
    return {
        "id": row["id"],
        "name": _name(row["title"], tags, row["start"], row["moves"]),
        "about": " · ".join(filter(None, map(tags.get, ("event", "date")))),
        "moves": len(row["moves"]) // 2,
        "updated": row["updated"],
    }


def _result_text(game: Game) -> str:
    result = game.recorded_result
    if result and not result.ending and (counts := counts_of(result, game.start.size)):
        return "{}-{}".format(*counts)
    return str(result or game.tags.get("RecordedResult", ""))


def _view(visit: Visit, study: Study, saved: bool = True, note: Message | None = None) -> StudyView:
    game, studies = study.game, _studies(visit)
    tags = {name: getattr(game, name) for name in exchange.NAMED}
    return {
        "id": study.id,
        "saved": saved,
        "name": _name(study.title, tags, str(game.start), game.transcript),
        "details": {
            "title": study.title,
            "black": game.black,
            "white": game.white,
            "event": game.event,
            "date": game.date,
            "result": _result_text(game),
        },
        "start": None if game.start == Position.start() else str(game.start),
        "frames": frames_of(game),
        "given": given_moves(game),
        "ending": result_of_file(game).detail if exchange.ending_of(game) else None,
        "can_undo": saved and studies.can_step(study.id, "undo"),
        "can_redo": saved and studies.can_step(study.id, "redo"),
        "note": note,
    }
