package dev.assay.grader.suite.generators;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.suite.Generator;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.PlannedCase;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.suite.formats.ProgramFinder;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the entries of {@code generators.yaml} that describe cases. */
final class CaseRules {
    private static final int MAX_COUNT = 100;
    private static final int MAX_RETRIES = 10_000;
    private static final int SEED_BITS = Integer.MAX_VALUE;
    private static final Pattern SEED = Pattern.compile("\\{seed(:[0-9]+)?}");
    private static final Pattern RANGE = Pattern.compile("(-?\\d{1,18})\\.\\.=(-?\\d{1,18})");
    private static final String COUNT = "{count}";
    private static final List<String> CASE_KEYS = Stream.concat(
                    Stream.of("generate", "copy", "count", "match"),
                    PlannedCase.TEXT_KINDS.stream().map(kind -> kind.substring(1)))
            .toList();

    /** The last two are from older versions of the format. They hold no data, and are ignored. */
    private static final List<String> OTHER_KEYS = List.of("solution", "random_salt", "retries", "desc", "hint");

    private final PackageContext context;
    private final Suite suite;
    private final YamlNode dependencies;
    private final YamlExcerpts excerpts;
    private final Map<String, JuryProgram> programs = new HashMap<>();

    /**
     * The settings that a folder passes down.
     *
     * @param solution null if none is named; a null value forbids one
     */
    record Inherited(@Nullable YamlNode solution, String salt, int attempts) {
        static final Inherited DEFAULT = new Inherited(null, "", 1);

        Inherited with(YamlNode node) {
            return new Inherited(
                    node.get("solution").orElse(solution),
                    PackageContext.value(node, "random_salt")
                            .map(YamlNode::text)
                            .orElse(salt),
                    PackageContext.value(node, "retries")
                            .map(value -> (int) GenerateList.integer(value, 1, MAX_RETRIES))
                            .orElse(attempts));
        }
    }

    CaseRules(PackageContext context, Suite suite, YamlNode dependencies, YamlExcerpts excerpts) {
        this.context = context;
        this.suite = suite;
        this.dependencies = dependencies;
        this.excerpts = excerpts;
    }

    static boolean isCase(YamlNode node) {
        return !node.isMap() || CASE_KEYS.stream().anyMatch(node.map()::containsKey);
    }

    static boolean hasCount(YamlNode rule) {
        return rule.isMap() && PackageContext.value(rule, "count").isPresent();
    }

    /** Whether all of its counts give the same files. */
    static boolean repeatsItself(YamlNode rule) {
        String command =
                PackageContext.value(rule, "generate").map(YamlNode::text).orElse("");
        return !command.contains(COUNT) && !SEED.matcher(command).find();
    }

    /** The value of {@code {count}} for each of the rule's cases. */
    static List<Long> counts(YamlNode rule) {
        if (!hasCount(rule)) {
            return List.of(1L);
        }
        YamlNode count = PackageContext.section(rule, "count");
        List<Long> counts;
        if (count.isList()) {
            counts = count.list().stream()
                    .map(item -> GenerateList.integer(item, -Long.MAX_VALUE, Long.MAX_VALUE))
                    .toList();
        } else {
            Matcher range = RANGE.matcher(count.text());
            LongStream values = range.matches()
                    ? LongStream.rangeClosed(Long.parseLong(range.group(1)), Long.parseLong(range.group(2)))
                    : LongStream.rangeClosed(1, GenerateList.integer(count, 1, MAX_COUNT));
            counts = values.limit(MAX_COUNT + 1).boxed().toList();
        }
        if (counts.isEmpty() || counts.size() > MAX_COUNT || Set.copyOf(counts).size() < counts.size()) {
            throw new InputException(
                    count.where(),
                    "a count needs 1 to " + MAX_COUNT + " different numbers",
                    "write it like 3, [2, 4, 8] or 5..=9");
        }
        return counts;
    }

    /** The low 31 bits of the SHA-512 digest of the salt, the count unless it is 1, and the command as it is written. */
    static int seed(String salt, long count, String command) {
        String text = salt + (count == 1 ? "" : ":" + (count - 1)) + command.strip();
        try {
            return new BigInteger(MessageDigest.getInstance("SHA-512").digest(text.getBytes(UTF_8))).intValue()
                    & SEED_BITS;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-512", e);
        }
    }

    PlannedCase read(String stem, YamlNode rule, long count, Inherited above) throws IOException {
        YamlNode fields = rule.isScalar() ? Yaml.parse("", rule.where()) : rule;
        fields.allowOnly(Stream.concat(CASE_KEYS.stream(), OTHER_KEYS.stream()).toList());
        Inherited settings = above.with(fields);
        Map<String, PlannedCase.Given> given = new LinkedHashMap<>();
        YamlNode command = rule.isScalar() ? rule : PackageContext.section(fields, "generate");
        PlannedCase.Call call = null;
        if (rule.isScalar() && rule.text().endsWith(PlannedCase.INPUT)) {
            addCopies(rule.text().substring(0, rule.text().length() - PlannedCase.INPUT.length()), rule.where(), given);
        } else if (!command.isNull()) {
            String line = suite.config().buildExtras().fill(command.text());
            line = hasCount(rule) ? line.replace(COUNT, Long.toString(count)) : line;
            call = new PlannedCase.Call(
                    generator(line, command.where()), seed(settings.salt(), count, line), 0, settings.attempts(), null);
        }
        PackageContext.value(fields, "copy").ifPresent(copy -> addCopies(copy.text(), copy.where(), given));
        for (String kind : PlannedCase.TEXT_KINDS) {
            PackageContext.value(fields, kind.substring(1)).ifPresent(value -> given.put(kind, written(kind, value)));
        }
        if (call == null && given.keySet().stream().noneMatch(kind -> kind.startsWith(PlannedCase.INPUT))) {
            throw new InputException(
                    rule.where(), "nothing makes the input of " + stem, "give the case one of generate, copy and in");
        }
        YamlNode solution = settings.solution();
        return new PlannedCase(
                stem + PlannedCase.INPUT,
                stem + PlannedCase.ANSWER,
                call,
                given,
                answering(stem, solution != null && solution.isNull()),
                solution == null || solution.isNull()
                        ? null
                        : context.path(solution.text().strip().replaceFirst("^/+", "")),
                patterns(PackageContext.section(fields, "match")),
                null);
    }

    private PlannedCase.Answering answering(String stem, boolean forbidsSolution) {
        if (!stem.startsWith("data/sample/") && !stem.startsWith("data/secret/") && !stem.startsWith("data/fuzz/")) {
            return PlannedCase.Answering.NONE;
        }
        if (suite.checkerConfig().interactor() != null || suite.checkerConfig().passes() > 1) {
            return PlannedCase.Answering.EMPTY;
        }
        return forbidsSolution || suite.config().dataRules().answersAreNotes()
                ? PlannedCase.Answering.REQUIRED
                : PlannedCase.Answering.SOLUTION;
    }

    private Generator generator(String line, String where) throws IOException {
        List<String> words = Generator.split(line, where);
        JuryProgram program = programs.get(words.get(0));
        if (program == null) {
            program = program(words.get(0), where);
            programs.put(words.get(0), program);
        }
        return new Generator(
                program,
                words.stream()
                        .skip(1)
                        .map(word ->
                                SEED.matcher(word).replaceAll(Generator.SEED).replace("{name}", PlannedCase.NAME))
                        .toList());
    }

    /** A name in the {@code generators} map lists files, of which the first is the entry point. */
    private JuryProgram program(String name, String where) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String file :
                PackageContext.value(dependencies, name).map(YamlNode::texts).orElse(List.of(name))) {
            files.add(context.path("generators/" + file));
        }
        if (files.isEmpty() || !files.stream().allMatch(Files::exists)) {
            throw new InputException(
                    where,
                    "the generator " + Text.quote(name) + ", or a file that it lists, does not exist",
                    "put it in generators/");
        }
        JuryProgram main = ProgramFinder.juryProgram("generators/" + name, files.get(0));
        return files.size() == 1 ? main : main.withResources(files.subList(1, files.size()));
    }

    private void addCopies(String base, String where, Map<String, PlannedCase.Given> given) {
        String name = base.substring(base.lastIndexOf('/') + 1);
        for (String kind : PlannedCase.KINDS) {
            Path file = context.path("generators/" + base + kind);
            if (Files.isRegularFile(file)) {
                Optional<String> linkTo = PlannedCase.KINDS.stream()
                        .filter(other -> !other.equals(kind) && Files.isSymbolicLink(file))
                        .filter(other -> FileTrees.real(file)
                                .equals(FileTrees.real(FileTrees.parent(file)).resolve(name + other)))
                        .findFirst();
                given.put(kind, new PlannedCase.Given(null, linkTo.isPresent() ? null : file, linkTo.orElse(null)));
            }
        }
        if (given.isEmpty()) {
            throw new InputException(
                    where,
                    "there is no file " + Text.quote("generators/" + base + PlannedCase.INPUT) + " to copy",
                    "give a path below generators/, without its extension");
        }
    }

    private PlannedCase.Given written(String kind, YamlNode value) {
        if (value.isMap() && kind.equals(".yaml")) {
            return new PlannedCase.Given(excerpts.of(value), null, null);
        }
        if (value.isMap()) {
            value.allowOnly(List.of("link"));
            String target = "." + PackageContext.section(value, "link").text();
            if (!PlannedCase.TEXT_KINDS.contains(target) || target.equals(kind) || kind.lastIndexOf('.') == 0) {
                throw new InputException(
                        value.where(), "this link is not allowed", "write it like in.download: {link: in}");
            }
            return new PlannedCase.Given(null, null, target);
        }
        String text = value.text();
        return new PlannedCase.Given(text.isEmpty() || text.endsWith("\n") ? text : text + "\n", null, null);
    }

    private static Map<String, List<String>> patterns(YamlNode match) {
        if (!match.isMap()) {
            return Map.of(PlannedCase.INPUT, match.texts());
        }
        match.allowOnly(List.of("in", "ans"));
        return Map.of(
                PlannedCase.INPUT, PackageContext.section(match, "in").texts(),
                PlannedCase.ANSWER, PackageContext.section(match, "ans").texts());
    }
}
