"""A million steps in closed arenas: python -m tests.benchmarks.bounce_soak [STEPS]"""

import sys
import time

from tests.collision.arenas import soak

if __name__ == "__main__":
    steps, began = int(sys.argv[1]) if sys.argv[1:] else 1_000_000, time.process_time()
    contacts = soak(steps, seed=1)
    print(f"{steps:,} steps and {contacts:,} contacts in {time.process_time() - began:.0f} s, with no fault.")
