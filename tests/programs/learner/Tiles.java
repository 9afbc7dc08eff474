// A right solution to 2048 with a slide for each direction, as learners write it.
import java.util.*;

public class Main {
    static int n, best;

    static int[][] moveLeft(int[][] a) {
        int[][] b = new int[n][n];
        for (int r = 0; r < n; r++) {
            int k = 0;
            boolean open = false;
            for (int c = 0; c < n; c++) {
                if (a[r][c] == 0) continue;
                if (open && b[r][k - 1] == a[r][c]) {
                    b[r][k - 1] *= 2;
                    open = false;
                } else {
                    b[r][k] = a[r][c];
                    k++;
                    open = true;
                }
            }
        }
        return b;
    }

    static int[][] moveRight(int[][] a) {
        int[][] b = new int[n][n];
        for (int r = 0; r < n; r++) {
            int k = n - 1;
            boolean open = false;
            for (int c = n - 1; c >= 0; c--) {
                if (a[r][c] == 0) continue;
                if (open && b[r][k + 1] == a[r][c]) {
                    b[r][k + 1] *= 2;
                    open = false;
                } else {
                    b[r][k] = a[r][c];
                    k--;
                    open = true;
                }
            }
        }
        return b;
    }

    static int[][] moveUp(int[][] a) {
        int[][] b = new int[n][n];
        for (int c = 0; c < n; c++) {
            int k = 0;
            boolean open = false;
            for (int r = 0; r < n; r++) {
                if (a[r][c] == 0) continue;
                if (open && b[k - 1][c] == a[r][c]) {
                    b[k - 1][c] *= 2;
                    open = false;
                } else {
                    b[k][c] = a[r][c];
                    k++;
                    open = true;
                }
            }
        }
        return b;
    }

    static int[][] moveDown(int[][] a) {
        int[][] b = new int[n][n];
        for (int c = 0; c < n; c++) {
            int k = n - 1;
            boolean open = false;
            for (int r = n - 1; r >= 0; r--) {
                if (a[r][c] == 0) continue;
                if (open && b[k + 1][c] == a[r][c]) {
                    b[k + 1][c] *= 2;
                    open = false;
                } else {
                    b[k][c] = a[r][c];
                    k--;
                    open = true;
                }
            }
        }
        return b;
    }

    static void search(int[][] a, int depth) {
        if (depth == 5) {
            for (int[] row : a)
                for (int tile : row) best = Math.max(best, tile);
            return;
        }
        search(moveLeft(a), depth + 1);
        search(moveRight(a), depth + 1);
        search(moveUp(a), depth + 1);
        search(moveDown(a), depth + 1);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        int[][] a = new int[n][n];
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) a[r][c] = in.nextInt();
        search(a, 0);
        System.out.println(best);
    }
}
