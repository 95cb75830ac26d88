package dev.assay.grader.grade.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SlurmTest {
    @Test
    void aJobOnAnotherClusterIsWatchedAndCancelledThere(@TempDir Path bin) throws Exception {
        String onlyThere = "[ \"$1\" = --clusters=other ] && printf 'CLUSTER: other\\n3\\n'";
        for (var tool : Map.of("sbatch", "echo '4711;other'", "squeue", onlyThere, "scancel", onlyThere)
                .entrySet()) {
            Path script = Files.writeString(bin.resolve(tool.getKey()), "#!/bin/sh\n" + tool.getValue());
            assertThat(script.toFile().setExecutable(true)).isTrue();
        }
        Slurm slurm = new Slurm(Map.of("PATH", bin.toString()), bin);
        Slurm.Job job = slurm.submit(bin.resolve("task.sh"), List.of(3), bin, List.of());
        assertThat(job).hasToString("4711 on cluster other");
        assertThat(slurm.liveTasks(job)).contains(Set.of(3));
        assertThat(slurm.cancel(job)).isTrue();
    }
}
