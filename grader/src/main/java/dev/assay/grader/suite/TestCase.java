package dev.assay.grader.suite;

import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.files.FileTrees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One input and its answer.
 *
 * @param name unique in its suite, relative, with {@code /} between folders
 * @param input absolute; {@link #NO_INPUT} for a case that has none
 * @param answer absolute; the input itself for an interactive case that has none
 */
@Buildable
public record TestCase(String name, Path input, Path answer, CaseConfig caseConfig) implements TestCaseBuilder.With {
    /** The input of a case that has only arguments or files. It reads as an empty file. */
    public static final Path NO_INPUT = Path.of("/dev/null");

    /** A case of a plain suite. */
    public TestCase(String name, Path input, Path answer) {
        this(name, input, answer, CaseConfig.NONE);
    }

    /** @param mayBeStray whether nothing shows that its file is meant, and not left over from a run */
    public record ErrorAnswer(String text, boolean mayBeStray) {}

    /**
     * What a suite says about one case. A new component must be handled in {@link #runSettings} and in {@code
     * RunKey.ofCase}; {@code RunKeyTest} fails until it is.
     *
     * @param group null if the suite has no groups
     * @param points what it earns when accepted; null if only a checker can say
     * @param args the solution's arguments
     * @param files a directory whose content the solution finds in its own
     * @param validatorArgs by a validator's file name, with or without its extension, or under {@link #EVERY_VALIDATOR}
     * @param shared the name of the first case that links to the same files and runs the same way; null if no other
     *     case does
     * @param exitCode what the solution must exit with
     * @param hidden whether students may see only its verdict and points
     * @param unitTest what runs in place of an input and an answer; null for an ordinary case
     * @param command what runs in place of the solution itself; null for an ordinary case
     * @param errorAnswer what standard error must hold; null if it is not compared
     */
    @Buildable
    public record CaseConfig(
            @Nullable String group,
            @Nullable Double points,
            List<String> args,
            @Nullable Path files,
            List<String> checkerArgs,
            Map<String, List<String>> validatorArgs,
            @Nullable String shared,
            int exitCode,
            CaseLimits limits,
            boolean hidden,
            UnitTests.@Nullable Test unitTest,
            @Nullable CaseCommand command,
            @Nullable ErrorAnswer errorAnswer)
            implements TestCaseCaseConfigBuilder.With {
        public static final String EVERY_VALIDATOR = "";

        /** The {@link #exitCode} of a case that allows any. */
        public static final int ANY_EXIT_CODE = -1;

        /** Starts the keys of {@link #validatorArgs} that are for answer validators. No file's name can start with it. */
        public static final String OF_ANSWERS = "answers/";

        public static final CaseConfig NONE =
                TestCaseCaseConfigBuilder.builder().limits(CaseLimits.NONE).build();

        /** This case, run in another way. It no longer shares its run with another. */
        public CaseConfig withRun(
                List<String> newArgs, @Nullable Path newFiles, int newExitCode, CaseLimits newLimits) {
            return with().args(newArgs)
                    .files(newFiles)
                    .exitCode(newExitCode)
                    .limits(newLimits)
                    .shared(null)
                    .build();
        }

        public CaseConfig worth(@Nullable String inGroup, @Nullable Double worth) {
            return withGroup(inGroup).withPoints(worth);
        }

        /**
         * Only the components that affect how a solution runs or how its output is judged. Two cases with the same
         * input and answer are the same run exactly if these are equal.
         */
        public CaseConfig runSettings() {
            return new CaseConfig(
                    null,
                    null,
                    args,
                    files == null ? null : FileTrees.real(files),
                    checkerArgs,
                    Map.of(),
                    null,
                    exitCode,
                    limits,
                    false,
                    unitTest,
                    command,
                    errorAnswer);
        }
    }

    public boolean hasInput() {
        return !input.equals(NO_INPUT);
    }

    public boolean hasAnswer() {
        return !answer.equals(input);
    }

    public TestCase with(CaseConfig other) {
        return withCaseConfig(other);
    }

    /** The cases, with {@link CaseConfig#shared} set on those that link to the same files and run the same way. */
    public static List<TestCase> markShared(List<TestCase> cases) {
        Map<List<?>, Integer> firsts = new HashMap<>();
        List<TestCase> marked = new ArrayList<>(cases);
        for (int i = 0; i < cases.size(); i++) {
            TestCase test = cases.get(i);
            Integer first = firsts.putIfAbsent(
                    List.of(
                            FileTrees.real(test.input()),
                            FileTrees.real(test.answer()),
                            test.caseConfig().runSettings()),
                    i);
            if (first != null) {
                marked.set(first, cases.get(first).sharing(cases.get(first).name()));
                marked.set(i, test.sharing(cases.get(first).name()));
            }
        }
        return marked;
    }

    private TestCase sharing(String key) {
        return withCaseConfig(caseConfig.withShared(key));
    }
}
