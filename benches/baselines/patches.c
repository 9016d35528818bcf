/* Floods each patch of one digit in turn, with a stack, and measures it. */
#include <stdio.h>

enum { W = 2004 };
static char grid[W * W], seen[W * W];
static int stack[W * W];
static struct Patch {
    int size, first, top, left, bottom, right, perimeter, border;
    long sum;
} patches[W * W];

int main(void) {
    int h, w, count = 0;
    if (scanf("%d %d", &h, &w) != 2) return 1;
    for (int r = 1; r <= h; r++)
        if (scanf("%s", grid + r * W + 1) != 1) return 1;
    const int step[4] = {1, -1, W, -W};
    for (int first = W; first < (h + 1) * W; first++) {
        const char digit = grid[first];
        if (!digit || seen[first]) continue;
        struct Patch p = {.first = first, .top = first / W, .left = W};
        int top = 0;
        seen[stack[top++] = first] = 1;
        for (; top; p.size++) {
            const int from = stack[--top], row = from / W, col = from % W;
            if (row > p.bottom) p.bottom = row;
            if (col < p.left) p.left = col;
            if (col > p.right) p.right = col;
            p.sum += digit - '0';
            for (int d = 0; d < 4; d++) {
                const int to = from + step[d];
                if (grid[to] != digit) p.perimeter++;
                else if (!seen[to]) seen[stack[top++] = to] = 1;
            }
        }
        p.border = p.top == 1 || p.left == 1 || p.bottom == h || p.right == w;
        patches[count++] = p;
    }
    const struct Patch p = patches[count / 2];
    printf("%d %d %d %d %d %d %d %d %ld\n", count, p.size, p.top, p.left, p.bottom, p.right, p.perimeter,
           p.border, p.sum);
}
