# A right solution to the stack game. The tests alter it to make wrong ones.
import sys

# start
read = sys.stdin.readline
n, k = map(int, read().split())
wall = [2] * (n + 2)
colour = [wall] + [[2, *map(int, read().split()), 2] for _ in range(n)] + [wall]
pieces = [list(map(int, read().split())) for _ in range(k)]
cells = [[[] for _ in wall] for _ in wall]
for number, (r, c, _) in enumerate(pieces):
    cells[r][c].append(number)
DR, DC, BACK = (0, 0, 0, -1, 1), (0, 1, -1, 0, 0), (0, 2, 1, 4, 3)


def play():
    for turn in range(1, 1001):
        for number, piece in enumerate(pieces):
            r, c, d = piece
            if colour[r + DR[d]][c + DC[d]] == 2:
                piece[2] = d = BACK[d]
            nr, nc = r + DR[d], c + DC[d]
            if colour[nr][nc] == 2:
                continue
            level = cells[r][c].index(number)
            carried = cells[r][c][level:]
            del cells[r][c][level:]
            cells[nr][nc] += carried[::-1] if colour[nr][nc] else carried
            for other in carried:
                pieces[other][:2] = nr, nc
            if len(cells[nr][nc]) >= 4:
                return turn
    return -1


print(play())
