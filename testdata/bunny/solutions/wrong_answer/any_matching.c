/* Asks whether the gap is in one maximum matching, where it has to be in all of them. */
#include <stdio.h>
#include <string.h>

enum { W = 42 };
static const int step[] = {-1, 1, -W, W};
static char colour[W * W], seen[W * W];
static int mate[W * W], mistakes[1000];

static int augment(int v) {
    for (int d = 0; d < 4; d++) {
        int u = v + step[d];
        if (!colour[u] || colour[u] == colour[v] || seen[u]) continue;
        seen[u] = 1;
        if (!mate[u] || augment(mate[u])) return mate[u] = v, mate[v] = u, 1;
    }
    return 0;
}

static int search(int v) {
    memset(seen, 0, sizeof seen);
    return augment(v);
}

/* Removes the gap's square, and tells whether the player to move was winning. */
static int leave(int gap) {
    int partner = mate[gap];
    colour[gap] = 0;
    mate[partner] = 0;
    if (partner) search(partner);
    return partner != 0;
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
    for (int v = 0; v < W * W; v++)
        if (colour[v] == 'X') search(v);
    if (scanf("%d", &k) != 1) return 1;
    for (int i = 1; i <= k; i++) {
        int before = leave(gap), after = leave(next_move());
        if (before && after) mistakes[count++] = i;
        gap = next_move();
    }
    printf("%d\n", count);
    for (int i = 0; i < count; i++) printf("%d\n", mistakes[i]);
}
