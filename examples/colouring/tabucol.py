"""usage: tabucol.py GRAPH SEED TENURE ALPHA

Looks for ever fewer colours by tabu search, until it is stopped. This is Tabucol (Hertz and de
Werra, 1987). A vertex may not go back to a colour for a random number of moves below TENURE, plus
ALPHA times the number of vertices in conflict.
"""

import itertools
import random
import sys

from dsatur import dsatur, show
from graph import Graph, read_graph


def recolour(graph: Graph, start: list[int], count: int, tenure: int, alpha: float) -> list[int]:
    """Returns a colouring with at most `count` colours, if it ever finds one."""
    colours = [colour if colour < count else random.randrange(count) for colour in start]
    adjacent = [[sum(colours[u] == colour for u in neighbours) for colour in range(count)]
                for neighbours in graph]
    tabu_until = [[0] * count for _ in graph]
    for move in itertools.count():
        in_conflict = [v for v, colour in enumerate(colours) if adjacent[v][colour]]
        if not in_conflict:
            break
        allowed = [(adjacent[v][colour] - adjacent[v][colours[v]], random.random(), v, colour)
                   for v in in_conflict for colour in range(count)
                   if colour != colours[v] and tabu_until[v][colour] <= move]
        if allowed:
            _, _, v, colour = min(allowed)
            ban = 1 + random.randrange(tenure) + int(alpha * len(in_conflict))
            tabu_until[v][colours[v]] = move + ban
            for u in graph[v]:
                adjacent[u][colours[v]] -= 1
                adjacent[u][colour] += 1
            colours[v] = colour
    return colours


def main() -> None:
    graph = read_graph(sys.argv[1])
    random.seed(int(sys.argv[2]))
    colours = dsatur(graph)
    show(colours)
    while (count := max(colours, default=0)) > 0:
        colours = recolour(graph, colours, count, int(sys.argv[3]), float(sys.argv[4]))
        show(colours)


if __name__ == "__main__":
    main()
