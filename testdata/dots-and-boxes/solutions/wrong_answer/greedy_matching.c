/* Always pairs a square with the fewest free neighbours, and never undoes a pair. Often optimal, but
   not always. */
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

static char taken[W * W];
static int degree[W * W];

static void take(int v) {
    taken[v] = 1;
    for (int d = 0; d < 4; d++) degree[across(v, d)]--;
}

static int better(int v, int best) { return v && !taken[v] && degree[v] > 0 && (!best || degree[v] < degree[best]); }

int main(void) {
    if (!read_lattice()) return 1;
    static int squares[80 * 80];
    int count = (n - 1) * (n - 1), pairs = 0;
    for (int i = 0; i < count; i++) {
        squares[i] = square(i / (n - 1), i % (n - 1));
        for (int d = 0; d < 4; d++) degree[squares[i]] += across(squares[i], d) != 0;
    }
    for (;; pairs++) {
        int v = 0, u = 0;
        for (int i = 0; i < count; i++)
            if (better(squares[i], v)) v = squares[i];
        if (!v) break;
        for (int d = 0; d < 4; d++)
            if (better(across(v, d), u)) u = across(v, d);
        take(v), take(u);
    }
    printf("%d\n", undrawn - ((n - 1) * (n - 1) - pairs) + 1);
}
