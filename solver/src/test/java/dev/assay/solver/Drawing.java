package dev.assay.solver;

import java.util.Arrays;
import java.util.Random;

/** A random lattice as its picture, with two slow ways to count the segments that can still be drawn. */
final class Drawing {
    private final char[][] picture;
    private final int width;

    Drawing(int size, int percentDrawn, Random random) {
        width = 2 * size - 1;
        picture = new char[width][width];
        for (int y = 0; y < width; y++) {
            for (int x = 0; x < width; x++) {
                picture[y][x] = y % 2 == 0 && x % 2 == 0 ? '*' : '.';
            }
        }
        for (int place = 1; place < width * width; place += 2) {
            if (random.nextInt(100) < percentDrawn) {
                tryToDraw(place / width, place % width);
            }
        }
    }

    Lattice parse() {
        var text = new StringBuilder().append(width / 2 + 1);
        for (char[] row : picture) {
            text.append('\n').append(row);
        }
        return Lattice.parse(text.toString());
    }

    /** Segments lie at the odd places in reading order; this decides those from the given one on. */
    int tryEveryChoice(int segment) {
        int place = 2 * segment + 1;
        if (place >= width * width) {
            return 0;
        }
        int best = tryEveryChoice(segment + 1);
        if (tryToDraw(place / width, place % width)) {
            best = Math.max(best, 1 + tryEveryChoice(segment + 1));
            picture[place / width][place % width] = '.';
        }
        return best;
    }

    /**
     * The broken-profile DP. Each square in turn decides its lower and right sides (and its outer ones), and a bit for
     * each column says whether the next square there already has a side that stays undrawn.
     */
    int bitmaskDp() {
        int columns = width / 2;
        int[] fewestKept = new int[1 << columns];
        Arrays.fill(fewestKept, width * width);
        fewestKept[0] = 0;
        for (int y = 1; y < width; y += 2) {
            for (int x = 1; x < width; x += 2) {
                fewestKept = passSquare(fewestKept, y, x);
            }
        }
        int undrawn = 0;
        for (int place = 1; place < width * width; place += 2) {
            undrawn += picture[place / width][place % width] == '.' ? 1 : 0;
        }
        return undrawn - fewestKept[0];
    }

    private int[] passSquare(int[] before, int y, int x) {
        int[] after = new int[before.length];
        Arrays.fill(after, width * width);
        int bit = 1 << (x / 2);
        for (int mask = 0; mask < before.length; mask++) {
            int rest = mask & ~bit;
            after[rest] = Math.min(after[rest], before[mask] + (mask == rest ? 1 : 0));
            if (y + 2 < width && picture[y + 1][x] == '.') {
                after[rest | bit] = Math.min(after[rest | bit], before[mask] + 1);
            }
            if (x + 2 < width && picture[y][x + 1] == '.') {
                after[rest | bit << 1] = Math.min(after[rest | bit << 1], before[mask] + 1);
            }
        }
        return after;
    }

    private boolean tryToDraw(int y, int x) {
        if (picture[y][x] != '.') {
            return false;
        }
        picture[y][x] = y % 2 == 0 ? '-' : '|';
        if (isClosed(y - 1, x) || isClosed(y + 1, x) || isClosed(y, x - 1) || isClosed(y, x + 1)) {
            picture[y][x] = '.';
            return false;
        }
        return true;
    }

    private boolean isClosed(int y, int x) {
        return y % 2 == 1
                && x % 2 == 1
                && Math.max(y, x) < width
                && picture[y - 1][x] != '.'
                && picture[y + 1][x] != '.'
                && picture[y][x - 1] != '.'
                && picture[y][x + 1] != '.';
    }
}
