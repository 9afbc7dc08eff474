# A stack-game solution with one mistake, for the examples in the docs.
n, k = map(int, input().split())
colours = {(r, c): int(v) for r in range(n) for c, v in enumerate(input().split())}
steps = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}
where, heading, stacks = [], [], {cell: [] for cell in colours}
for piece in range(k):
    r, c, d = map(int, input().split())
    where.append((r - 1, c - 1))
    heading.append(steps[d])
    stacks[r - 1, c - 1].append(piece)

for move in range(1000 * k):
    piece = move % k
    (r, c), (dr, dc) = where[piece], heading[piece]
    colour = colours.get((r + dr, c + dc), 2)
    if colour == 2:
        heading[piece] = dr, dc = -dr, -dc
        if colours.get((r + dr, c + dc), 2) == 2:
            continue
    level = stacks[r, c].index(piece)
    carried, stacks[r, c] = stacks[r, c][level:], stacks[r, c][:level]
    for other in reversed(carried) if colour == 1 else carried:
        where[other] = r + dr, c + dc
        stacks[where[other]].append(other)
    if len(stacks[r + dr, c + dc]) >= 4:
        print(move // k + 1)
        break
else:
    print(-1)
