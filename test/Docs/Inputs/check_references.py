"""Checks the manual's links, and the paths that it gives in backquotes."""
import fnmatch
import os
import re
import sys

from manual import INPUTS, PAGES, ROOT, blocks, prose, report

SOURCE_FILE = re.compile(r"[\w*./-]*[\w*]\.(cpp|h|hpp|def|td|py|test|ll|cmake"
                         r"|cfg|map|md|txt)")
# Files of other projects.
FOREIGN = set((INPUTS / "foreign-files.txt").read_text().split())


def links(page):
    text = re.sub(r"`[^`]*`", "", prose(page))
    for target in re.findall(r"\]\(([^)\s]+)\)", text):
        if not re.match(r"\w+:", target):
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub derives them from the headings."""
    for title in re.findall(r"^#+ (.*)", prose(page), re.M):
        yield re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def tree():
    for folder, folders, files in os.walk(ROOT):
        folders[:] = [name for name in folders
                      if name != ".git" and not name.startswith("build")]
        for name in folders + files:
            yield "/" + os.path.relpath(os.path.join(folder, name), ROOT)


def problems():
    paths = list(tree())
    folders = {path[1:] for path in paths if path.count("/") == 1}
    for page in PAGES:
        for target, anchor in links(page):
            if not target.exists():
                yield f"{page}: broken link to {target}"
            elif anchor and anchor not in anchors(target):
                yield f"{page}: {target.name} has no heading #{anchor}"
        samples = "".join(block.text for block in blocks(page))
        for name in set(re.findall(r"`([\w*./-]+)`", prose(page))) - FOREIGN:
            is_path = "/" in name and name.split("/")[0] in folders
            if ((is_path or SOURCE_FILE.fullmatch(name))
                    and f"// {name}\n" not in samples
                    and not fnmatch.filter(paths, "*/" + name.rstrip("/"))):
                yield f"{page}: {name} is not in the repository"
    readme = ROOT / "README.md"
    listed = {readme, *(target for target, _ in links(readme))}
    for page in PAGES:
        if page.parent != ROOT and page not in listed:
            yield f"{readme}: no link to {page.name}"


if __name__ == "__main__":
    sys.exit(report(problems()))
