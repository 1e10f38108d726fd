"""Runs one command and writes its exit code, seconds and peak memory to a file.

It is a small process of its own because a child's peak memory starts from its parent's.
"""

import os
import sys
import time

if __name__ == "__main__":
    result_path, *command = sys.argv[1:]
    start_time = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
    seconds = time.perf_counter() - start_time
    mebibytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    with open(result_path, "w") as file:
        print(os.waitstatus_to_exitcode(status), seconds, mebibytes, file=file)
