"""Turns measured rows into a Markdown table and an SVG chart."""
import math
from collections.abc import Sequence
from html import escape
from itertools import groupby

from measure import Row

ROW_HEIGHT, LABEL_WIDTH, PLOT_WIDTH = 20, 260, 480
LOWEST, HIGHEST = 1 / 256, 4.0


def misses(row: Row) -> bool:
    return row.target is not None and row.ratio > row.target


def table(rows: Sequence[Row]) -> str:
    lines = []
    for group, members in groupby(rows, lambda row: row.group):
        lines += [f"| {group} | Scythe | Peer | Ratio | Goal |",
                  "|---|--:|--:|--:|--:|"]
        for row in members:
            goal = "" if row.target is None else f"{row.target:g}"
            lines.append(
                f"| {row.name} | {row.ours:.3g} {row.unit} | {row.peer:.3g} "
                f"{row.unit} | {row.ratio:.3g} | {goal}"
                f"{' (missed)' if misses(row) else ''} |")
        lines.append("")
    return "\n".join(lines)


def position(ratio: float) -> float:
    share = math.log(min(max(ratio, LOWEST), HIGHEST) / LOWEST,
                     HIGHEST / LOWEST)
    return round(LABEL_WIDTH + PLOT_WIDTH * share, 1)


def text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(content)}</text>'


def bar(row: Row, y: int) -> list[str]:
    left, right = sorted([position(row.ratio), position(1)])
    colour = "#d1603d" if row.ratio > 1 else "#2a7f9e"
    return [text(LABEL_WIDTH - 8, y, row.name, 'text-anchor="end"'),
            f'<rect x="{left}" y="{y - 11}" width="{right - left:.1f}" '
            f'height="14" fill="{colour}"/>']


def chart(rows: Sequence[Row]) -> str:
    """Draws the rows that have a goal, on a logarithmic scale."""
    parts = [text(8, ROW_HEIGHT, "Scythe's cost over the baseline's. "
                  "Left is better.")]
    y = 2 * ROW_HEIGHT
    with_goals = [row for row in rows if row.target is not None]
    for group, members in groupby(with_goals, lambda row: row.group):
        y += ROW_HEIGHT + 6
        parts.append(text(8, y, group, 'font-weight="bold"'))
        for row in members:
            y += ROW_HEIGHT
            parts += bar(row, y)
    grid = []
    for label, ratio in [("1/256", LOWEST), ("1/64", 1 / 64), ("1/16", 1 / 16),
                         ("1/4", 1 / 4), ("1", 1.0), ("4", HIGHEST)]:
        grid += [f'<path d="M{position(ratio)} {2 * ROW_HEIGHT + 6}V{y + 8}" '
                 'stroke="#ccc"/>',
                 text(position(ratio), 2 * ROW_HEIGHT, label,
                      'text-anchor="middle"')]
    return "\n".join([
        '<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" '
        f'font-size="12" width="{position(HIGHEST) + 70}" height="{y + 16}">',
        '<rect width="100%" height="100%" fill="white"/>',
        *grid, *parts, "</svg>\n"])
