package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.files.FileTrees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked as a user might: read-only, under a path with spaces, behind a link, with no home. */
@Tag("slow")
class ArchiveIT {
    @Test
    void itGradesWithTheSupervisorAndCompletesFlags(@TempDir Path home) throws Exception {
        List<Path> archives = FileTrees.list(Path.of("target").toAbsolutePath()).stream()
                .filter(file -> file.toString().endsWith(".tar.gz"))
                .toList();
        Fixtures.assume(!archives.isEmpty() && Fixtures.hasSupervisor(), "the archive, which -Dquick does not build");
        Assay assay = new Assay(home)
                .with("HOME", "/nonexistent")
                .with("ASSAY_CACHE", "")
                .with("XDG_CACHE_HOME", "")
                .with("LC_ALL", "C")
                .with("JAVA_HOME", System.getProperty("java.home"));
        assay.suite("套件", "nothing", "ok");
        Files.copy(Fixtures.MISBEHAVE, home.resolve("ok.c"));
        Files.copy(Fixtures.built("without"), home.resolve("without"));
        String script = """
                mkdir 'my tools' links
                tar -xzf "$0" -C 'my tools' --strip-components=1
                ln -s '../my tools/bin/assay' links/assay
                chmod 777 . && chmod -R a-w 'my tools'
                . 'my tools/share/bash-completion/completions/assay'
                COMP_WORDS=(assay grade --time-l) COMP_CWORD=2 COMP_LINE='assay grade --time-l'
                _complete_assay
                echo "completed ${COMPREPLY[*]}"
                ./without root links/assay grade "$(dirname ./*/1.in)" -s ok.c --json results.json
                """;
        Assay.Run run = assay.finish(assay.process()
                .command("bash", "-c", script, archives.get(archives.size() - 1).toString())
                .start());
        assertThat(run.only().verdict()).isEqualTo(Verdict.AC);
        assertThat(run.results().environment().runner()).isEqualTo("supervisor");
        assertThat(run.out()).contains("completed --time-limit", "套件");
        assertThat(run.err().lines())
                .allMatch(line -> line.contains("sandbox-layer-missing") || line.startsWith("  fix: "));
    }
}
