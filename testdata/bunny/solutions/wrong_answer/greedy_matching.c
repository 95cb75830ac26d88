/* Takes a greedy matching for a maximum one. */
#include <stdio.h>
#include <string.h>

enum { W = 42 };
static const int step[] = {-1, 1, -W, W};
static char colour[W * W], taken[W * W];
static int mistakes[1000];

static int pairs(void) {
    int count = 0;
    memset(taken, 0, sizeof taken);
    for (int v = 0; v < W * W; v++)
        for (int d = 0; d < 4 && colour[v] && !taken[v]; d++) {
            int u = v + step[d];
            if (colour[u] && colour[u] != colour[v] && !taken[u]) taken[u] = taken[v] = 1, count++;
        }
    return count;
}

static int leave(int gap) {
    int before = pairs();
    colour[gap] = 0;
    return pairs() < before;
}

static int next_move(void) {
    int x, y;
    return scanf("%d %d", &x, &y) == 2 ? x * W + y : 0;
}

int main(void) {
    int n, m, k, gap = 0, count = 0;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int i = 0; i < n * m; i++) {
        int v = (i / m + 1) * W + i % m + 1;
        if (scanf(" %c", &colour[v]) != 1) return 1;
        if (colour[v] == '.') colour[gap = v] = 'X';
    }
    if (scanf("%d", &k) != 1) return 1;
    for (int i = 1; i <= k; i++) {
        int before = leave(gap), after = leave(next_move());
        if (before && after) mistakes[count++] = i;
        gap = next_move();
    }
    printf("%d\n", count);
    for (int i = 0; i < count; i++) printf("%d\n", mistakes[i]);
}
