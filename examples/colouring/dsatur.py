"""usage: dsatur.py GRAPH

Colours a graph greedily, always taking the vertex whose neighbours have the most colours so far.
This is DSATUR (Brélaz, 1979).
"""

import itertools
import sys

from graph import Graph, read_graph


def dsatur(graph: Graph) -> list[int]:
    colours = [0] * len(graph)
    forbidden: list[set[int]] = [set() for _ in graph]
    uncoloured = set(range(len(graph)))
    while uncoloured:
        v = max(uncoloured, key=lambda u: (len(forbidden[u]), len(graph[u])))
        uncoloured.remove(v)
        colours[v] = next(colour for colour in itertools.count() if colour not in forbidden[v])
        for u in graph[v]:
            forbidden[u].add(colours[v])
    return colours


def show(colours: list[int]) -> None:
    print(f"{len(set(colours))} colours:", *colours)


if __name__ == "__main__":
    show(dsatur(read_graph(sys.argv[1])))
