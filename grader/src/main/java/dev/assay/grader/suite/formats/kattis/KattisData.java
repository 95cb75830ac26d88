package dev.assay.grader.suite.formats.kattis;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.BuildExtras;
import dev.assay.grader.suite.CaseFiles;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Spelling;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Walks a Kattis package's {@code data} directory. */
final class KattisData {
    private static final int MAX_DEPTH = 32;
    private static final Pattern LEGAL_NAME = Pattern.compile("[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,254}");

    /** In the format's order. */
    final List<Placed> cases = new ArrayList<>();

    /** Each after its parent. */
    final List<Directory> directories = new ArrayList<>();

    final List<ProblemConfig.SelfTest> selfTests = new ArrayList<>();

    private final PackageContext context;
    private final ProblemYaml problem;
    private final BuildExtras buildExtras;
    private final Set<Path> above = new HashSet<>();

    /** A folder, named by its path below {@code data}. */
    record Directory(String name, @Nullable Directory parent, GroupYaml yaml) {}

    record Placed(TestCase test, Directory directory) {}

    /** What the files of a folder are for. */
    private enum Use {
        JUDGING,
        INVALID_INPUT,
        INVALID_ANSWER,
        INVALID_OUTPUT,
        VALID_OUTPUT
    }

    KattisData(PackageContext context, ProblemYaml problem, BuildExtras buildExtras) throws IOException {
        this.context = context;
        this.problem = problem;
        this.buildExtras = buildExtras;
        walk("", null, Use.JUDGING);
    }

    /** @throws InputException if a package in the draft format has both the legacy and the new keys for scores */
    boolean hasLegacyScoring() {
        if (!problem.isDraft) {
            return problem.isLegacy;
        }
        Optional<YamlNode> legacy = directories.stream()
                .flatMap(one -> one.yaml().legacyScoring().stream())
                .findFirst();
        Optional<YamlNode> newer = directories.stream()
                .flatMap(one -> one.yaml().newScoring().stream())
                .findFirst();
        if (legacy.isPresent() && newer.isPresent()) {
            throw new InputException(
                    legacy.get().where(),
                    "this key scores by the legacy rules, but the one at "
                            + newer.get().where() + " by the new rules",
                    "use either keys such as accept_score and grader_flags, or keys such as max_score and score_aggregation");
        }
        return legacy.isPresent();
    }

    private void walk(String name, @Nullable Directory parent, Use use) throws IOException {
        String prefix = name.isEmpty() ? "data/" : "data/" + name + "/";
        Path real = FileTrees.real(context.path(prefix));
        if (above.size() > MAX_DEPTH || !above.add(real)) {
            throw new InputException(
                    context.location.where(prefix),
                    "this folder links back to one above it, or lies more than " + MAX_DEPTH + " deep",
                    "remove the link, or flatten the folders");
        }
        GroupYaml yaml = new GroupYaml(
                context,
                problem,
                buildExtras,
                parent == null ? null : parent.yaml(),
                prefix + "test_group.yaml",
                prefix + "testdata.yaml");
        Directory directory = new Directory(name, parent, yaml);
        if (use == Use.JUDGING) {
            directories.add(directory);
        }
        Set<String> names = legalNames(prefix);
        for (String entry : names.stream()
                .sorted(Comparator.comparing(KattisData::stem).thenComparing(Comparator.naturalOrder()))
                .toList()) {
            if (entry.endsWith(".in") && !context.hasDirectory(prefix + entry)) {
                add(prefix, stem(entry), names, directory, use);
            } else if (entry.endsWith(".ans")) {
                if (!names.contains(entry.substring(0, entry.length() - "ans".length()) + "in")) {
                    context.findings.add(CaseFiles.orphanAnswer(prefix + entry));
                }
            } else if (!entry.endsWith(".files") && context.hasDirectory(prefix + entry)) {
                Use inside = parent == null ? useOf(entry) : use;
                if (inside != null) {
                    walk(name.isEmpty() ? entry : name + "/" + entry, directory, inside);
                }
            } else if (!Files.exists(context.path(prefix + entry))) {
                context.isUsable(prefix + entry);
            }
        }
        above.remove(real);
    }

    private Set<String> legalNames(String prefix) throws IOException {
        Set<String> names = new HashSet<>();
        for (String entry : context.names(prefix)) {
            if (LEGAL_NAME.matcher(entry).matches()) {
                names.add(entry);
            } else if (entry.endsWith(".in") || context.hasDirectory(prefix + entry)) {
                context.error(
                        FindingCode.NOT_CHECKED,
                        prefix + entry,
                        "the format ignores this name, so it is not run",
                        "use only letters, digits, _, . and -");
            }
        }
        return names;
    }

    private boolean hasOneOutput() {
        return !problem.is("interactive") && !problem.is("multi-pass");
    }

    private static String stem(String entry) {
        return entry.endsWith(".in") ? entry.substring(0, entry.length() - ".in".length()) : entry;
    }

    /** Null for a folder that is not read. */
    private @Nullable Use useOf(String folder) {
        Use use = switch (folder) {
            case "sample", "secret" -> Use.JUDGING;
            case "invalid_input", "invalid_inputs" -> Use.INVALID_INPUT;
            case "invalid_answer", "invalid_answers" -> Use.INVALID_ANSWER;
            case "invalid_output", "invalid_outputs" -> Use.INVALID_OUTPUT;
            case "valid_output", "valid_outputs" -> Use.VALID_OUTPUT;
            default -> null;
        };

        Optional<String> meant = use == null ? Spelling.closest(folder, List.of("sample", "secret")) : Optional.empty();
        if (meant.isPresent()) {
            context.error(
                    FindingCode.MISSPELT_FOLDER,
                    "data/" + folder,
                    "the format has no such folder, so its cases are not read",
                    "move them to data/" + meant.get());
        } else if (use == null && !folder.equals("testing_tool_test")) {
            // BAPCtools keeps inputs for the contestants' testing tool in that folder, and they play no part in
            // judging.
            context.notChecked(
                    "data/" + folder,
                    "the files in this folder are not used",
                    "put cases in data/sample or data/secret");
        }
        return use;
    }

    private void add(String prefix, String stem, Set<String> names, Directory directory, Use use) throws IOException {
        String base = prefix + stem;
        if (!context.isUsable(base + ".in")) {
            return;
        }
        boolean hasAnswer = names.contains(stem + ".ans");
        if (hasAnswer && !context.isUsable(base + ".ans")) {
            return;
        }
        GroupYaml yaml = !problem.isLegacy && names.contains(stem + ".yaml")
                ? new GroupYaml(context, problem, buildExtras, directory.yaml(), base + ".yaml")
                : directory.yaml();
        TestCase.CaseConfig caseConfig = yaml.caseConfig(
                problem.validatorFlags(), names.contains(stem + ".files") ? context.path(base + ".files") : null);
        Path input = context.path(base + ".in");
        Path answer = hasAnswer ? context.path(base + ".ans") : input;
        TestCase ofInput = new TestCase(base + ".in", input, answer, caseConfig);
        TestCase ofOutput = new TestCase(base + ".out", input, answer, caseConfig);
        if (!hasAnswer && use != Use.INVALID_INPUT && !problem.is("interactive")) {
            context.findings.add(CaseFiles.missingAnswer(base + ".in"));
            selfTests.add(new ProblemConfig.SelfTest(ofInput, null, true));
        } else if (use == Use.JUDGING) {
            cases.add(new Placed(new TestCase(base.substring("data/".length()), input, answer, caseConfig), directory));
            if (base.startsWith("data/sample/") && names.contains(stem + ".out") && hasOneOutput()) {
                selfTests.add(new ProblemConfig.SelfTest(ofOutput, context.path(base + ".out"), true));
            }
        } else if (use == Use.INVALID_INPUT) {
            selfTests.add(new ProblemConfig.SelfTest(ofInput, null, false));
        } else if (use == Use.INVALID_ANSWER) {
            selfTests.add(new ProblemConfig.SelfTest(ofInput, null, true));
            selfTests.add(new ProblemConfig.SelfTest(ofInput.withName(base + ".ans"), answer, false));
        } else if (names.contains(stem + ".out")) {
            selfTests.add(new ProblemConfig.SelfTest(ofInput, null, true));
            selfTests.add(new ProblemConfig.SelfTest(ofOutput, context.path(base + ".out"), use == Use.VALID_OUTPUT));
        } else {
            context.error(
                    FindingCode.MISSING_OUTPUT,
                    base + ".in",
                    "this test of the checker has no output file to judge",
                    "add " + stem + ".out");
        }
    }
}
