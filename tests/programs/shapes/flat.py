# A right solution to 2048, breadth first, on a flat tuple.
n = int(input())
start = tuple(int(word) for _ in range(n) for word in input().split())
rows = [range(r * n, r * n + n) for r in range(n)]
columns = [range(c, n * n, n) for c in range(n)]
WAYS = [rows, columns, [line[::-1] for line in rows], [line[::-1] for line in columns]]


def pushed(board, lines):
    after = [0] * (n * n)
    for line in lines:
        tiles = [board[at] for at in line if board[at]]
        for at in line:
            if len(tiles) > 1 and tiles[0] == tiles[1]:
                after[at] = tiles.pop(0) + tiles.pop(0)
            elif tiles:
                after[at] = tiles.pop(0)
    return tuple(after)


boards = {start}
for _ in range(5):
    reached = set()
    for board in sorted(boards):
        for lines in WAYS:
            child = pushed(board, lines)
            reached.add(child)
    boards = reached
print(max(map(max, boards)))
