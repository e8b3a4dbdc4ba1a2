"""Usage: list-slices.py TRACE. Counts its slices, which must not overlap."""
import collections
import json
import pathlib
import sys

events = json.loads(pathlib.Path(sys.argv[1]).read_text(encoding="utf-8"))
named = {event["tid"] for event in events if event["name"] == "thread_name"}
counts, ends = collections.Counter(), {}
for event in sorted((each for each in events if each["ph"] == "X"),
                    key=lambda each: each["ts"]):
    assert event["tid"] in named
    assert event["ts"] >= ends.get(event["tid"], 0) - 0.002, event
    ends[event["tid"]] = event["ts"] + event["dur"]
    counts[event["cat"], event["name"],
           str(event.get("args", {}).get("bytes", ""))] += 1
for key, count in sorted(counts.items()):
    sys.stdout.buffer.write(f"{count} {' '.join(key)}\n".encode())
