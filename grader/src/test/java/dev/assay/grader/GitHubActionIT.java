package dev.assay.grader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the scripts of {@code action.yml} as GitHub's runner would, with a stand-in for {@code gh}. */
class GitHubActionIT {
    /** Keeps a pull request's comments in comments.json. It knows only the calls that the action makes. */
    private static final String GH = """
            #!/bin/bash
            store=$RUNNER_TEMP/comments.json
            save() { jq --rawfile body "${6#body=@}" --arg path "$4" "$FILTER" "$store" >"$store.new" && mv "$store.new" "$store"; }
            case "$*" in
            "api user "*) exit 1 ;;
            "api --paginate repos/owner/project/issues/7/comments --jq "*) jq -r "$5" "$store" ;;
            "api --method "*) [ "$GH_TOKEN" = writer ] || exit 1 ;;&
            "api --method POST repos/owner/project/issues/7/comments --field "*)
                FILTER='. + [{id: (length + 1), user: {type: "Bot"}, body: $body}]' save "$@" ;;
            "api --method PATCH repos/owner/project/issues/comments/"*)
                FILTER='map(if .id == ($path | split("/") | last | tonumber) then .body = $body else . end)' save "$@" ;;
            *) exit 1 ;;
            esac
            """;

    @TempDir
    Path home;

    private final Map<String, String> environment = new HashMap<>();
    private String log = "";

    @BeforeEach
    void setUpARunner() throws IOException {
        Files.createDirectories(home.resolve("work"));
        script("bin/assay", "#!/bin/sh\nexec \"$JAVA\" -XX:TieredStopAtLevel=1 -jar \"$JAR\" \"$@\"\n");
        script("bin/gh", GH);
        environment.putAll(Map.of(
                "JAVA", System.getProperty("java.home") + "/bin/java",
                "JAR", Path.of("target/assay.jar").toAbsolutePath().toString(),
                "PATH", home.resolve("bin") + ":" + System.getenv("PATH"),
                "RUNNER_TEMP", home.toString(),
                "GITHUB_OUTPUT", home.resolve("outputs").toString(),
                "ASSAY_HOME", home.toString(),
                "ASSAY_CACHE", home.resolve("cache").toString(),
                "ASSAY_BASE", ""));
    }

    private void script(String name, String text) throws IOException {
        Files.createDirectories(home.resolve(name).getParent());
        assertThat(Files.writeString(home.resolve(name), text).toFile().setExecutable(true))
                .isTrue();
    }

    private void execute(String... command) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.resolve("work").toFile())
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("log").toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT"));
        builder.environment().putAll(environment);
        int code = builder.start().waitFor();
        log = Files.readString(home.resolve("log"));
        assertThat(code).as(log).isZero();
    }

    /** Returns the step's outputs. */
    private Map<String, String> step(String name, Map<String, String> variables) throws Exception {
        environment.putAll(variables);
        Files.writeString(home.resolve("outputs"), "");
        execute("bash", Path.of("../.ci/action", name).toAbsolutePath().toString());
        Map<String, String> outputs = new HashMap<>();
        for (String line : Files.readAllLines(home.resolve("outputs"))) {
            outputs.put(line.substring(0, line.indexOf('=')), line.substring(line.indexOf('=') + 1));
        }
        return outputs;
    }

    @Test
    void runsACommandWhoseArgumentsStayData() throws Exception {
        Path suite = Files.createDirectories(home.resolve("work/$(touch run) *"));
        Files.writeString(suite.resolve("1.in"), "1\n");
        Files.writeString(suite.resolve("1.ans"), "2\n");
        Map<String, String> outputs =
                step("run", Map.of("ASSAY_ARGS", "grade '$(touch run) *'\n  -c cat --html=my.html"));
        assertThat(outputs).containsEntry("exit-code", "1").containsEntry("holds-secrets", "true");
        assertThat(Path.of(outputs.get("page"))).hasFileName("my.html").isNotEmptyFile();
        assertThat(Path.of(outputs.get("summary"))).content().contains("WA");
        assertThat(home.resolve("work/run")).doesNotExist();

        assertThat(step("run", Map.of("ASSAY_ARGS", "grade absent --html my.html")))
                .as("the page of the earlier run is not uploaded")
                .isEqualTo(Map.of("exit-code", "2", "holds-secrets", "true"));
        assertThat(step("run", Map.of("ASSAY_ARGS", "grade 'open"))).isEqualTo(Map.of("exit-code", "2"));
        assertThat(log).contains("::error::", "not closed");
    }

    @Test
    void fetchesTheBaseOfAGate() throws Exception {
        script("bin/assay", "#!/bin/sh\necho \"assay $*\"\n");
        environment.put("GIT_ALLOW_PROTOCOL", "file");
        execute("sh", "-ec", """
                git init -q -b main ../origin
                commit() { git -C ../origin -c user.name=test -c user.email=test@example.org commit -q --allow-empty -m "$1"; }
                git init -q ../lib
                for n in 1 2; do git -C ../lib -c user.name=test -c user.email=test@example.org commit -q --allow-empty -m $n; done
                git -C ../origin submodule -q add "file://$PWD/../lib" lib
                commit base && git -C ../origin checkout -q -b change && commit change
                git clone -q --depth 1 "file://$PWD/../origin" .
                git submodule -q update --init --depth 1
                """);
        step("run", Map.of("ASSAY_ARGS", "gate -c true", "ASSAY_BASE", "origin/main"));
        assertThat(log).contains("assay gate --base=origin/main -c true");
        execute("git", "merge-base", "origin/main", "HEAD");
        execute("git", "-C", "lib", "cat-file", "-e", "HEAD~1");

        assertThat(step("run", Map.of("ASSAY_BASE", "0".repeat(40)))).containsEntry("exit-code", "2");
        step("run", Map.of("ASSAY_ARGS", "gate --base v1"));
        assertThat(log).isEqualTo("assay gate --base v1\n");
        step("run", Map.of("ASSAY_ALLOW_EMPTY", "true"));
        assertThat(log).isEqualTo("assay gate --allow-empty --base v1\n");
    }

    @Test
    void keepsOneCommentUpToDate() throws Exception {
        Fixtures.assumeInstalled("jq");
        Files.writeString(home.resolve("comments.json"), "[]");
        environment.putAll(Map.of(
                "GH_TOKEN", "writer",
                "GITHUB_SERVER_URL", "https://example.org",
                "GITHUB_REPOSITORY", "owner/project",
                "GITHUB_RUN_ID", "5",
                "ASSAY_PULL_REQUEST", "7",
                "ASSAY_NAME", "gate",
                "ASSAY_EXIT_CODE", "2"));
        step(
                "comment",
                Map.of(
                        "ASSAY_SUMMARY",
                        Files.writeString(home.resolve("summary"), "copied\n").toString()));
        Path comments = home.resolve("comments.json");
        Files.writeString(comments, Files.readString(comments).replace("Bot", "User"));
        for (String text : List.of("first\n", "second $(false)\n")) {
            step(
                    "comment",
                    Map.of(
                            "ASSAY_SUMMARY",
                            Files.writeString(home.resolve("summary"), text).toString()));
        }
        step("comment", Map.of("ASSAY_NAME", "other", "ASSAY_SUMMARY", ""));
        step("comment", Map.of("GITHUB_WORKFLOW", "another", "ASSAY_NAME", "gate", "ASSAY_EXIT_CODE", "3"));
        step("comment", Map.of("GH_TOKEN", "reader", "ASSAY_NAME", "gate"));
        assertThat(log).startsWith("::warning::");

        execute("jq", "-r", ".[].body | split(\"\\n\")[1]", "../comments.json");
        assertThat(log.lines())
                .containsExactly(
                        "copied",
                        "second $(false)",
                        "Assay ended with exit code 2, and wrote no summary.",
                        "Assay ended with exit code 3, and wrote no summary.");
    }

    @Test
    void noInputIsPastedIntoAScript() throws IOException {
        assertThat(Files.readAllLines(Path.of("../action.yml")))
                .filteredOn(line -> line.strip().startsWith("run:"))
                .isNotEmpty()
                .allMatch(line -> !line.contains("${{") && !line.matches(".*run: *[|>].*"));
    }
}
