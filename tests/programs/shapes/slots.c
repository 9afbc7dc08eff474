/* A right solution to the stack game, with fixed slots in each cell, and the column first. */
#include <stdio.h>

struct Cell { int colour, height, slot[10]; } cells[14][14];
struct Piece { int x, y, way; } pieces[11];
const int DX[] = {0, 1, -1, 0, 0}, DY[] = {0, 0, 0, -1, 1}, BACK[] = {0, 2, 1, 4, 3};

int go(int number) {
    struct Piece *piece = &pieces[number];
    struct Cell *from = &cells[piece->x][piece->y];
    if (cells[piece->x + DX[piece->way]][piece->y + DY[piece->way]].colour == 2)
        piece->way = BACK[piece->way];
    int x = piece->x + DX[piece->way], y = piece->y + DY[piece->way], level = 0;
    struct Cell *new = &cells[x][y];
    if (new->colour == 2) return 0;
    while (from->slot[level] != number) level++;
    for (int i = level; i < from->height; i++) {
        int carried = from->slot[new->colour ? from->height - 1 - i + level : i];
        new->slot[new->height++] = carried;
        pieces[carried].x = x;
        pieces[carried].y = y;
    }
    from->height = level;
    return new->height >= 4;
}

int main(void) {
    int n, k;
    scanf("%d %d", &n, &k);
    for (int y = 0; y <= n + 1; y++)
        for (int x = 0; x <= n + 1; x++)
            if (x % (n + 1) && y % (n + 1)) scanf("%d", &cells[x][y].colour);
            else cells[x][y].colour = 2;
    for (int i = 1; i <= k; i++) {
        scanf("%d %d %d", &pieces[i].y, &pieces[i].x, &pieces[i].way);
        struct Cell *cell = &cells[pieces[i].x][pieces[i].y];
        cell->slot[cell->height++] = i;
    }
    for (int turn = 1; turn <= 1000; turn++)
        for (int i = 1; i <= k; i++)
            if (go(i)) return !printf("%d\n", turn);
    puts("-1");
    return 0;
}
