package dev.assay.grader.suite;

import java.nio.file.Path;

/**
 * One input and its answer.
 *
 * @param name unique in its suite, relative, with {@code /} between folders
 * @param input absolute
 * @param answer absolute
 */
public record TestCase(String name, Path input, Path answer) {}
