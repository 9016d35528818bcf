/* sweep JOB: each job of benches/sweep, as a contestant would write it. The board has a border of zeros. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "heap.h"

enum { MOST = 1002 * 1002 };
static char grid[MOST];
static int dist[MOST], other[MOST], queue[MOST], step[4], cells, start, goal, visits;

#define EACH_STEP(to, from) for (int d = 0, to; d < 4 && (to = (from) + step[d], 1); d++) if (grid[to] > '#')
#define EACH_OPEN(cell) for (int cell = 0; cell < cells; cell++) if (grid[cell] > '#')

enum Mover { WALKER, CLIMBER, DESCENDER, ROOK, CANNON };

/* Breadth-first search, which goes on from every cell but `stop`. Gives the greatest distance. */
static inline int flood(int *far, int source, enum Mover mover, int stop) {
    int head = 0, tail = 0;
    memset(far, -1, cells * sizeof *far);
    far[queue[tail++] = source] = 0;
    while (head < tail) {
        int from = queue[head++];
#define LAND(to) if (far[to] < 0) far[queue[tail++] = to] = far[from] + 1
        if (from == stop) continue;
        for (int d = 0; d < 4; d++) {
            int to = from + step[d], climb = grid[to] - grid[from];
            if (mover == ROOK) {
                for (; grid[to] > '#'; to += step[d])
                    if (grid[to] <= grid[from] + 4) LAND(to);
                continue;
            }
            if (grid[to] > '#' && (mover != CLIMBER || climb <= 4) && (mover != DESCENDER || -climb <= 4)) LAND(to);
            if (mover != CANNON) continue;
            while (grid[to] > '#') to += step[d];
            if (grid[to])
                for (to += step[d]; grid[to] > '#'; to += step[d]) LAND(to);
        }
    }
    return far[queue[tail - 1]];
}

static inline int dijkstra(int takes_max) {
    memset(dist, 0x7f, cells * sizeof *dist);
    heap_size = 0;
    push(dist[start] = 0, start);
    while (heap_size) {
        Entry at = pop();
        if (at.state == goal) return at.cost;
        if (at.cost > dist[at.state]) continue;
        EACH_STEP(to, at.state) {
            int change = abs(grid[to] - grid[at.state]);
            int cost = !takes_max ? at.cost + grid[to] - '0' : change > at.cost ? change : at.cost;
            if (cost < dist[to]) push(dist[to] = cost, to);
        }
    }
    return -1;
}

static int path(void) { return flood(dist, start, WALKER, 0), dist[goal]; }
static int terrain(void) { return dijkstra(0); }
static int effort(void) { return dijkstra(1); }
static int climb(void) { return flood(dist, start, CLIMBER, 0); }
static int descend(void) { return flood(dist, start, DESCENDER, 0); }
static int rook(void) { return flood(dist, start, ROOK, 0); }
static int cannon(void) { return flood(dist, start, CANNON, 0); }

static int routes(void) {
    int count = 0;
    if (path() < 0) return -1;
    flood(other, goal, WALKER, 0);
    EACH_OPEN(cell) count += dist[cell] >= 0 && dist[cell] + other[cell] == dist[goal];
    return count;
}

static int traps(void) {
    int count = 0;
    flood(dist, start, CLIMBER, goal), flood(other, goal, DESCENDER, 0);
    EACH_OPEN(cell) count += dist[cell] >= 0 && other[cell] < 0;
    return count;
}

/* The cells that rooks on the nines reach. If they `block`, each stops the others. */
static inline int lines(int block) {
    int count = 0;
    memset(dist, 0, cells * sizeof *dist);
    EACH_OPEN(cell) for (int d = 0; d < 4 && grid[cell] == '9'; d++)
        for (int to = cell + step[d]; grid[to] > '#'; to += step[d]) {
            count += !dist[to]++;
            if (block && grid[to] == '9') break;
        }
    return count;
}

static int moves(void) { return lines(0); }
static int attacks(void) { return lines(1); }

static int regions(void) {
    int count = 0;
    memset(dist, 0, cells * sizeof *dist);
    EACH_OPEN(cell) if (!dist[cell]++) {
        count++, queue[0] = cell;
        for (int top = 1; top;) {
            int from = queue[--top];
            EACH_STEP(to, from) if (grid[to] == grid[from] && !dist[to]++) queue[top++] = to;
        }
    }
    return count;
}

/* Depth-first search with a stack of its own. `dist` is a cell's order, and `other` the least that it leads to. */
static inline int tarjan(int wants_cuts) {
    static int stack[MOST];
    static char tried[MOST], cuts[MOST];
    int count = 0, open = 0;
    memset(dist, 0, cells * sizeof *dist);
    EACH_OPEN(root) if (!dist[root]) {
        int top = 0;
#define ENTER(cell) (dist[cell] = other[cell] = ++visits, tried[cell] = cuts[cell] = 0, stack[top++] = queue[open++] = cell)
        for (ENTER(root); top;) {
            int from = stack[top - 1];
            if (tried[from] < 4) {
                int to = from + step[(int)tried[from]++];
                if (grid[to] <= '#' || (!wants_cuts && grid[to] > grid[from] + 4)) continue;
                if (!dist[to]) ENTER(to);
                else if (dist[to] < other[from]) other[from] = dist[to];
                continue;
            }
            int parent = --top ? stack[top - 1] : 0;
            if (wants_cuts) count += cuts[from] > (from == root), cuts[parent] += other[from] >= dist[parent];
            else if (other[from] == dist[from])
                for (count++; dist[from] < 1 << 30;) dist[queue[--open]] = 1 << 30;
            if (other[from] < other[parent]) other[parent] = other[from];
        }
    }
    return count;
}

static int components(void) { return tarjan(0); }
static int chokepoints(void) { return tarjan(1); }

#define JOB(name) {#name, name}
static const struct { const char *name; int (*answer)(void); } jobs[] = {
    JOB(path), JOB(terrain), JOB(effort), JOB(climb), JOB(descend), JOB(rook), JOB(cannon), JOB(routes),
    JOB(traps), JOB(moves), JOB(regions), JOB(components), JOB(chokepoints), JOB(attacks),
};

int main(int argc, char **argv) {
    int cases, h, w, job = 0;
    if (argc != 2 || scanf("%d", &cases) != 1) return 1;
    while (strcmp(jobs[job].name, argv[1])) job++;
    while (cases-- && scanf("%d %d", &h, &w) == 2) {
        const int width = w + 2;
        cells = (h + 2) * width, start = width + 1, goal = h * width + w;
        step[0] = -width, step[1] = 1, step[2] = width, step[3] = -1;
        memset(grid, 0, cells);
        for (int r = 1; r <= h; r++)
            if (scanf("%s", grid + r * width + 1) != 1) return 1;
        printf("%d\n", jobs[job].answer());
    }
}
