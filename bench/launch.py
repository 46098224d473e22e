"""Runs a command and writes its time, CPU time and peak memory to standard error.

A child's peak counts that of the process which started it, so this one stays as small as Python can be.
"""

import os
import sys
import time

start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
seconds = time.perf_counter() - start
peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(f"\n{seconds} {usage.ru_utime + usage.ru_stime} {peak_bytes}", file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
