package dev.assay.grader.report;

import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.support.Text;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Builds GitHub-flavoured Markdown within a size, in which users' text stays text. */
final class MarkdownText {
    private static final int MAX_NAME = 160;
    private static final int MAX_PROSE = 300;

    private final StringBuilder text = new StringBuilder();
    private final int maxChars;

    /** Lists stop growing at {@code maxChars}. Headings and the lines that count the rest may exceed it a little. */
    MarkdownText(int maxChars) {
        this.maxChars = maxChars;
    }

    /** A name formatted as code, where it can neither mention someone nor become a link. */
    static String code(String name) {
        String shown = Text.visible(Text.shorten(name, MAX_NAME));
        if (shown.isBlank()) {
            return "";
        }
        boolean simple = shown.chars().noneMatch(c -> "`|\\<".indexOf(c) >= 0) && shown.equals(shown.strip());
        return simple ? "`" + shown + "`" : "<code>" + escape(shown) + "</code>";
    }

    /** A sentence. A zero-width space keeps {@code @name}, {@code #1} and addresses from becoming links. */
    static String prose(String sentence) {
        return escape(Text.visible(Text.shorten(sentence, MAX_PROSE)))
                .replaceAll("(@|#(?=\\d)|:(?=//|[a-z_]+:)|www(?=\\.))", "$1&#8203;");
    }

    private static String escape(String plain) {
        return plain.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replaceAll("[\\\\`*_\\[\\]|~$]", "\\\\$0");
    }

    /** Adds a block of ready Markdown. */
    void block(String markdown) {
        text.append(markdown).append("\n\n");
    }

    /** Adds an item of a list, if there is room. */
    void bullet(String markdown) {
        if (fits(markdown)) {
            block("- " + markdown);
        }
    }

    /** Adds lines of plain text in a fence that they cannot close, if there is room. */
    void fenced(String summary, String lines) {
        int longest = Pattern.compile("`+")
                .matcher(lines)
                .results()
                .mapToInt(run -> run.end() - run.start())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(3, longest + 1));
        String all = "<details><summary>" + summary + "</summary>\n\n" + fence + "text\n" + lines.stripTrailing() + "\n"
                + fence + "\n\n</details>";
        if (fits(all)) {
            block(all);
        }
    }

    /**
     * Adds a table of at most {@code maxRows}, and says how many are left out.
     *
     * @param header the titles, separated by commas; one that ends in a colon is aligned right
     */
    <T> void table(String header, List<T> items, int maxRows, Function<T, List<String>> cells) {
        table(List.of(header.split(",", -1)), items, maxRows, cells);
    }

    <T> void table(List<String> titles, List<T> items, int maxRows, Function<T, List<String>> cells) {
        String head =
                row(titles.stream().map(title -> title.replaceFirst(":$", "")).toList());
        if (!fits(head)) {
            block(Numbers.count(items.size(), "row") + " did not fit; `--html` and `--json` list them.");
            return;
        }
        text.append(head);
        text.append(row(titles.stream()
                .map(title -> title.endsWith(":") ? "--:" : "---")
                .toList()));
        int shown = 0;
        while (shown < Math.min(items.size(), maxRows)) {
            String row = row(cells.apply(items.get(shown)));
            if (!fits(row)) {
                break;
            }
            text.append(row);
            shown++;
        }
        text.append('\n');
        if (shown < items.size()) {
            block("…and " + Numbers.number(items.size() - shown) + " more, which `--html` and `--json` list.");
        }
    }

    /** Adds what {@code content} adds, collapsed behind an HTML summary, if there is room. */
    void folded(String summary, Runnable content) {
        if (fits(summary)) {
            block("<details><summary>" + summary + "</summary>");
            content.run();
            block("</details>");
        }
    }

    private static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private boolean fits(String more) {
        return text.length() + more.length() <= maxChars;
    }

    @Override
    public String toString() {
        return text.toString().stripTrailing() + "\n";
    }
}
