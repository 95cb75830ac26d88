/* Looks only for augmenting paths that cross up to 30 pairs. */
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

static int mate[W * W], seen[W * W], from[W * W], depth[W * W], queue[W * W];

static int augment(int root) {
    int tail = 0;
    queue[tail++] = root;
    for (int head = 0; head < tail && depth[head] <= 30; head++)
        for (int d = 0; d < 4; d++) {
            int u = across(queue[head], d);
            if (!u || seen[u] == root) continue;
            seen[u] = root;
            from[u] = queue[head];
            if (mate[u]) {
                depth[tail] = depth[head] + 1;
                queue[tail++] = mate[u];
                continue;
            }
            while (u) {
                int v = from[u], released = mate[v];
                mate[u] = v, mate[v] = u, u = released;
            }
            return 1;
        }
    return 0;
}

int main(void) {
    if (!read_lattice()) return 1;
    int pairs = 0;
    for (int row = 0; row < n - 1; row++)
        for (int column = row % 2; column < n - 1; column += 2) pairs += augment(square(row, column));
    printf("%d\n", undrawn - ((n - 1) * (n - 1) - pairs) + 1);
}
