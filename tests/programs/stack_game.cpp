// A right solution to the stack game. The tests alter it to make wrong ones.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

const int DR[] = {0, 0, -1, 1}, DC[] = {1, -1, 0, 0};
int n, k, colour[14][14], row[11], col[11], dir[11];
vector<int> cell[14][14];

bool blocked(int r, int c) { return r < 1 || c < 1 || r > n || c > n || colour[r][c] == 2; }

bool go(int p) {
    vector<int> &from = cell[row[p]][col[p]];
    auto mover = find(from.begin(), from.end(), p);
    bool bounced = blocked(row[p] + DR[dir[p]], col[p] + DC[dir[p]]);
    if (bounced) dir[p] ^= 1;
    int r = row[p] + DR[dir[p]], c = col[p] + DC[dir[p]];
    if (blocked(r, c)) return false;
    vector<int> carried(mover, from.end());
    from.erase(mover, from.end());
    if (colour[r][c] == 1) reverse(carried.begin(), carried.end());
    for (int q : carried) {
        cell[r][c].push_back(q);
        row[q] = r, col[q] = c;
    }
    return cell[r][c].size() >= 4;
}

int play() {
    for (int turn = 1; turn <= 1000; turn++)
        for (int p = 0; p < k; p++)
            if (go(p)) return turn;
    return -1;
}

int main() {
    /*start*/
    scanf("%d %d", &n, &k);
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) scanf("%d", &colour[r][c]);
    for (int p = 0; p < k; p++) {
        scanf("%d %d %d", &row[p], &col[p], &dir[p]);
        dir[p]--;
        cell[row[p]][col[p]].push_back(p);
    }
    printf("%d\n", play());
}
