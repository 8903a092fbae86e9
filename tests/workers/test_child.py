import pickle
import sys
from subprocess import PIPE, Popen


def test_a_worker_whose_relay_is_killed_before_the_reply_ends_in_silence():
    with Popen(
        [sys.executable, "-m", "tenka_server.workers.child", "0"], stdin=PIPE, stdout=PIPE, stderr=PIPE
    ) as child:
        child.stdout.close()
        pickle.dump((pickle.dumps((abs, (-1,))), 120), child.stdin)
        child.stdin.flush()
        assert (child.stderr.read(), child.wait()) == (b"", 0)
