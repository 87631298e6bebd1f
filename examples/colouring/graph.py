"""Reads a graph in the DIMACS format."""

Graph = list[set[int]]


def read_graph(path: str) -> Graph:
    """Returns the neighbours of each vertex. Vertices are numbered from 0."""
    neighbours: Graph = []
    with open(path, encoding="utf-8-sig") as file:
        for words in map(str.split, file):
            if words[:1] == ["p"]:
                neighbours = [set() for _ in range(int(words[2]))]
            elif words[:1] == ["e"] and words[1] != words[2]:
                u, v = int(words[1]) - 1, int(words[2]) - 1
                neighbours[u].add(v)
                neighbours[v].add(u)
    return neighbours
