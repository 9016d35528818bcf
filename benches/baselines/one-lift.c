/* Dijkstra's algorithm over (cell, whether the lift is used). */
#include <stdio.h>
#include "heap.h"

enum { W = 1024 };
static int height[W * W], dist[W * W * 2];

static void relax(int to, int cost) {
    if (cost < dist[to]) push(dist[to] = cost, to);
}

int main(void) {
    int h, w;
    if (scanf("%d %d", &h, &w) != 2) return 1;
    for (int r = 1; r <= h; r++)
        for (int c = 1; c <= w; c++) {
            if (scanf("%d", height + r * W + c) != 1) return 1;
            dist[(r * W + c) * 2] = dist[(r * W + c) * 2 + 1] = 0x7fffffff;
        }
    const int step[4] = {-W, 1, W, -1};
    relax((W + 1) * 2, 0);
    while (heap_size) {
        Entry at = pop();
        if (at.cost > dist[at.state]) continue;
        int cell = at.state / 2, lifted = at.state % 2;
        if (cell == h * W + w) return printf("%lld\n", at.cost) < 0;
        for (int d = 0; d < 4; d++) {
            int to = cell + step[d], climb = height[to] - height[cell];
            relax(to * 2 + lifted, at.cost + 10 + (climb > 0 ? climb : 0));
            if (!lifted) relax(to * 2 + 1, at.cost + 10);
        }
    }
}
