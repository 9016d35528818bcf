/* Dijkstra's algorithm over (set of passes, cell). */
#include <stdio.h>
#include "heap.h"

enum { W = 256, CELLS = W * W };
static char grid[CELLS];
static int dist[64 * CELLS]; /* One more than each cost. */

int main(void) {
    int h, w;
    if (scanf("%d %d", &h, &w) != 2) return 1;
    for (int r = 1; r <= h; r++)
        if (scanf("%s", grid + r * W + 1) != 1) return 1;
    for (int cell = 0; cell < CELLS; cell++)
        if (grid[cell] == 'S') push(dist[cell] = 1, cell);
    const int step[4] = {-W, 1, W, -1};
    while (heap_size) {
        Entry at = pop();
        if (at.cost > dist[at.state]) continue;
        int cell = at.state % CELLS, passes = at.state / CELLS;
        if (grid[cell] == 'G') return printf("%lld\n", at.cost - 1) < 0;
        for (int d = 0; d < 4; d++) {
            int tile = grid[cell + step[d]];
            if (!tile || tile == '#') continue;
            int cost = at.cost + (tile >= 'A' && tile <= 'F' && !(passes >> (tile - 'A') & 1) ? 25 : 1);
            int to = (passes | (tile >= 'a' ? 1 << (tile - 'a') : 0)) * CELLS + cell + step[d];
            if (!dist[to] || cost < dist[to]) push(dist[to] = cost, to);
        }
    }
    puts("-1");
}
