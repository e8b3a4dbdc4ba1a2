"""Checks that each GAP of a test was refused, and that the manual has it."""
import pathlib
import re
import sys

test, errors, manual = (pathlib.Path(path).read_text()
                        for path in sys.argv[1:])
blamed = set(map(int, re.findall(r"library-gaps\.cpp:(\d+):", errors)))
refused = set()
for number, line in enumerate(test.splitlines(), 1):
    if gap := re.match(r"  GAP\(([\w:]+),", line):
        assert number in blamed, f"{gap[1]} was not refused"
        refused.add(gap[1])
table = manual.split("| Needs | Not available |")[1].split("\n\n")[0]
listed = set(re.findall(r"`([\w:]+)`", table))
assert refused and refused == listed, refused ^ listed
