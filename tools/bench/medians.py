"""Many runs of a scenario as one table. Each number in a row's text gives way to its median over the runs."""

import re
from collections.abc import Iterable, Sequence
from statistics import median

from tools.bench.report import Row

_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?")  # not the 99 of "p99"
_COUNT_OF_SAMPLES = re.compile(r" \(of [\d,]+\)")


def summarise(runs: Sequence[Sequence[list[Row]]]) -> list[list[str]]:
    """A run has the rows of each version, the newest last. Of two versions, ratios are taken within a run."""
    keyed = [[_by_key(rows) for rows in run] for run in runs]
    lines = []
    for key in keyed[0][-1]:
        if all(key in rows for run in keyed for rows in run):  # a warning, say, is not
            versions = [[rows[key] for rows in version] for version in zip(*keyed, strict=True)]
            figures = [[_COUNT_OF_SAMPLES.sub("", row.figure) for row in version] for version in versions]
            ratios = [_median_ratios(*figures)] if len(versions) == 2 else []
            measure = _medians([row.measure for row in versions[-1]])
            lines.append([measure, *map(_medians, figures), *ratios, _verdict(versions[-1])])
    return lines


def _by_key(rows: Iterable[Row]) -> dict[tuple[int, str, str], Row]:
    """A row is known by the number of its heading and by its words."""
    found, headings = {}, 0
    for row in rows:
        headings += not row.figure
        key = (headings, _NUMBER.sub("", row.measure), _NUMBER.sub("", row.figure))
        while key in found:
            key = (*key[:2], key[2] + " again")
        found[key] = row
    return found


def _medians(texts: Sequence[str]) -> str:
    values = map(median, zip(*map(_numbers, texts), strict=True))
    return _NUMBER.sub(lambda number: f"{next(values):,.{len(number[0].partition('.')[2])}f}", texts[0])


def _median_ratios(before: Sequence[str], after: Sequence[str]) -> str:
    pairs = (zip(_numbers(old), _numbers(new), strict=True) for old, new in zip(before, after, strict=True))
    ratios = [[new / old for old, new in runs if old > 0] for runs in zip(*pairs, strict=True)]
    return ", ".join(f"{median(each):.2f}" if each else "-" for each in ratios)


def _numbers(text: str) -> list[float]:
    return [float(number.replace(",", "")) for number in _NUMBER.findall(text)]


def _verdict(rows: Sequence[Row]) -> str:
    if rows[0].met is None:
        return rows[0].target
    return f"{rows[0].target}: met in {sum(bool(row.met) for row in rows)} of {len(rows)}"
