package dev.assay.grader.support.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileTrees;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Reads YAML into {@link YamlNode}s. Every fault is an {@link InputException}.
 *
 * <p>It builds on the parser's events, since the library's composer has no bound on depth or on what aliases expand to.
 */
public final class Yaml {
    public static final int MAX_BYTES = 1 << 20;
    public static final int MAX_DEPTH = 50;
    /** Counted with aliases expanded. */
    public static final int MAX_VALUES = 200_000;

    /** It looks like the end of a key, but YAML reads it as part of a text. */
    private static final String NO_BREAK_SEPARATOR = ":\u00A0";

    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    private final String file;
    private final Parser parser;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int values;
    private int deepest;

    private record Anchored(YamlNode node, int values, int height) {}

    private Yaml(String text, String file) {
        LoadSettings settings = LoadSettings.builder().build();
        this.file = file;
        this.parser = new ParserImpl(settings, new StreamReader(settings, text));
    }

    public static YamlNode read(Path file) {
        return read(file, file.toString());
    }

    /** Reads a file that messages call {@code where}, such as one that came out of a zip. */
    public static YamlNode read(Path file, String where) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new InputException(where, "this is not a regular file", "give a YAML file");
        }
        try {
            byte[] bytes = ByteSource.of(file).head(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw tooLarge(where);
            }
            return parse(decode(bytes), where);
        } catch (IOException e) {
            throw new InputException(
                    where, "cannot read it: " + FileTrees.reason(e), "check the path and its permissions");
        }
    }

    /** The encoding that YAML gives a file: that of its byte-order mark, or else UTF-8. */
    public static Charset encoding(byte[] file) throws IOException {
        try (YamlUnicodeReader reader = new YamlUnicodeReader(new ByteArrayInputStream(file))) {
            // Reading no character makes it look at the mark.
            return reader.read(new char[0]) < 0 ? UTF_8 : reader.getEncoding();
        }
    }

    /** A file's text. A stray byte, as in a comment or an author's name, does not make it unreadable. */
    public static String decode(byte[] file) throws IOException {
        return new String(file, encoding(file));
    }

    /** Parses a text that messages call {@code where}. */
    public static YamlNode parse(String text, String where) {
        if (text.length() > MAX_BYTES) {
            throw tooLarge(where);
        }
        try {
            return new Yaml(text, where).document();
        } catch (MarkedYamlEngineException e) {
            throw syntaxFault(e, text, where);
        } catch (ReaderException e) {
            String character = Character.toString(e.getCodePoint());
            long line = text.chars()
                            .limit(Math.max(0, text.indexOf(character)))
                            .filter(c -> c == '\n')
                            .count()
                    + 1;
            throw new InputException(
                    where + ":" + line,
                    "YAML does not allow the character " + Text.quote(character),
                    "remove it, and save the file as UTF-8 text");
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw new InputException(where, "this is not valid YAML: " + e.getMessage(), "correct the file");
        }
    }

    private static InputException noBreakSpace(String where) {
        return new InputException(
                where,
                "a no-break space (U+00A0) follows the colon, as in text from a web page",
                "replace it with a plain space");
    }

    private static InputException tooLarge(String where) {
        return new InputException(
                where, "the file is larger than 1 MiB, the limit for YAML", "check that it is the right file");
    }

    private static InputException syntaxFault(MarkedYamlEngineException e, String text, String file) {
        int index = e.getProblemMark().map(Mark::getLine).orElse(0);
        String line = text.lines().skip(index).findFirst().orElse("");
        String where = file + ":" + (index + 1);
        int noBreak = text.indexOf(NO_BREAK_SEPARATOR);
        if (noBreak >= 0) {
            return noBreakSpace(
                    file + ":" + text.substring(0, noBreak + 1).lines().count());
        }
        if (line.startsWith("```")) {
            return new InputException(where, "this line is a Markdown fence, not YAML", "remove the ``` lines");
        }
        if (line.substring(0, line.length() - line.stripLeading().length()).contains("\t")
                || String.valueOf(e.getProblem()).contains("TAB")) {
            return new InputException(where, "YAML does not allow a tab here", "use spaces in place of tabs");
        }
        return new InputException(
                where,
                "this is not valid YAML: " + e.getProblem()
                        + (line.isBlank() ? "" : ", in " + Text.quote(line.strip())),
                "check indentation, brackets and quotes; put quotes around a value that starts with * or {");
    }

    private YamlNode document() {
        YamlNode root = new YamlNode(file, 1, null, null, null, false);
        parser.next();
        while (parser.next().getEventId() == Event.ID.DocumentStart) {
            YamlNode next = node(line(parser.peekEvent()), 0);
            if (!root.isNull() && !next.isNull()) {
                throw new InputException(
                        next.where(), "a second YAML document starts here", "remove the \"---\" line before it");
            }
            root = next.isNull() ? root : next;
            parser.next();
        }
        return root;
    }

    private YamlNode node(int line, int depth) {
        String where = file + ":" + line;
        Event event = parser.next();
        if (event instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias().getValue());
            if (anchored == null) {
                throw new InputException(
                        where,
                        Text.quote("*" + alias.getAlias().getValue())
                                + " does not refer to an anchor that is defined before it",
                        "put quotes around a value that starts with *");
            }
            count(anchored.values(), depth + anchored.height(), where);
            return anchored.node();
        }
        int valuesBefore = values;
        int deepestBefore = deepest;
        deepest = depth;
        count(1, depth, where);
        YamlNode node;
        if (event instanceof ScalarEvent scalar) {
            if (scalar.isPlain() && scalar.getValue().contains(NO_BREAK_SEPARATOR)) {
                throw noBreakSpace(where(event));
            }
            node = new YamlNode(
                    file,
                    line,
                    scalar.isPlain() && NULLS.contains(scalar.getValue()) ? null : scalar.getValue(),
                    null,
                    null,
                    scalar.isPlain());
        } else if (event.getEventId() == Event.ID.SequenceStart) {
            node = new YamlNode(file, line, null, items(depth + 1), null, false);
        } else {
            node = new YamlNode(file, line, null, null, entries(depth + 1), false);
        }
        if (event instanceof NodeEvent start && start.getAnchor().isPresent()) {
            anchors.put(start.getAnchor().get().getValue(), new Anchored(node, values - valuesBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private List<YamlNode> items(int depth) {
        List<YamlNode> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(line(parser.peekEvent()), depth));
        }
        parser.next();
        return Collections.unmodifiableList(items);
    }

    private Map<String, YamlNode> entries(int depth) {
        Map<String, YamlNode> entries = new LinkedHashMap<>();
        List<YamlNode> merged = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            int line = line(parser.peekEvent());
            String where = file + ":" + line;
            YamlNode name = node(line, depth);
            String key = name.isNull() ? "" : name.text();
            YamlNode value = node(line, depth);
            if (key.equals("<<")) {
                merged.addAll(value.isList() ? value.list() : List.of(value));
                continue;
            }
            YamlNode earlier = entries.put(key, value);
            if (earlier != null) {
                throw new InputException(
                        where,
                        "the key " + Text.quote(key) + " is already given at " + earlier.where(),
                        "keep one of the two");
            }
        }
        parser.next();
        for (YamlNode defaults : merged) {
            defaults.map().forEach(entries::putIfAbsent);
        }
        return Collections.unmodifiableMap(entries);
    }

    private void count(int more, int depth, String where) {
        values += more;
        deepest = Math.max(deepest, depth);
        if (depth > MAX_DEPTH) {
            throw new InputException(where, "values nest more than " + MAX_DEPTH + " deep", "flatten the file");
        }
        if (values > MAX_VALUES) {
            throw new InputException(
                    where,
                    "the file holds more than " + MAX_VALUES + " values, with its aliases expanded",
                    "shorten it, or use fewer aliases");
        }
    }

    private String where(Event event) {
        return file + ":" + line(event);
    }

    private static int line(Event event) {
        Optional<Mark> mark = event.getStartMark();
        return mark.isPresent() ? mark.get().getLine() + 1 : 1;
    }
}
