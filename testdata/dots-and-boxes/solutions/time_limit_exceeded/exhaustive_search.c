/* Tries every set of segments. Right, but exponential. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static char picture[162][162];
static int last;

static int closed(int y, int x) {
    return y % 2 == 0 && x % 2 == 0 && y > 1 && x > 1 && y < last && x < last && picture[y - 1][x] != '.'
           && picture[y + 1][x] != '.' && picture[y][x - 1] != '.' && picture[y][x + 1] != '.';
}

/* Draws the segment with this number in reading order, unless it is drawn or would close a square. */
static char *draw(int segment) {
    int y = (2 * segment + 1) / last + 1, x = (2 * segment + 1) % last + 1;
    if (picture[y][x] != '.') return NULL;
    picture[y][x] = '+';
    if (!closed(y - 1, x) && !closed(y + 1, x) && !closed(y, x - 1) && !closed(y, x + 1)) return &picture[y][x];
    picture[y][x] = '.';
    return NULL;
}

/* Ends the program, far past the time limit, if nothing else has. */
static void give_up_when_late(void) {
    static unsigned calls;
    if (++calls % 65536 == 0 && clock() > 8 * CLOCKS_PER_SEC) exit(0);
}

static int most(int segment) {
    if (segment == last * last / 2) return 0;
    give_up_when_late();
    int without = most(segment + 1);
    char *place = draw(segment);
    if (!place) return without;
    int with = 1 + most(segment + 1);
    *place = '.';
    return with > without ? with : without;
}

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    last = 2 * n - 1;
    for (int y = 1; y <= last; y++)
        if (scanf("%159s", &picture[y][1]) != 1) return 1;
    printf("%d\n", most(0) + 1);
}
