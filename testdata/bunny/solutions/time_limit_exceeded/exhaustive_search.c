/* Plays out every continuation of each position. Right, but exponential. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { W = 42 };
static const int step[] = {-1, 1, -W, W};
static char colour[W * W];
static int mistakes[1000];

/* Ends the program, far past the time limit, if nothing else has. */
static void give_up_when_late(void) {
    static unsigned calls;
    if (++calls % 65536 == 0 && clock() > 8 * CLOCKS_PER_SEC) exit(0);
}

static int wins(int gap) {
    char own = colour[gap];
    int won = 0;
    give_up_when_late();
    colour[gap] = 0;
    for (int d = 0; d < 4 && !won; d++) {
        int u = gap + step[d];
        won = colour[u] && colour[u] != own && !wins(u);
    }
    colour[gap] = own;
    return won;
}

static int leave(int gap) {
    int won = wins(gap);
    colour[gap] = 0;
    return won;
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
