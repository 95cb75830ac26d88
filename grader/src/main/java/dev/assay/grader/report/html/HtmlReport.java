package dev.assay.grader.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.json.RecordWriter;
import dev.assay.grader.report.chart.Ink;
import dev.assay.grader.report.view.Highlights;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Text;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;

/** One self-contained page. Its content security policy forbids network access, and any script except its own. */
public final class HtmlReport {
    /** They share one scope, and the last one starts the page. */
    private static final List<String> SCRIPTS = List.of(
            "types",
            "dom",
            "address",
            "format",
            "names",
            "commands",
            "table",
            "chart",
            "matrix",
            "inspector",
            "results",
            "solutions",
            "gradebook",
            "validation",
            "suite",
            "growth",
            "figures",
            "comparisons",
            "flame",
            "measurements",
            "trends",
            "findings",
            "main");

    private static final List<String> STYLES = List.of("page", "matrix", "results", "charts", "flame");

    private HtmlReport() {}

    public static void write(ReportModel model, OutputStream out) throws IOException {
        String style = join(STYLES, ".css") + Ink.pageStyle();
        String script = "'use strict';\n" + join(SCRIPTS, ".js");
        Highlights highlights = Highlights.of(model);
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        XmlWriter html = new XmlWriter(text);

        text.write("<!DOCTYPE html>\n");
        html.open("html", "lang", "en").open("head").line();
        html.empty("meta", "charset", "utf-8").line();
        html.empty("meta", "name", "viewport", "content", "width=device-width, initial-scale=1")
                .line();
        String policy = "default-src 'none'; img-src data:; style-src " + hash(style) + "; script-src " + hash(script);
        html.empty("meta", "http-equiv", "Content-Security-Policy", "content", policy)
                .line();
        html.empty("link", "rel", "icon", "href", "data:,").line();
        html.leaf("title", Text.visible(requireNonNullElse(model.title(), highlights.headline())) + " · Assay")
                .line()
                .flush();
        text.write("<style>" + style + "</style>\n");
        html.close().open("body").line();
        try {
            new PageText(model, html).write(highlights);
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        html.flush();

        text.write("<script type=\"application/json\" id=\"data\">");
        text.flush();
        RecordWriter.write(PageData.of(model), new TagEscapingStream(out));
        text.write("</script>\n<script type=\"module\">" + script + "</script>\n");
        html.close().close().line().flush();
    }

    private static String join(List<String> names, String extension) throws IOException {
        StringBuilder all = new StringBuilder();
        for (String name : names) {
            try (InputStream in = requireNonNull(HtmlReport.class.getResourceAsStream(name + extension), name)) {
                all.append(new String(in.readAllBytes(), UTF_8));
            }
        }
        // A browser drops CRs before it checks the hash.
        return all.toString().replace("\r", "");
    }

    private static String hash(String source) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(source.getBytes(UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Escapes {@code <}, which JSON has only in strings, so that no string can end the script element. */
    private static final class TagEscapingStream extends OutputStream {
        private static final byte[] ESCAPE = "\\u003c".getBytes(UTF_8);
        private final OutputStream out;

        TagEscapingStream(OutputStream out) {
            this.out = out;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            int from = offset;
            for (int i = offset; i < offset + length; i++) {
                if (bytes[i] == '<') {
                    out.write(bytes, from, i - from);
                    out.write(ESCAPE);
                    from = i + 1;
                }
            }
            out.write(bytes, from, offset + length - from);
        }
    }
}
