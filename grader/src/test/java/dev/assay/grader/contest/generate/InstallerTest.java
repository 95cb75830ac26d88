package dev.assay.grader.contest.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.contest.generate.GenerateRun.Mode;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Finding.Severity;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.PlannedCase;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How staged cases reach a suite that holds the input {@code data/1.in}, and no answer. */
class InstallerTest {
    private static final PlannedCase OLD = PlannedCase.of("data/1.in", "data/1.ans", null);
    private static final PlannedCase NEW = PlannedCase.of("data/big/2.in", "data/big/2.ans", null);

    private final List<Finding> findings = new ArrayList<>();
    private Path root;
    private Suite suite;
    private Staging staging;

    @BeforeEach
    void setUp(@TempDir Path home, @TempDir Path empty) throws IOException {
        root = home.toRealPath();
        Files.writeString(Files.createDirectory(root.resolve("data")).resolve("1.in"), "1\n");
        suite = SuiteBuilder.builder()
                .name("s")
                .origin(root)
                .root(root)
                .config(ProblemConfig.PLAIN)
                .build();
        staging = new Staging(root, empty);
    }

    private Draft stage(PlannedCase planned, String input, String answer) throws IOException {
        Files.writeString(staging.vacate(planned.input()), input);
        Files.writeString(staging.vacate(planned.answer()), answer);
        return draft(planned);
    }

    private Draft draft(PlannedCase planned) {
        Draft draft = new Draft(planned, suite);
        draft.kinds.addAll(List.of(PlannedCase.INPUT, PlannedCase.ANSWER));
        return draft;
    }

    /** Returns the findings about files that differ or are absent. */
    private List<Finding> install(Mode mode, Draft... drafts) throws IOException {
        Installer installer = new Installer(suite, staging, mode, findings);
        for (Draft draft : drafts) {
            installer.install(draft);
        }
        installer.finish("");
        return findings.stream()
                .filter(finding -> finding.is(FindingCode.DATA_DIFFERS))
                .toList();
    }

    @Test
    void stagingShowsTheSuitesFilesAndChangesNone() throws IOException {
        stage(NEW, "2\n", "4\n");
        assertThat(staging.staged(OLD.input())).hasContent("1");

        stage(OLD, "9\n", "18\n");
        assertThat(root.resolve("data").toFile().list()).containsExactly("1.in");
        assertThat(root.resolve(OLD.input())).hasContent("1");
    }

    @Test
    void absentFilesAreAddedAndOtherLineEndsAreNoDifference() throws IOException {
        assertThat(install(Mode.ADD, stage(OLD, "1\r\n", "2\n"), stage(NEW, "2\n", "4\n")))
                .isEmpty();
        assertThat(Files.readString(root.resolve(OLD.input()))).isEqualTo("1\n");
        assertThat(root.resolve(OLD.answer())).hasContent("2");
        assertThat(root.resolve(NEW.answer())).hasContent("4");
        assertThat(root.resolve("data/big").toFile().list()).containsExactlyInAnyOrder("2.in", "2.ans");
    }

    @Test
    void anOldInputGetsNeitherTheAnswerToANewOneNorLinksToIt() throws IOException {
        Draft changed = stage(OLD, "9\n", "18\n");
        PlannedCase link = OLD.linkAt("data/again");
        staging.link(link.input(), OLD.input());
        staging.link(link.answer(), OLD.answer());

        assertThat(install(Mode.ADD, changed, draft(link)))
                .extracting(Finding::severity, Finding::path)
                .containsExactly(tuple(Severity.WARNING, OLD.input()));
        assertThat(root.resolve("data").toFile().list()).containsExactly("1.in");
        assertThat(root.resolve(OLD.input())).hasContent("1");
    }

    @Test
    void forceReplacesTheWholeCase() throws IOException {
        assertThat(install(Mode.FORCE, stage(OLD, "9\n", "18\n"))).isEmpty();
        assertThat(root.resolve(OLD.input())).hasContent("9");
        assertThat(root.resolve(OLD.answer())).hasContent("18");
    }

    @Test
    void aCheckWritesNothingAndFailsOnChangedAndOnAbsentFiles() throws IOException {
        assertThat(install(Mode.CHECK, stage(OLD, "9\n", "18\n"), stage(NEW, "2\n", "4\n")))
                .extracting(Finding::severity, Finding::path)
                .containsExactly(tuple(Severity.ERROR, OLD.input()), tuple(Severity.ERROR, NEW.answer()));
        assertThat(root.resolve("data").toFile().list()).containsExactly("1.in");
    }

    @Test
    void theOldInputIsGoneBeforeAnyOtherFileOfItsCaseChanges() throws IOException {
        Draft draft = stage(OLD, "9\n", "18\n");
        // The answer's rename fails, which stops the work where a kill could.
        Files.createDirectories(root.resolve(OLD.answer()).resolve("in the way"));
        assertThatThrownBy(() -> install(Mode.FORCE, draft)).isInstanceOf(IOException.class);
        assertThat(root.resolve(OLD.input())).doesNotExist();
    }

    @Test
    void onlyTheCopiesOfARunThatHasEndedAreRemoved() throws IOException {
        Path left = Files.createFile(root.resolve("data/.assay-999999999-ab.tmp"));
        Path inUse = Files.createFile(
                root.resolve("data/.assay-" + ProcessHandle.current().pid() + "-ab.tmp"));
        install(Mode.ADD, stage(OLD, "1\n", "2\n"));
        assertThat(left).doesNotExist();
        assertThat(inUse).exists();
    }
}
