package dev.assay.grader.suite.formats.kattis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a time limit into a Kattis package that states none. Every other byte of the package stays as it is. */
public final class TimeLimitWriter {
    private static final String KEY = "time_limit";
    private static final String LIMITS = "limits";
    private static final String DOT_FILE = ".timelimit";

    private TimeLimitWriter() {}

    /**
     * Returns the name of the file that was written. The legacy format has no key for a limit, so it gets DOMjudge's file.
     *
     * @throws IOException also if {@code problem.yaml} is laid out so that the key cannot be added
     */
    public static String write(Suite suite, double seconds) throws IOException {
        PackageContext context = PackageContext.of(suite);
        String value = Units.decimal(seconds, 3);
        if (new ProblemYaml(context).isLegacy) {
            FileTrees.writeAtomically(context.path(DOT_FILE), out -> out.write((value + "\n").getBytes(UTF_8)));
            return DOT_FILE;
        }
        Path file = context.path(ProblemYaml.NAME);
        byte[] changed = withLimit(Files.readAllBytes(file), value);
        var permissions = Files.getPosixFilePermissions(file);
        FileTrees.writeAtomically(file, out -> out.write(changed));
        Files.setPosixFilePermissions(file, permissions);
        return ProblemYaml.NAME;
    }

    static byte[] withLimit(byte[] bytes, String value) throws IOException {
        // ISO 8859-1 gives every byte back as it was, so it serves for UTF-8 and for every older encoding.
        Charset saved = Yaml.encoding(bytes);
        Charset charset = saved.equals(UTF_8) ? StandardCharsets.ISO_8859_1 : saved;
        byte[] changed = insert(new String(bytes, charset), value).getBytes(charset);
        try {
            YamlNode before = Yaml.parse(Yaml.decode(bytes), ProblemYaml.NAME);
            YamlNode after = Yaml.parse(Yaml.decode(changed), ProblemYaml.NAME);
            YamlNode limits = PackageContext.section(after, LIMITS);
            if (PackageContext.section(limits, KEY).texts().equals(List.of(value))
                    && limits.map()
                            .keySet()
                            .containsAll(
                                    PackageContext.section(before, LIMITS).map().keySet())) {
                return changed;
            }
        } catch (InputException e) {
            // Reported below.
        }
        throw new IOException("the layout of " + ProblemYaml.NAME + " does not let " + KEY + " be added");
    }

    private static String insert(String text, String value) {
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        String entry = KEY + ": " + value;
        Matcher empty = Pattern.compile("(?md)^([ \\t]+" + KEY + ":)(?:[ \\t]+(?:~|null))?(?=[ \\t]*(?:#|\\r?$))")
                .matcher(text);
        if (empty.find()) {
            return empty.replaceFirst("$1 " + value);
        }
        Matcher flow = Pattern.compile("(?md)^[^\\w\\s#]*" + LIMITS + ":\\s*\\{(?=\\s*(}?))")
                .matcher(text);
        if (flow.find()) {
            return text.substring(0, flow.end())
                    + entry
                    + (flow.group(1).isEmpty() ? ", " : "")
                    + text.substring(flow.end());
        }
        Matcher block =
                Pattern.compile("(?md)^[^\\w\\s#]*" + LIMITS + ":[^\\r\\n]*").matcher(text);
        if (!block.find()) {
            return text + (text.endsWith("\n") ? "" : newline) + LIMITS + ":" + newline + "  " + entry + newline;
        }
        Matcher next = Pattern.compile("(?md)^( *)[^\\s#]").matcher(text);
        String indent = next.find(block.end()) && !next.group(1).isEmpty() ? next.group(1) : "  ";
        return text.substring(0, block.end()) + newline + indent + entry + text.substring(block.end());
    }
}
