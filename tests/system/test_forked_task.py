import os
import subprocess
import sys
import threading

import pytest

from ctxbench.system.forked_task import ForkedTask

# The tasks run in a new interpreter, because the test runner has several threads.
PREAMBLE = """
import os
from ctxbench.core.codes.references import MissingPath
from ctxbench.system.forked_task import ForkedTask
os.process_cpu_count = lambda: 2
parent_id = os.getpid()
"""
requires_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="the system has no fork")


def run_script(script):
    return subprocess.run([sys.executable, "-c", PREAMBLE + script], capture_output=True, text=True, check=True).stdout


@requires_fork
def test_result_comes_from_child_with_identical_templates():
    output = run_script("""
process_id, finding = ForkedTask(lambda: (os.getpid(), MissingPath.PATH.create(path="a"))).get_result()
print(process_id != parent_id, finding == MissingPath.PATH.create(path="a"))
""")
    assert output == "True True\n"


@requires_fork
def test_failed_child_is_replaced_by_parent():
    assert run_script("print(ForkedTask(lambda: 1 // (os.getpid() == parent_id)).get_result())") == "1\n"


@requires_fork
def test_cancel_ends_and_reaps_child():
    output = run_script("""
task = ForkedTask(lambda: __import__("time").sleep(600))
print(os.waitpid(-1, os.WNOHANG))
task.cancel()
try:
    os.waitpid(-1, os.WNOHANG)
except ChildProcessError:
    print("no child")
""")
    assert output == "(0, 0)\nno child\n"


def test_process_with_threads_is_not_forked():
    results = []
    thread = threading.Thread(target=lambda: results.append(ForkedTask(os.getpid).get_result()))
    thread.start()
    thread.join()
    assert results == [os.getpid()]
