#!/usr/bin/env python3
"""Plots the lines of `throng bench growth --json` on standard input as an SVG on standard output."""

import json
import math
import sys
from dataclasses import dataclass
from html import escape
from typing import Any

Row = dict[str, Any]

WIDTH, HEIGHT = 230, 220  # of one panel's axes
LEFT, TOP, PITCH = 62, 88, 310
COLORS = ("#0b62a4", "#c8501e")


@dataclass(frozen=True)
class Panel:
    title: str
    series: dict[str, str]  # each figure's label
    units: dict[int, str]  # by power of ten


TIME = {-3: "µs", 0: "ms", 3: "s"}
COUNT = {0: "", 3: "k", 6: "M"}
PANELS = (
    Panel("Adding", {"ms": "with the first frame", "add_ms": "the calls"}, TIME),
    Panel("A frame", {"steady_frame_ms": "in all", "cpu_ms": "on the CPU"}, TIME),
    Panel("Memory", {"gpu_bytes": "GPU", "cpu_bytes": "CPU"}, {3: "KB", 6: "MB", 9: "GB"}),
)


@dataclass(frozen=True)
class Axis:
    """Whole powers of ten, from pixel `start` to pixel `end`."""

    powers: range
    start: float
    end: float

    def at(self, value: float) -> float:
        share = (math.log10(value) - self.powers[0]) / (len(self.powers) - 1)
        return round(self.start + share * (self.end - self.start), 1)


def axis_around(values: list[float], start: float, end: float) -> Axis:
    low = math.floor(math.log10(min(values)))
    high = max(math.ceil(math.log10(max(values))), low + 1)
    return Axis(range(low, high + 1), start, end)


def label(power: int, units: dict[int, str], gap: str) -> str:
    unit = max((each for each in units if each <= power), default=min(units))
    return f"{10.0 ** (power - unit):g}{gap}{units[unit]}"


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" stroke="none" {attributes}>{escape(words)}</text>'


def draw_panel(panel: Panel, rows: list[Row], left: int) -> list[str]:
    bottom = TOP + HEIGHT
    across = axis_around([row["instances"] for row in rows], left, left + WIDTH)
    up = axis_around([row[key] for row in rows for key in panel.series], bottom, TOP)
    parts = [text(left, TOP - 34, panel.title, 'font-weight="bold" font-size="14"')]
    for power in across.powers:
        x = across.at(10.0**power)
        parts.append(f'<path d="M{x} {TOP}V{bottom}" stroke="#ddd"/>')
        parts.append(text(x, bottom + 18, label(power, COUNT, ""), 'text-anchor="middle"'))
    for power in up.powers:
        y = up.at(10.0**power)
        parts.append(f'<path d="M{left} {y}h{WIDTH}" stroke="#ddd"/>')
        parts.append(text(left - 8, y + 4, label(power, panel.units, " "), 'text-anchor="end"'))
    parts.append(text(left + WIDTH / 2, bottom + 38, "instances", 'text-anchor="middle"'))
    for index, (key, name) in enumerate(panel.series.items()):
        color = COLORS[index]
        points = [(across.at(row["instances"]), up.at(row[key])) for row in rows]
        path = "L".join(f"{x} {y}" for x, y in points)
        parts.append(f'<path d="M{path}" fill="none" stroke="{color}" stroke-width="2"/>')
        parts += [f'<circle cx="{x}" cy="{y}" r="3" fill="{color}"/>' for x, y in points]
        anchor = f'fill="{color}" text-anchor="{"end" if index else "start"}"'
        parts.append(text(left + index * WIDTH, TOP - 14, name, anchor))
    return parts


def draw(rows: list[Row]) -> str:
    width, height = PITCH * len(PANELS) + 10, TOP + HEIGHT + 52
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">',
        f'<rect width="{width}" height="{height}" fill="white"/>',
        text(LEFT, 24, f"The standard field on {rows[0]['device']}; both axes are logarithmic"),
    ]
    for index, panel in enumerate(PANELS):
        parts += draw_panel(panel, rows, LEFT + index * PITCH)
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    try:
        lines = [json.loads(line) for line in sys.stdin.buffer if line.strip()]
        rows = sorted((row for row in lines if row["bench"] == "growth"), key=lambda row: row["instances"])
        if not rows:
            sys.exit("plot-growth: the input has no line from `throng bench growth --json`")
        sys.stdout.buffer.write(draw(rows).encode())
    except (ValueError, KeyError, TypeError) as error:
        sys.exit(f"plot-growth: the input is not from `throng bench growth --json`: {error!r}")


if __name__ == "__main__":
    main()
