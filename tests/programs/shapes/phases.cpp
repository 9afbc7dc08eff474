// A right solution to 2048 that replays each plan, and makes a move in three passes over the board.
#include <cstdio>
#include <cstring>

int n, best, start[20][20], grid[20][20];

void close_rows(int from, int step) {
    for (int r = 0; r < n; r++)
        for (int to = from, c = from; c >= 0 && c < n; c += step) {
            int tile = grid[r][c];
            grid[r][c] = 0;
            if (tile) grid[r][to] = tile, to += step;
        }
}

void close_columns(int from, int step) {
    for (int c = 0; c < n; c++)
        for (int to = from, r = from; r >= 0 && r < n; r += step) {
            int tile = grid[r][c];
            grid[r][c] = 0;
            if (tile) grid[to][c] = tile, to += step;
        }
}

void join(int &kept, int &gone) {
    if (kept != gone) return;
    kept *= 2;
    gone = 0;
}

void push_rows(int from, int step) {
    close_rows(from, step);
    for (int r = 0; r < n; r++)
        for (int c = from; c + step >= 0 && c + step < n; c += step) join(grid[r][c], grid[r][c + step]);
    close_rows(from, step);
}

void push_columns(int from, int step) {
    close_columns(from, step);
    for (int c = 0; c < n; c++)
        for (int r = from; r + step >= 0 && r + step < n; r += step) join(grid[r][c], grid[r + step][c]);
    close_columns(from, step);
}

int main() {
    scanf("%d", &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &start[r][c]);
    for (int plan = 0; plan < 1024; plan++) {
        memcpy(grid, start, sizeof grid);
        for (int shift = 8; shift >= 0; shift -= 2) {
            int way = plan >> shift & 3;
            if (way == 0) push_rows(0, 1);
            else if (way == 1) push_rows(n - 1, -1);
            else if (way == 2) push_columns(0, 1);
            else push_columns(n - 1, -1);
        }
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                if (grid[r][c] > best) best = grid[r][c];
    }
    printf("%d\n", best);
}
