"""Pairing a Swiss round, as the cheapest matching of those who have not met. It is pure."""

from collections.abc import Container, Iterator, Mapping
from itertools import groupby, zip_longest

# Each player is first offered only this many of those after them in line, since a matching costs far more on all pairs.
FIRST_REACH = 12


def pair(points: Mapping[int, int], met: Container[tuple[int, int | None]]) -> list[tuple[int, int | None]]:
    """The leaders first, and a bye last. Nothing if any round would repeat a pair, or give someone a second bye.

    `points` is by seed, and `met` has `(seed, None)` for a bye.

    >>> pair({1: 2, 2: 2, 3: 0, 4: 0, 5: 2}, {(1, 3), (3, 1), (2, 4), (4, 2), (5, None)})
    [(1, 2), (3, 5), (4, None)]
    """
    import rustworkx  # it loads NumPy, which most processes never need

    if len(points) < 2:
        return []
    line = _line_up(points)
    places: list[int | None] = [*line, None] if len(line) % 2 else [*line]
    reach = FIRST_REACH
    while True:
        graph: rustworkx.PyGraph[int | None, int] = rustworkx.PyGraph()
        graph.add_nodes_from(places)
        costs = list(_costs(line, points, met, reach))
        dearest = max((cost for _, _, cost in costs), default=0)
        graph.add_edges_from([(one, other, dearest + 1 - cost) for one, other, cost in costs])
        matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        if 2 * len(matching) == len(places):
            pairs = [(line[one], places[other]) for one, other in sorted(map(sorted, matching))]
            duels = [(min(one, other), max(one, other)) for one, other in pairs if other]
            return [*duels, *(bye for bye in pairs if bye[1] is None)]
        if reach >= len(line):
            return []
        reach *= 4


def _line_up(points: Mapping[int, int]) -> list[int]:
    """By points. Among equals, each of the upper half by seed stands beside their counterpart in the lower half.

    So neighbours are the pairs to prefer, and the best seeds meet late.
    """
    line: list[int] = []
    for _, group in groupby(sorted(points, key=lambda seed: (-points[seed], seed)), points.get):
        equals = list(group)
        if len(line) % 2:  # the best of them meets the one left over above
            line.append(equals.pop(0))
        half = len(equals) // 2
        line += [seed for two in zip_longest(equals[:half], equals[half:]) for seed in two if seed]
    return line


def _costs(
    line: list[int], points: Mapping[int, int], met: Container[tuple[int, int | None]], reach: int
) -> Iterator[tuple[int, int, int]]:
    """Of each allowed pair of places. The bye's points matter most, then gaps in points, then distances in line."""
    per_gap = len(line) ** 2
    per_point_of_bye = per_gap * len(line) * (max(points.values()) + 1) ** 2
    for place, seed in enumerate(line):
        for other in range(place + 1, min(place + 1 + reach, len(line))):
            if (seed, line[other]) not in met:
                yield place, other, (points[seed] - points[line[other]]) ** 2 * per_gap + other - place
        if len(line) % 2 and (seed, None) not in met:
            yield place, len(line), points[seed] * per_point_of_bye + len(line) - place
