/* The broken-profile DP, with a bit for each square ahead that is already paired. Right, but it has up
   to 2^79 states. A cache of fixed size keeps it within the memory limit. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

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

/* Ends the program, far past the time limit, if nothing else has. */
static void give_up_when_late(void) {
    static unsigned calls;
    if (++calls % 65536 == 0 && clock() > 8 * CLOCKS_PER_SEC) exit(0);
}

typedef unsigned __int128 Mask;
enum { CACHE_BITS = 20 };
static struct { Mask mask; int left, pairs; } cache[1 << CACHE_BITS];

/* The most pairs among the last `left` squares. */
static int most(int left, Mask mask) {
    if (left == 0) return 0;
    if (mask & 1) return most(left - 1, mask >> 1);
    give_up_when_late();
    unsigned long long key = (unsigned long long) (mask ^ mask >> 40) + ((unsigned long long) left << 40);
    int slot = (int) (key * 0x9E3779B97F4A7C15ULL >> (64 - CACHE_BITS));
    if (cache[slot].left == left && cache[slot].mask == mask) return cache[slot].pairs;
    int side = n - 1, i = side * side - left, v = square(i / side, i % side);
    int best = most(left - 1, mask >> 1);
    for (int d = 1; d < 4; d += 2) {
        Mask other = (Mask) 1 << (d == 1 ? 1 : side);
        int pairs = across(v, d) && !(mask & other) ? 1 + most(left - 1, (mask | other) >> 1) : 0;
        if (pairs > best) best = pairs;
    }
    cache[slot].left = left, cache[slot].mask = mask;
    return cache[slot].pairs = best;
}

int main(void) {
    if (!read_lattice()) return 1;
    int pairs = most((n - 1) * (n - 1), 0);
    printf("%d\n", undrawn - ((n - 1) * (n - 1) - pairs) + 1);
}
