"""usage: check.py GRAPH SOLUTION

A solution gives the colour of each vertex in turn. This prints how many colours it uses, or says
why it is invalid and exits with 1.
"""

import sys

from graph import read_graph


def main() -> None:
    graph = read_graph(sys.argv[1])
    with open(sys.argv[2], encoding="utf-8-sig") as file:
        colours = [int(word) for word in file.read().split()]
    if len(colours) != len(graph):
        sys.exit(f"there are {len(colours)} colours for {len(graph)} vertices")
    for v, neighbours in enumerate(graph):
        for u in neighbours:
            if colours[u] == colours[v]:
                sys.exit(f"the neighbours {v + 1} and {u + 1} have the same colour")
    print(len(set(colours)))


if __name__ == "__main__":
    main()
