/* A right solution to 2048. The tests alter it to make wrong ones. */
#include <stdio.h>

typedef struct { int at[20][20]; } Board;
int n, best;

int *cell(Board *b, int dir, int line, int step) {
    if (dir % 2) step = n - 1 - step;
    return dir < 2 ? &b->at[line][step] : &b->at[step][line];
}

Board push(Board *from, int dir) {
    Board to = {{{0}}};
    for (int line = 0; line < n; line++) {
        int next = 0, held = 0;
        for (int step = 0; step < n; step++) {
            int tile = *cell(from, dir, line, step);
            if (tile == 0) continue;
            if (tile == held) {
                *cell(&to, dir, line, next - 1) = 2 * tile;
                held = 0;
            } else {
                *cell(&to, dir, line, next++) = held = tile;
            }
        }
    }
    return to;
}

void search(Board b, int made, int last) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            if (b.at[r][c] > best) best = b.at[r][c];
    if (made == 5) return;
    for (int dir = 0; dir < 4; dir++) search(push(&b, dir), made + 1, dir);
}

int main(void) {
    /*start*/
    Board b = {{{0}}};
    scanf("%d", &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &b.at[r][c]);
    search(b, 0, -1);
    printf("%d\n", best);
    return 0;
}
