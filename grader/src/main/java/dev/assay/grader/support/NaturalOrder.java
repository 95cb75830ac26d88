package dev.assay.grader.support;

import java.util.Comparator;

/** Orders names as people do: {@code 2} before {@code 10}. Only equal strings compare as equal. */
public enum NaturalOrder implements Comparator<String> {
    INSTANCE;

    @Override
    public int compare(String a, String b) {
        int i = 0;
        int j = 0;
        while (i < a.length() && j < b.length()) {
            if (isDigit(a, i) && isDigit(b, j)) {
                i = skipZeros(a, i);
                j = skipZeros(b, j);
                int longer = Integer.compare(digitsAt(a, i), digitsAt(b, j));
                if (longer != 0) {
                    return longer;
                }
                for (; isDigit(a, i); i++, j++) {
                    if (a.charAt(i) != b.charAt(j)) {
                        return a.charAt(i) - b.charAt(j);
                    }
                }
            } else if (a.charAt(i++) != b.charAt(j++)) {
                return a.charAt(i - 1) - b.charAt(j - 1);
            }
        }
        int rest = Integer.compare(a.length() - i, b.length() - j);
        return rest != 0 ? rest : a.compareTo(b);
    }

    private static int skipZeros(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) == '0') {
            at++;
        }
        return at;
    }

    private static int digitsAt(String text, int from) {
        int at = from;
        while (isDigit(text, at)) {
            at++;
        }
        return at - from;
    }

    private static boolean isDigit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }
}
