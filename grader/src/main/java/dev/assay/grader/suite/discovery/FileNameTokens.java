package dev.assay.grader.suite.discovery;

/** A name cut into words: at separators, between letters and digits, and where camel case starts a new one. */
final class FileNameTokens {
    final String name;
    final int count;

    private final String lower;
    private final int[] bounds;

    FileNameTokens(String name) {
        char[] chars = name.toCharArray();
        int[] found = new int[2 * chars.length];
        int size = 0;
        char previous = '.';
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            char kind = kind(c);
            if (kind != '.') {
                if (kind != previous && !(previous == 'A' && kind == 'a')) {
                    found[size] = i;
                    size += 2;
                }
                found[size - 1] = i + 1;
                chars[i] = kind == 'A' ? (char) (c | ' ') : c;
            }
            previous = kind;
        }
        this.name = name;
        this.lower = new String(chars);
        this.bounds = found;
        this.count = size / 2;
    }

    private static char kind(char c) {
        if (c >= 'a') {
            return 'a';
        }
        if (c >= '0' && c <= '9') {
            return '0';
        }
        return c >= 'A' && c <= 'Z' ? 'A' : isSeparator(c) ? '.' : 'a';
    }

    static boolean isSeparator(char c) {
        return c == '.' || c == '_' || c == '-' || c == ' ';
    }

    /** The name with its ASCII letters in lower case. */
    String lower() {
        return lower;
    }

    /** A word, in lower case. */
    String get(int index) {
        return lower.substring(bounds[2 * index], bounds[2 * index + 1]);
    }

    int start(int index) {
        return bounds[2 * index];
    }

    int end(int index) {
        return bounds[2 * index + 1];
    }

    boolean isNumber(int index) {
        char first = lower.charAt(bounds[2 * index]);
        return first >= '0' && first <= '9';
    }

    boolean hasNumber() {
        for (int i = 0; i < count; i++) {
            if (isNumber(i)) {
                return true;
            }
        }
        return false;
    }

    boolean isExtension(int index) {
        return index == count - 1 && start(index) > 0 && lower.charAt(start(index) - 1) == '.';
    }
}
