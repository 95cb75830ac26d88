package dev.assay.grader.program.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamedFilesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "sh sub/my\\ s.sh",
                "sh \"$PWD\"/sub/'my s'.sh",
                "sh \"$(pwd)/sub/my s.sh\"",
                "sh \"${FOLDER}/my s.sh\" | cat",
                "f=sub; sh $f/my\\ s.sh",
                "sh ~/sub/my\\ s.sh",
                "cd sub && sh 'my s.sh'",
                "sh sub/*.sh"
            })
    void aCommandsIdentityFollowsTheScriptThatTheShellWouldRun(String line, @TempDir Path home) throws Exception {
        Path script =
                Files.writeString(Files.createDirectory(home.resolve("sub")).resolve("my s.sh"), "echo 1");
        Map<String, String> environment = Map.of("HOME", home.toString(), "FOLDER", "sub");
        String before = ShellPrograms.program(line, home, environment).identity();
        assertThat(ShellPrograms.program(line, home, environment).identity()).isEqualTo(before);
        Files.writeString(script, "echo 2");
        assertThat(ShellPrograms.program(line, home, environment).identity()).isNotEqualTo(before);
    }
}
