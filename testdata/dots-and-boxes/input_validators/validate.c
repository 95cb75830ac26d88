/* Checks an input on stdin against the contest's format and constraints, byte for byte. Exits with 42
   if it is valid, or with 43 and the reason on stderr. */
#include <stdio.h>
#include <stdlib.h>

enum { MAX_DOTS = 80 };

static char picture[2 * MAX_DOTS][2 * MAX_DOTS];
static int line = 1;

static void require(int holds, const char *rule) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\n", line, rule);
        exit(43);
    }
}

static void check_character(int y, int x, int c) {
    require(c != EOF && c != '\n', "there must be 2N - 1 rows of 2N - 1 characters");
    if (y % 2 == 0 && x % 2 == 0) {
        require(c == '*', "a dot must be *");
    } else if (y % 2 == 0) {
        require(c == '-' || c == '.', "between two dots of a row must stand - or .");
        require(y == 0 || c == '.' || picture[y - 2][x] == '.' || picture[y - 1][x - 1] == '.'
                    || picture[y - 1][x + 1] == '.',
                "no square may be closed");
    } else if (x % 2 == 0) {
        require(c == '|' || c == '.', "between two dots of a column must stand | or .");
    } else {
        require(c == '.', "the middle of a square must be .");
    }
    picture[y][x] = (char) c;
}

int main(void) {
    int n = 0, c = getchar();
    require(c != '0', "N must not start with a zero");
    for (; c >= '0' && c <= '9' && n <= MAX_DOTS; c = getchar()) {
        n = 10 * n + c - '0';
    }
    require(n >= 2 && n <= MAX_DOTS, "N must be from 2 to 80");
    require(c == '\n', "a line feed must follow N");
    for (int y = 0; y < 2 * n - 1; y++) {
        line++;
        for (int x = 0; x < 2 * n - 1; x++) {
            check_character(y, x, getchar());
        }
        require(getchar() == '\n', "a line feed must follow the row's 2N - 1 characters");
    }
    line++;
    require(getchar() == EOF, "nothing may follow the last row");
    return 42;
}
