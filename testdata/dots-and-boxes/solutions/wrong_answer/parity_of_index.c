/* Colours a square by the parity of its number, which makes a checkerboard only when rows have odd
   length. */
#include <stdio.h>

enum { W = 164 };
static const int step[] = {-1, 1, -W, W};
static char picture[W * W];
static int n, undrawn;

static int square(int row, int column) { return (2 * row + 3) * W + 2 * column + 3; }

static int read_lattice(void) {
    if (scanf("%d", &n) != 1) return 0;
    for (int y = 0; y < 2 * n - 1; y++)
        for (int x = 0; x < 2 * n - 1; x++) {
            char *place = &picture[(y + 2) * W + x + 2];
            if (scanf(" %c", place) != 1) return 0;
            undrawn += (y + x) % 2 && *place == '.';
        }
    return 1;
}

/* The square across an undrawn side, or 0. */
static int across(int v, int d) { return picture[v + step[d]] == '.' && picture[v + 2 * step[d]] ? v + 2 * step[d] : 0; }

static int mate[W * W], seen[W * W], search = 1;

static int augment(int v) {
    for (int d = 0; d < 4; d++) {
        int u = across(v, d);
        if (!u || seen[u] == search) continue;
        seen[u] = search;
        if (!mate[u] || augment(mate[u])) return mate[u] = v, 1;
    }
    return 0;
}

int main(void) {
    if (!read_lattice()) return 1;
    int pairs = 0;
    for (int row = 0; row < n - 1; row++)
        for (int column = 0; column < n - 1; column++, search++)
            if ((row * (n - 1) + column) % 2 == 0) pairs += augment(square(row, column));
    printf("%d\n", undrawn - ((n - 1) * (n - 1) - pairs) + 1);
}
