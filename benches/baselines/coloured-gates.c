/* Breadth-first search over (cell, colour). */
#include <stdio.h>

enum { W = 1024 };
static char grid[W * W];
static int dist[W * W * 3], queue[W * W * 3];

int main(void) {
    int h, w, head = 0, tail = 0;
    if (scanf("%d %d", &h, &w) != 2) return 1;
    for (int r = 1; r <= h; r++)
        if (scanf("%s", grid + r * W + 1) != 1) return 1;
    for (int cell = 0; cell < (h + 1) * W; cell++)
        if (grid[cell] == 'S') dist[queue[tail++] = cell * 3] = 1;
    const int step[8] = {-W - 1, -W, -W + 1, -1, 1, W - 1, W, W + 1};
    while (head < tail) {
        int from = queue[head++], colour = from % 3;
        if (grid[from / 3] == 'G') return printf("%d\n", dist[from] - 1) < 0;
        for (int d = 0; d < 8; d++) {
            int cell = from / 3 + step[d], tile = grid[cell];
            if (!tile || tile == '#' || (tile >= 'A' && tile <= 'C' && tile != 'A' + colour)) continue;
            int to = cell * 3 + (tile >= 'a' ? tile - 'a' : colour);
            if (!dist[to]) dist[queue[tail++] = to] = dist[from] + 1;
        }
    }
    puts("-1");
}
