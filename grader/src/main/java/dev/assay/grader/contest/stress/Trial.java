package dev.assay.grader.contest.stress;

import dev.assay.grader.suite.TestCase;
import java.io.IOException;
import java.nio.file.Files;

/** An input with the reference's answer. It can be judged like any case until it is discarded. */
public record Trial(Input input, TestCase test) {
    /** Deletes its files. The session deletes whatever is left. */
    public void discard() throws IOException {
        Files.deleteIfExists(test.input());
        Files.deleteIfExists(test.answer());
    }
}
