// Solves the 2048 of ten moves, with a board for each depth and a branch that only merges.
#include <algorithm>
#include <cstdio>
using namespace std;

int n, best, boards[11][20][20];

int &cell(int depth, int way, int line, int place) {
    if (way & 1) place = n - 1 - place;
    return way & 2 ? boards[depth][line][place] : boards[depth][place][line];
}

void push(int depth, int way) {
    for (int line = 0; line < n; line++) {
        int filled = 0, open = 0;
        for (int place = 0; place < n; place++) {
            int tile = cell(depth, way, line, place);
            if (tile && tile == open && way == 0) {
                boards[depth + 1][filled - 1][line] = 2 * tile;
                open = 0;
            } else if (tile && tile == open) {
                cell(depth + 1, way, line, filled - 1) = 2 * tile;
                open = 0;
            } else if (tile) {
                cell(depth + 1, way, line, filled++) = open = tile;
            }
        }
        while (filled < n) cell(depth + 1, way, line, filled++) = 0;
    }
}

void search(int depth) {
    if (depth == 10) {
        for (int r = 0; r < n; r++) best = max(best, *max_element(boards[depth][r], boards[depth][r] + n));
        return;
    }
    for (int way = 0; way < 4; way++) {
        push(depth, way);
        search(depth + 1);
    }
}

int main() {
    scanf("%d", &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &boards[0][r][c]);
    search(0);
    printf("%d\n", best);
}
