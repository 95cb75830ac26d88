/* Checks an input on stdin against the contest's format and constraints, byte for byte. Exits with 42
   if it is valid, or with 43 and the reason on stderr. */
#include <stdio.h>
#include <stdlib.h>

enum { MAX_SIDE = 40, MAX_ROUNDS = 1000 };

static char board[MAX_SIDE + 2][MAX_SIDE + 2];
static int line = 1;

static void require(int holds, const char *rule) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\n", line, rule);
        exit(43);
    }
}

/* Reads a number from 1 to max, with no sign or leading zero, and the character that must follow it. */
static int number(int max, int end, const char *rule) {
    int value = 0, c = getchar();
    require(c >= '1' && c <= '9', rule);
    for (; c >= '0' && c <= '9'; c = getchar()) {
        value = 10 * value + c - '0';
        require(value <= max, rule);
    }
    require(c == end, end == ' ' ? "one space must follow the first number" : "a line feed must follow the last number");
    return value;
}

int main(void) {
    int n = number(MAX_SIDE, ' ', "n must be from 1 to 40");
    int m = number(MAX_SIDE, '\n', "m must be from 1 to 40");
    int row = 0, column = 0;
    for (int r = 1; r <= n; r++) {
        line++;
        for (int c = 1; c <= m; c++) {
            int square = getchar();
            require(square == 'X' || square == 'O' || square == '.', "a row must be m characters, each X, O or .");
            board[r][c] = (char) square;
            if (square == '.') {
                require(row == 0, "the board must have only one empty square");
                row = r, column = c;
            }
        }
        require(getchar() == '\n', "a line feed must follow the row's m characters");
    }
    require(row != 0, "the board must have an empty square");

    line++;
    int k = number(MAX_ROUNDS, '\n', "k must be from 1 to 1000");
    for (int turn = 0; turn < 2 * k; turn++) {
        line++;
        int x = number(n, ' ', "expected a move, with a row from 1 to n");
        int y = number(m, '\n', "a move's column must be from 1 to m");
        require(abs(x - row) + abs(y - column) == 1, "the piece must be next to the empty square");
        require(board[x][y] == "OX"[turn % 2], turn % 2 ? "Eggy must move a black piece" : "Bunny must move a white piece");
        board[row][column] = board[x][y];
        board[x][y] = '.';
        row = x, column = y;
    }
    require(board[row - 1][column] != 'O' && board[row + 1][column] != 'O' && board[row][column - 1] != 'O'
                && board[row][column + 1] != 'O',
            "Eggy must have won, but Bunny can still move");
    line++;
    require(getchar() == EOF, "nothing may follow the last move");
    return 42;
}
