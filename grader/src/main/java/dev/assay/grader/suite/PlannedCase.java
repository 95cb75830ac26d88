package dev.assay.grader.suite;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the files of one case are made. Each file has a kind, which is its usual extension, such as {@code .in}.
 *
 * @param input the path of its input in the suite
 * @param answer the path of its answer in the suite
 * @param call null if no generator runs for it
 * @param given by kind, files that replace those of the generator
 * @param solution the program that writes the answer; null for the suite's main accepted solution
 * @param patterns by kind, regular expressions that should occur in that file
 * @param linkedTo the case to whose files its own are links; null if it has its own
 */
public record PlannedCase(
        String input,
        String answer,
        @Nullable Call call,
        Map<String, Given> given,
        Answering answering,
        @Nullable Path solution,
        Map<String, List<String>> patterns,
        @Nullable PlannedCase linkedTo) {
    public static final String INPUT = ".in";
    public static final String ANSWER = ".ans";

    /** What a generator gets for {@code {name}}. It may write that name plus a kind into its directory. */
    public static final String NAME = "testcase";

    public static final List<String> TEXT_KINDS = List.of(
            INPUT,
            ANSWER,
            ".out",
            ".in.statement",
            ".ans.statement",
            ".in.download",
            ".ans.download",
            ".interaction",
            ".yaml");
    public static final List<String> KINDS = Stream.concat(
                    TEXT_KINDS.stream(), Stream.of(".png", ".jpg", ".svg", ".pdf"))
            .toList();

    /**
     * One run of a generator.
     *
     * @param attempts how many seeds in a row are tried while the generator fails
     * @param file the file in which the generator writes the input; null for standard output or {@link #NAME}
     */
    public record Call(
            Generator generator,
            long seed,
            long size,
            int attempts,
            @Nullable String file) {}

    /** A file's content: a text, a copy of a file, or a link to the case's file of another kind. One is not null. */
    public record Given(
            @Nullable String text,
            @Nullable Path copyOf,
            @Nullable String linkTo) {}

    /** Where the answer comes from, if it is neither generated nor given. */
    public enum Answering {
        SOLUTION,
        /** It is an empty file, as for an interactive problem. */
        EMPTY,
        /** It must be generated or given. */
        REQUIRED,
        /** The case is not for judging, and needs none. */
        NONE
    }

    /** A case whose answer the main accepted solution writes. Without a call, its input is already in the suite. */
    public static PlannedCase of(String input, String answer, @Nullable Call call) {
        return new PlannedCase(input, answer, call, Map.of(), Answering.SOLUTION, null, Map.of(), null);
    }

    /** This case, with an answer that no solution may write. */
    public PlannedCase withoutSolution(boolean hasAnswer) {
        return new PlannedCase(
                input, answer, call, given, hasAnswer ? Answering.NONE : Answering.REQUIRED, null, patterns, linkedTo);
    }

    /** A case at {@code stem} whose files are links to those of this one. */
    public PlannedCase linkAt(String stem) {
        return new PlannedCase(
                stem + INPUT,
                stem + ANSWER,
                null,
                Map.of(),
                answering,
                null,
                Map.of(),
                linkedTo == null ? this : linkedTo);
    }

    /** The input's path without {@code .in}. */
    public String stem() {
        return input.endsWith(INPUT) ? input.substring(0, input.length() - INPUT.length()) : input;
    }

    /** The path in the suite of its file of one kind. */
    public String path(String kind) {
        return kind.equals(INPUT) ? input : kind.equals(ANSWER) ? answer : stem() + kind;
    }
}
