/* Breadth-first search over (cell, whether the doors are swapped). */
#include <stdio.h>

enum { W = 1024 };
static char grid[W * W];
static int dist[W * W * 2], queue[W * W * 2];

int main(void) {
    int h, w, head = 0, tail = 0;
    if (scanf("%d %d", &h, &w) != 2) return 1;
    for (int r = 1; r <= h; r++)
        if (scanf("%s", grid + r * W + 1) != 1) return 1;
    for (int cell = 0; cell < (h + 1) * W; cell++)
        if (grid[cell] == 'S') dist[queue[tail++] = cell * 2] = 1;
    const int step[4] = {-W, 1, W, -1};
    while (head < tail) {
        int from = queue[head++], swapped = from & 1;
        if (grid[from / 2] == 'G') return printf("%d\n", dist[from] - 1) < 0;
        for (int d = 0; d < 4; d++) {
            int cell = from / 2 + step[d], tile = grid[cell], to = cell * 2 + (swapped ^ (tile == '?'));
            if (!tile || tile == '#' || tile == (swapped ? 'o' : 'x') || dist[to]) continue;
            dist[queue[tail++] = to] = dist[from] + 1;
        }
    }
    puts("-1");
}
