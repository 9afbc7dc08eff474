# A right stack game whose loop comes round again after a bounce, so that no line runs once a move.
n, k = map(int, input().split())
wall = [2] * (n + 2)
colour = [wall] + [[2, *map(int, input().split()), 2] for _ in range(n)] + [wall]
pieces = [list(map(int, input().split())) for _ in range(k)]
cells = [[[] for _ in wall] for _ in wall]
for number, (r, c, _) in enumerate(pieces):
    cells[r][c].append(number)
DR, DC, BACK = (0, 0, 0, -1, 1), (0, 1, -1, 0, 0), (0, 2, 1, 4, 3)


def play():
    for turn in range(1, 1001):
        number, bounced = 0, False
        while number < k:
            r, c, d = pieces[number]
            for at, other in enumerate(cells[r][c]):
                if other == number:
                    level = at
            nr, nc = r + DR[d], c + DC[d]
            if colour[nr][nc] == 2:
                if not bounced:
                    pieces[number][2] = BACK[d]
                number, bounced = number + bounced, not bounced
                continue
            carried = cells[r][c][level:]
            del cells[r][c][level:]
            cells[nr][nc] += carried[::-1] if colour[nr][nc] else carried
            for other in carried:
                pieces[other][:2] = nr, nc
            if len(cells[nr][nc]) >= 4:
                return turn
            number, bounced = number + 1, False
    return -1


print(play())
