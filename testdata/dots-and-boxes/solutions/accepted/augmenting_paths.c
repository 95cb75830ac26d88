/*
 * Every square must keep one side undrawn, and an undrawn inner segment serves two squares. So the squares are matched
 * across those segments.
 */
#include <stdio.h>

/* A square is known by the place of its centre in the picture. */
enum { WIDTH = 160, CELLS = WIDTH * WIDTH };
static const int step[] = {-1, 1, -WIDTH, WIDTH};
static char picture[CELLS], is_square[CELLS];
static int mate[CELLS], seen[CELLS];

static int augment(int v, int root) {
    for (int d = 0; d < 4; d++) {
        int u = v + 2 * step[d];
        if (u < 0 || picture[v + step[d]] != '.' || !is_square[u] || seen[u] == root) continue;
        seen[u] = root;
        if (!mate[u] || augment(mate[u], root)) {
            mate[u] = v;
            return 1;
        }
    }
    return 0;
}

int main(void) {
    int n, undrawn = 0, matched = 0;
    scanf("%d", &n);
    int side = 2 * n - 1;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            scanf(" %c", &picture[y * WIDTH + x]);
            is_square[y * WIDTH + x] = y % 2 && x % 2;
            if ((y + x) % 2 && picture[y * WIDTH + x] == '.') undrawn++;
        }
    }
    for (int y = 1; y < side; y += 2)
        for (int x = y % 4; x < side; x += 4) matched += augment(y * WIDTH + x, y * WIDTH + x);
    printf("%d\n", undrawn - ((n - 1) * (n - 1) - matched) + 1);
}
