"""How long `compare` and a default `tune` take from the shell, and how much a tune recovers.

The baseline is one robot lap in this process. With `--quick`, the tune is left out.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sandbox.formats.specs import load_car, save_car
from tests.lab.setups import changed, drive, harbor

SPOILING = {"final_drive": 1.6, "front_bias": 0.3, "differential": "open", "roll_balance": 0.1}


def timed(title, target, lap_seconds, *arguments):
    before = os.times()
    command = [sys.executable, "-m", "sandbox", *map(str, arguments), "--json"]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    after = os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])  # of the children
    print(
        f"{title:18} {after.elapsed - before.elapsed:6.1f} s (target {target} s)"
        f"   CPU {cpu:6.1f} s = {cpu / lap_seconds:.0f} laps"
    )
    return json.loads(output)


def main():
    rookie = load_car("rookie")
    drive(rookie, "lap_time", harbor())  # plans the line, which later laps reuse
    start = time.process_time()
    sound = drive(rookie, "lap_time", harbor()).value
    lap_seconds = time.process_time() - start
    print(f"one robot lap      {lap_seconds:6.2f} s of CPU, on {os.cpu_count()} cores")
    timed("compare two cars", 5, lap_seconds, "compare", "rookie", "pro")
    if "--quick" in sys.argv:
        return
    with tempfile.TemporaryDirectory() as folder:
        spoiled, tuned = Path(folder, "spoiled.toml"), Path(folder, "tuned.toml")
        save_car(changed(rookie, **SPOILING), spoiled)
        arguments = "tune", spoiled, "--for", "lap-time", "--out", tuned
        result = timed("default tune", 60, lap_seconds, *arguments)
    before, after = result["before"], result["after"]
    print(
        f"lap time: sound {sound:.2f} s, spoiled {before:.2f} s, tuned {after:.2f} s; "
        f"recovered {(before - after) / (before - sound):.0%} (target 80%)"
    )
    print("changed:", ", ".join(f"{c['field']} to {c['after']}" for c in result["changes"]))


if __name__ == "__main__":
    main()
