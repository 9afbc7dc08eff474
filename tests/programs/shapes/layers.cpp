// A right solution to 2048 with a board for each depth, counted from 1 and written cell by cell.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int n, best;
vector<vector<vector<int>>> boards;

int &cell(int depth, int way, int line, int place) {
    if (way & 1) place = n + 1 - place;
    return way & 2 ? boards[depth][line][place] : boards[depth][place][line];
}

void search(int depth) {
    if (depth == 5) {
        for (auto &row : boards[depth]) best = max(best, *max_element(row.begin(), row.end()));
        return;
    }
    for (int way = 0; way < 4; way++) {
        for (int line = 1; line <= n; line++) {
            vector<int> tiles;
            for (int place = 1; place <= n; place++)
                if (cell(depth, way, line, place)) tiles.push_back(cell(depth, way, line, place));
            size_t next = 0;
            for (int place = 1; place <= n; place++) {
                int &to = cell(depth + 1, way, line, place);
                to = next < tiles.size() ? tiles[next++] : 0;
                if (next < tiles.size() && tiles[next] == to) to += tiles[next++];
            }
        }
        search(depth + 1);
    }
}

int main() {
    scanf("%d", &n);
    boards.assign(6, vector<vector<int>>(n + 2, vector<int>(n + 2)));
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) scanf("%d", &boards[0][r][c]);
    search(0);
    printf("%d\n", best);
}
