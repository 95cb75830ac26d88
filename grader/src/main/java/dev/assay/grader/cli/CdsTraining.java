package dev.assay.grader.cli;

import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Grades a tiny suite, validates a package and compares two files of timings, so that the launcher can list the classes to archive for a fast start. */
public final class CdsTraining {
    private CdsTraining() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Locale.setDefault(Locale.ROOT);
        try (WorkDirectory work = WorkDirectory.create(System.getenv())) {
            Path suite = work.newDirectory();
            Path programs = work.newDirectory();
            Files.writeString(suite.resolve("assay.yaml"), "time-limit: 10s\n");
            for (String name : List.of("1.in", "1.ans", "2.in", "2.ans")) {
                Files.writeString(suite.resolve(name), name.equals("2.ans") ? "0\n" : "1\n");
            }
            Path script = Files.writeString(programs.resolve("echo.copied"), "exec cat\n");
            Path languages = Files.writeString(
                    programs.resolve("languages.yaml"),
                    "copied: {extensions: .copied, tools: sh, build: 'cp {main} built', run: '{tool} {dir}/built'}\n");
            Context real = Context.ofProcess(new Interruption());
            Map<String, String> environment = Map.of(
                    "PATH",
                    "/usr/bin:/bin",
                    "ASSAY_CACHE",
                    work.newDirectory().toString(),
                    "TMPDIR",
                    work.path().toString());
            Context context =
                    new Context(real.out(), real.err(), real.invocation().withEnvironment(environment));
            List<String> grade = List.of(
                    "grade",
                    suite.toString(),
                    "-s",
                    script.toString(),
                    "-s",
                    "/bin/cat",
                    "-c",
                    "cat",
                    "--languages",
                    languages.toString(),
                    "-j",
                    "2",
                    "-m",
                    "256",
                    "--json",
                    work.newPath("results").toString());
            Cli.run(grade, context);
            Cli.run(grade, context);
            Path problem = writePackage(work.newDirectory());
            Cli.run(List.of("validate", problem.toString()), context);
            Cli.run(List.of("validate", problem.toString()), context);
            Path timings = Files.writeString(programs.resolve("timings.json"), """
                    {"results": [{"command": "cat", "mean": 1.1, "stddev": 0.1, "times": [1.0, 1.1, 1.2, 1.0, 1.2]}]}
                    """);
            Path later = Files.copy(timings, programs.resolve("later.json"));
            Cli.run(List.of("compare", timings.toString(), later.toString()), context);
        }
        Main.main(new String[] {"grade", "--help"});
    }

    /** Its solutions are in Python, which needs no compiler and has a way of its own to start. */
    private static Path writePackage(Path root) throws IOException {
        Map<String, String> files = new TreeMap<>(Map.of(
                "problem.yaml", "name: Echo\nvalidator_flags: float_tolerance 1e-6\n",
                "input_validators/input.ctd", "INT(1, 10^2, n) NEWLINE\n",
                "submissions/accepted/right.py", "import math\nprint(input())\n",
                "submissions/wrong_answer/wrong.py", "print(1)\n"));
        for (int number = 1; number <= 4; number++) {
            files.put("data/secret/" + number + ".in", number + "\n");
            files.put("data/secret/" + number + ".ans", number + "\n");
        }
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path place = root.resolve(file.getKey());
            Files.createDirectories(FileTrees.parent(place));
            Files.writeString(place, file.getValue());
        }
        return root;
    }
}
