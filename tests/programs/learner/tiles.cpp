// A right solution to 2048 with a slide for each direction, as learners write it.
#include <bits/stdc++.h>
using namespace std;

typedef vector<vector<int>> Board;
int n, best;

Board moveLeft(Board b) {
    for (int i = 0; i < n; i++) {
        int p = 0;
        for (int j = 1; j < n; j++) {
            if (b[i][j] == 0) continue;
            int t = b[i][j];
            b[i][j] = 0;
            if (b[i][p] == 0) {
                b[i][p] = t;
            } else if (b[i][p] == t) {
                b[i][p] = t * 2;
                p++;
            } else {
                p++;
                b[i][p] = t;
            }
        }
    }
    return b;
}

Board moveRight(Board b) {
    for (int i = 0; i < n; i++) {
        int p = n - 1;
        for (int j = n - 2; j >= 0; j--) {
            if (b[i][j] == 0) continue;
            int t = b[i][j];
            b[i][j] = 0;
            if (b[i][p] == 0) {
                b[i][p] = t;
            } else if (b[i][p] == t) {
                b[i][p] = t * 2;
                p--;
            } else {
                p--;
                b[i][p] = t;
            }
        }
    }
    return b;
}

Board moveUp(Board b) {
    for (int j = 0; j < n; j++) {
        int p = 0;
        for (int i = 1; i < n; i++) {
            if (b[i][j] == 0) continue;
            int t = b[i][j];
            b[i][j] = 0;
            if (b[p][j] == 0) {
                b[p][j] = t;
            } else if (b[p][j] == t) {
                b[p][j] = t * 2;
                p++;
            } else {
                p++;
                b[p][j] = t;
            }
        }
    }
    return b;
}

Board moveDown(Board b) {
    for (int j = 0; j < n; j++) {
        int p = n - 1;
        for (int i = n - 2; i >= 0; i--) {
            if (b[i][j] == 0) continue;
            int t = b[i][j];
            b[i][j] = 0;
            if (b[p][j] == 0) {
                b[p][j] = t;
            } else if (b[p][j] == t) {
                b[p][j] = t * 2;
                p--;
            } else {
                p--;
                b[p][j] = t;
            }
        }
    }
    return b;
}

void search(Board b, int depth) {
    if (depth == 5) {
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) best = max(best, b[i][j]);
        return;
    }
    search(moveLeft(b), depth + 1);
    search(moveRight(b), depth + 1);
    search(moveUp(b), depth + 1);
    search(moveDown(b), depth + 1);
}

int main() {
    cin >> n;
    Board b(n, vector<int>(n));
    for (auto &row : b)
        for (int &tile : row) cin >> tile;
    search(b, 0);
    cout << best << endl;
}
