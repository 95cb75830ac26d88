package dev.assay.grader.report.chart;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The colours of charts, in the light and the dark theme. An element takes one by its class. */
public enum Ink {
    BLUE("#2a6fdb", "#6ea8ff"),
    ORANGE("#c2570a", "#ffa452"),
    GREEN("#0f8055", "#4fd39a"),
    VIOLET("#8a4fd8", "#bd9bff"),
    PINK("#cf3a76", "#ff8ab8"),
    TEAL("#0a7c8c", "#56d0e0"),
    OLIVE("#8a6a00", "#dcc04b"),
    SLATE("#5b6575", "#aab4c2"),
    BAD("#c22736", "#ff7f88"),
    DOUBTFUL("#8f5b00", "#eab54f"),
    GOOD("#14764a", "#55d093"),
    TEXT("#1a1f29", "#e4e8ef"),
    QUIET("#5b6575", "#9aa5b5"),
    GRID("#e1e4ea", "#2a313c"),
    PAPER("#ffffff", "#161b22");

    private final String light;
    private final String dark;

    Ink(String light, String dark) {
        this.light = light;
        this.dark = dark;
    }

    public static Ink ofSeries(int index) {
        return values()[index % Chart.MAX_SERIES];
    }

    String className() {
        return "ink-" + name().toLowerCase(Locale.ROOT);
    }

    /** For the page, whose reader can swap the theme. */
    public static String pageStyle() {
        return rules(ink -> "light-dark(" + ink.light + ", " + ink.dark + ")");
    }

    /** For a file. A viewer that knows no themes shows the light one. */
    static String fileStyle() {
        return rules(ink -> ink.light) + "@media (prefers-color-scheme: dark) {\n" + rules(ink -> ink.dark) + "}\n";
    }

    private static String rules(Function<Ink, String> colour) {
        return Arrays.stream(values())
                .map(ink -> "." + ink.className() + " { color: " + colour.apply(ink) + "; }\n")
                .collect(Collectors.joining());
    }
}
