# A right solution to 2048 with a slide for each direction, as learners write it.
import sys

n = int(sys.stdin.readline())
start = [list(map(int, sys.stdin.readline().split())) for _ in range(n)]


def move_left(b):
    for r in range(n):
        p = 0
        for c in range(1, n):
            if b[r][c] != 0:
                t = b[r][c]
                b[r][c] = 0
                if b[r][p] == 0:
                    b[r][p] = t
                elif b[r][p] == t:
                    b[r][p] = t * 2
                    p += 1
                else:
                    p += 1
                    b[r][p] = t
    return b


def move_right(b):
    for r in range(n):
        p = n - 1
        for c in range(n - 2, -1, -1):
            if b[r][c] != 0:
                t = b[r][c]
                b[r][c] = 0
                if b[r][p] == 0:
                    b[r][p] = t
                elif b[r][p] == t:
                    b[r][p] = t * 2
                    p -= 1
                else:
                    p -= 1
                    b[r][p] = t
    return b


def move_up(b):
    for c in range(n):
        p = 0
        for r in range(1, n):
            if b[r][c] != 0:
                t = b[r][c]
                b[r][c] = 0
                if b[p][c] == 0:
                    b[p][c] = t
                elif b[p][c] == t:
                    b[p][c] = t * 2
                    p += 1
                else:
                    p += 1
                    b[p][c] = t
    return b


def move_down(b):
    for c in range(n):
        p = n - 1
        for r in range(n - 2, -1, -1):
            if b[r][c] != 0:
                t = b[r][c]
                b[r][c] = 0
                if b[p][c] == 0:
                    b[p][c] = t
                elif b[p][c] == t:
                    b[p][c] = t * 2
                    p -= 1
                else:
                    p -= 1
                    b[p][c] = t
    return b


def search(b, depth):
    if depth == 5:
        return max(map(max, b))
    best = 0
    for move in (move_left, move_right, move_up, move_down):
        best = max(best, search(move([row[:] for row in b]), depth + 1))
    return best


print(search(start, 0))
