// A right solution to the stack game. The tests alter it to make wrong ones.
import java.io.*;
import java.util.*;

public class Main {
    static final int[] DR = {0, 0, -1, 1}, DC = {1, -1, 0, 0};
    static int n;
    static int[][] colour;
    static List<int[]> pieces = new ArrayList<>();
    static List<List<int[]>> cells = new ArrayList<>();

    static boolean blocked(int r, int c) {
        return r < 0 || c < 0 || r >= n || c >= n || colour[r][c] == 2;
    }

    static boolean go(int[] p) {
        if (blocked(p[0] + DR[p[2]], p[1] + DC[p[2]])) p[2] ^= 1;
        int r = p[0] + DR[p[2]], c = p[1] + DC[p[2]];
        if (blocked(r, c)) return false;
        List<int[]> from = cells.get(p[0] * n + p[1]), to = cells.get(r * n + c);
        int level = from.indexOf(p);
        while (from.size() > level) {
            int[] q = from.remove(colour[r][c] == 1 ? from.size() - 1 : level);
            q[0] = r;
            q[1] = c;
            to.add(q);
        }
        return to.size() >= 4;
    }

    static int play() {
        for (int turn = 1; turn <= 1000; turn++)
            for (int[] p : pieces)
                if (go(p)) return turn;
        return -1;
    }

    public static void main(String[] args) throws Exception {
        /*start*/
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer line = new StringTokenizer(in.readLine());
        n = Integer.parseInt(line.nextToken());
        int k = Integer.parseInt(line.nextToken());
        colour = new int[n][n];
        for (int r = 0; r < n; r++) {
            line = new StringTokenizer(in.readLine());
            for (int c = 0; c < n; c++) {
                colour[r][c] = Integer.parseInt(line.nextToken());
                cells.add(new ArrayList<>());
            }
        }
        while (pieces.size() < k) {
            line = new StringTokenizer(in.readLine());
            int[] p = new int[3];
            for (int i = 0; i < 3; i++) p[i] = Integer.parseInt(line.nextToken()) - 1;
            pieces.add(p);
            cells.get(p[0] * n + p[1]).add(p);
        }
        System.out.println(play());
    }
}
