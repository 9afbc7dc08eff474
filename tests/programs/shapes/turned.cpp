// A right solution to 2048 with one slide, on one global board that is turned, saved and restored.
#include <cstring>
#include <iostream>

int n, best, grid[22][22];

void turn() {
    int old[22][22];
    memcpy(old, grid, sizeof old);
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) grid[r][c] = old[n + 1 - c][r];
}

void slide(int *row) {
    int kept[22] = {}, count = 0;
    bool may_merge = false;
    for (int c = 1; c <= n; c++) {
        if (!row[c]) continue;
        if (may_merge && kept[count] == row[c]) {
            kept[count] *= 2;
            may_merge = false;
        } else {
            kept[++count] = row[c];
            may_merge = true;
        }
        if (kept[count] > best) best = kept[count];
    }
    memcpy(row, kept, sizeof kept);
}

void search(int made) {
    if (made == 5) return;
    for (int way = 0; way < 4; way++) {
        int saved[22][22];
        memcpy(saved, grid, sizeof saved);
        for (int r = 1; r <= n; r++) slide(grid[r]);
        search(made + 1);
        memcpy(grid, saved, sizeof saved);
        turn();
    }
}

int main() {
    std::cin >> n;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) std::cin >> grid[r][c];
    search(0);
    std::cout << best << '\n';
}
