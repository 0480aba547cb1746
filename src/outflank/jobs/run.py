"""A whole batch: spread the work, show progress, and write results that can be resumed."""

import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TypeVar

from outflank.jobs.ordered import spread
from outflank.jobs.progress import Progress
from outflank.jobs.results import ResultFile
from outflank.messages import Message

Item = TypeVar("Item")


def run_batch(
    function: Callable[[Item], str],
    items: Iterable[Item],
    progress: Progress,
    *,
    job: str,
    output: Path | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    key: Callable[[Item], str] = repr,
    on_result: Callable[[Item, str], object] = lambda item, text: None,
    known_as: Path | None = None,
    until: Callable[[], bool] = lambda: False,
) -> None:
    """Write `function(item)` and a newline for each item, in input order.

    Args:
        function: Returns an item's text, of one line or several. See `spread`.
        items: The same items must come in the same order when a run is resumed.
        progress: The bar to show.
        job: The command and every option that shapes its results. Only that job can resume.
        output: A file to write or continue, in place of standard output.
        workers: See `spread`.
        scheduler: See `spread`.
        key: Text that tells an item from any other, and is the same in every run.
        on_result: Hears of every result in order, those of an earlier run included.
        known_as: The file that the user named, if `output` is only a step towards it.
        until: Asked after each result whether to end the batch there.
    """
    file, is_resumed = None, False

    def on_done(item: Item, text: str) -> None:
        nonlocal is_resumed
        is_resumed = True
        on_result(item, text.removesuffix("\n"))
        progress.skip()

    try:
        with progress, ExitStack() as stack:
            if output is not None:
                file = stack.enter_context(closing(ResultFile(output, job)))
                items = file.skip_done(items, key, on_done)
            if until():
                return
            results = spread(function, items, workers=workers, scheduler=scheduler)
            for item, text in stack.enter_context(closing(results)):
                if file is not None:
                    file.append(key(item), text + "\n")
                else:
                    progress.write(text + "\n")
                on_result(item, text)
                progress.advance()
                if until():
                    break
    except KeyboardInterrupt:
        if file is not None:
            print(Message("spread.stopped", path=str(known_as or output)), file=sys.stderr)
        raise
    finally:
        # What a bot imports may have changed since, and the job does not say.
        if is_resumed and not known_as:
            print(Message("spread.resumed", path=str(output)), file=sys.stderr)
