package dev.assay.grader.grade.shard;

import dev.assay.grader.judge.RunKey;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.json.RecordWriter;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.suite.BuildExtras;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.files.Digest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A digest of all the work of a run. Shards merge only if theirs are equal. It holds no path and no toolchain, since
 * shards may run on different machines.
 */
final class RunDigest {
    private final Digest digest = new Digest();

    void addSuite(Suite suite, List<Source> solutions, ProgramMaker builder) throws IOException {
        Settings settings = suite.settings();
        Scoring scoring = suite.config().scoring();
        digest.add(suite.name())
                .add(RunKey.ofSuite(suite, program -> sourcesOf(program, builder)))
                .add(settings.timeLimit() + " " + settings.memoryLimitBytes() + " " + settings.outputLimitBytes() + " "
                        + new TreeMap<>(settings.timeFactors()) + " " + settings.isOn(Setting.FAIL_FAST))
                .add(json(scoring))
                .add(json(suite.config().timeRule()));
        JuryProgram grader = suite.config().checkerConfig().grader();
        if (grader != null) {
            digest.add(sourcesOf(grader, builder));
        }
        addBuildExtras(suite.config().buildExtras(), builder);
        for (TestCase test : suite.cases()) {
            addCase(test);
        }
        for (Source solution : solutions) {
            digest.add(solution.name()).addAll(solution.args()).add(builder.fingerprint(solution));
        }
    }

    /** As the results file has it, since a record's own text holds the name of its class. */
    private static String json(@Nullable Record value) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        if (value != null) {
            RecordWriter.write(value, out);
        }
        return out.toString(StandardCharsets.UTF_8);
    }

    private void addBuildExtras(BuildExtras extras, ProgramMaker builder) {
        digest.add(new TreeMap<>(extras.constants()).toString())
                .addAll(extras.languages())
                .add(extras.include() == null ? "" : contentOf(extras.include(), builder));
        for (Path resource : extras.resources()) {
            digest.add(contentOf(resource, builder));
        }
    }

    /** A file that cannot be read is no error here: the run of its case reports it. */
    private void addCase(TestCase test) throws IOException {
        digest.add(test.name());
        for (Path file : List.of(test.input(), test.answer())) {
            if (Files.isReadable(file)) {
                digest.addContent(file);
            }
        }
        try {
            digest.add(RunKey.ofCase(test));
        } catch (IOException e) {
            digest.add("unreadable");
        }
    }

    private static String sourcesOf(JuryProgram program, ProgramMaker builder) {
        Digest sources = new Digest().add(contentOf(program.path(), builder));
        for (Path resource : program.resources()) {
            sources.add(contentOf(resource, builder));
        }
        return sources.hex();
    }

    private static String contentOf(Path path, ProgramMaker builder) {
        return builder.fingerprint(Source.solution("", path, List.of()));
    }

    /** Ends the digest. */
    String hex(String command) {
        return digest.add(command).hex();
    }
}
