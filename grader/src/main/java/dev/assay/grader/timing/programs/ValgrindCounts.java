package dev.assay.grader.timing.programs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.Valgrind;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What cachegrind or callgrind wrote about one run.
 *
 * <p>Cachegrind is the faster, but is right only for a single process: a forked child starts with its parent's count,
 * and exec loses the count. Callgrind can write its count and start from zero before each such call.
 *
 * @param instructions the sum over all files; 0 if there is none
 * @param commands the command line that each file names
 */
record ValgrindCounts(long instructions, List<String> commands) {
    private static final String PREFIX = ".assay-count.";
    private static final String COMMAND = "cmd:";
    private static final Pattern SUMMARY = Pattern.compile("summary: *(\\d{1,17}) *");

    /** The C library's functions that copy or replace a process. */
    private static final List<String> PROCESS_CALLS = List.of("fork", "vfork", "posix_spawn*", "execve");

    static List<String> cachegrindOptions(Path directory) {
        return List.of("--cache-sim=no", "--branch-sim=no", "--cachegrind-out-file=" + fileIn(directory));
    }

    static List<String> callgrindOptions(Path directory) {
        List<String> options = new ArrayList<>(List.of("--dump-line=no", "--callgrind-out-file=" + fileIn(directory)));
        PROCESS_CALLS.forEach(call -> options.add("--dump-before=" + call));
        return options;
    }

    private static String fileIn(Path directory) {
        return Valgrind.fileIn(directory, PREFIX + "%p");
    }

    /** An untrusted program may have left links in the directory, so none is followed. */
    static ValgrindCounts read(Path directory) throws IOException {
        long instructions = 0;
        List<String> commands = new ArrayList<>();
        for (Path file : FileTrees.list(directory)) {
            if (!FileNames.name(file).startsWith(PREFIX) || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                continue;
            }
            try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), ISO_8859_1))) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    Matcher summary = SUMMARY.matcher(line);
                    if (line.startsWith(COMMAND)) {
                        commands.add(new String(line.substring(COMMAND.length()).getBytes(ISO_8859_1), UTF_8).strip());
                    } else if (summary.matches()) {
                        instructions += Long.parseLong(summary.group(1));
                        break;
                    }
                }
            }
        }
        return new ValgrindCounts(instructions, commands);
    }

    /** Whether the run started another process, or replaced {@code executable} by another program. */
    boolean wentBeyond(String executable) {
        return commands.size() > 1 || commands.stream().anyMatch(line -> !(line + " ").startsWith(executable + " "));
    }
}
