/*
 * The gap counts as black, and neighbours of different colours are joined. The player to move wins exactly when the
 * gap's square is in every maximum matching.
 */
#include <stdio.h>
#include <string.h>

/* The board has an empty margin on every side. */
enum { WIDTH = 42, CELLS = WIDTH * WIDTH };
static const int step[] = {-1, 1, -WIDTH, WIDTH};
static char colour[CELLS], seen[CELLS];
static int mate[CELLS], mistakes[1000];

static int augment(int v) {
    for (int d = 0; d < 4; d++) {
        int u = v + step[d];
        if (!colour[u] || colour[u] == colour[v] || seen[u]) continue;
        seen[u] = 1;
        if (!mate[u] || augment(mate[u])) {
            mate[u] = v;
            mate[v] = u;
            return 1;
        }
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
    int row, column;
    scanf("%d %d", &row, &column);
    return row * WIDTH + column;
}

int main(void) {
    int rows, columns, rounds, gap = 0, count = 0;
    scanf("%d %d", &rows, &columns);
    for (int row = 1; row <= rows; row++) {
        for (int column = 1; column <= columns; column++) {
            int v = row * WIDTH + column;
            scanf(" %c", &colour[v]);
            if (colour[v] == '.') colour[gap = v] = 'X';
        }
    }
    for (int v = 0; v < CELLS; v++)
        if (colour[v] == 'X') search(v);
    scanf("%d", &rounds);
    for (int round = 1; round <= rounds; round++) {
        int before = leave(gap);
        int after = leave(next_move());
        if (before && after) mistakes[count++] = round;
        gap = next_move();
    }
    printf("%d\n", count);
    for (int i = 0; i < count; i++) printf("%d\n", mistakes[i]);
}
