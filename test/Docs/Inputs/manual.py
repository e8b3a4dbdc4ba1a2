"""Reads the manual's pages as prose and fenced blocks."""
import re
import textwrap
from pathlib import Path
from typing import NamedTuple

INPUTS = Path(__file__).resolve().parent
ROOT = INPUTS.parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FENCED = re.compile(r"^(?:<!-- (?P<note>[^\n]*) -->\n)?"
                    r" *(?P<fence>```+|~~~+) *(?P<language>[^\n]*)\n"
                    r"(?P<text>.*?)^ *(?P=fence)$", re.M | re.S)


class Block(NamedTuple):
    page: Path
    line: int  # of the text
    language: str
    note: str | None  # an HTML comment on the line before the block
    text: str


def blocks(page):
    source = page.read_text(encoding="utf-8")
    return [Block(page, source.count("\n", 0, match.start("text")) + 1,
                  match["language"], match["note"],
                  textwrap.dedent(match["text"]))
            for match in FENCED.finditer(source)]


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def report(problems):
    """Prints the problems, and returns the exit status."""
    problems = list(problems)
    for problem in problems:
        print(problem)
    return int(bool(problems))
