from collections import deque

n, m = map(int, input().split())
maze = [input().strip() for _ in range(n)]


def find(letter):
    return next((r, c) for r in range(n) for c in range(m) if maze[r][c] == letter)


def roll(place, dr, dc):
    (r, c), steps = place, 0
    while maze[r][c] != "O" and maze[r + dr][c + dc] != "#":
        r, c, steps = r + dr, c + dc, steps + 1
    return (r, c), steps


def search():
    hole, start = find("O"), (find("R"), find("B"))
    seen, queue = {start}, deque([(start, 0)])
    while queue:
        (red, blue), tilts = queue.popleft()
        if tilts == 10:
            break
        for dr, dc in ((0, 1), (0, -1), (-1, 0), (1, 0)):
            (new_red, red_steps), (new_blue, blue_steps) = roll(red, dr, dc), roll(blue, dr, dc)
            if new_blue == hole:
                continue
            if new_red == hole:
                return tilts + 1
            if new_red == new_blue and red_steps > blue_steps:
                new_red = (new_red[0] - dr, new_red[1] - dc)
            elif new_red == new_blue:
                new_blue = (new_blue[0] - dr, new_blue[1] - dc)
            if (new_red, new_blue) not in seen:
                seen.add((new_red, new_blue))
                queue.append(((new_red, new_blue), tilts + 1))
    return -1


print(search())
