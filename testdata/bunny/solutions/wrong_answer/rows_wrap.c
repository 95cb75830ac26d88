/* Leaves no margin between rows, so that the end of one touches the start of the next. */
#include <stdio.h>
#include <string.h>

enum { CELLS = 43 * 40 };
static int n, m, step[] = {-1, 1, 0, 0};
static char colour[CELLS], seen[CELLS];
static int mate[CELLS], mistakes[1000];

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
    return partner && !search(partner);
}

static int next_move(void) {
    int x, y;
    return scanf("%d %d", &x, &y) == 2 ? x * m + y : 0;
}

int main(void) {
    int k, gap = 0, count = 0;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    step[2] = -m, step[3] = m;
    for (int i = 0; i < n * m; i++) {
        int v = m + 1 + i;
        if (scanf(" %c", &colour[v]) != 1) return 1;
        if (colour[v] == '.') colour[gap = v] = 'X';
    }
    for (int v = 0; v < CELLS; v++)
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
