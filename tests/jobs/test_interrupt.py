import signal
import sys
import threading

import pytest

from outflank import Limit, Position
from outflank.jobs.ordered import spread
from outflank.jobs.worker import worker_engine


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_a_search_that_this_process_is_running():
    def search_for_ever(position):
        engine = worker_engine(table_mb=4)
        ctrl_c = threading.main_thread().ident, signal.SIGINT
        threading.Timer(0.2, signal.pthread_kill, ctrl_c).start()
        return engine.solve(position, Limit(seconds=600))

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            list(spread(search_for_ever, [Position.start()]))
    finally:
        signal.signal(signal.SIGINT, before)
