"""Counts the functions of a PTX file that have a loop with several entries."""
import re
import sys


def successors_in(body):
    successors = {"entry": set()}
    block = "entry"
    for number, line in enumerate(map(str.strip, body.splitlines())):
        if label := re.match(r"(\$L__BB\w+):", line):
            successors[block].add(label[1])
            block = label[1]
        else:
            successors[block].update(re.findall(r"\$L__BB\w+", line))
            if re.match(r"(@\S+\s+)?(bra|brx|ret|exit)\b", line):
                if line.startswith("@"):
                    successors[block].add(number)
                block = number
        successors.setdefault(block, set())
    return successors


def is_reducible(successors):
    """Merges each block that has one predecessor into it, while any has."""
    graph, waiting = {}, ["entry"]
    while waiting:
        if (block := waiting.pop()) not in graph:
            graph[block] = successors[block]
            waiting += graph[block]
    size = None
    while size != len(graph):
        size = len(graph)
        for block in list(graph):
            before = [other for other in graph
                      if other != block and block in graph[other]]
            if len(before) == 1:
                graph[before[0]] |= graph.pop(block)
    return size == 1


bodies = re.findall(r"^\{\n(.*?)^\}$", sys.stdin.read(), re.M | re.S)
count = sum(not is_reducible(successors_in(body)) for body in bodies)
print(f"{count} of {len(bodies)} are irreducible")
