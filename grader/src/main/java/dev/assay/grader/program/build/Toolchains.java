package dev.assay.grader.program.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds each language's toolchain once. Thread-safe. */
public final class Toolchains {
    private static final Limits PROBE = Limits.of(Duration.ofSeconds(30), 0, Units.MIB);
    private static final int MAX_LINKS = 40;

    /** The folders that a toolchain may read if it is installed directly in a shared prefix, such as the home directory. */
    private static final List<String> PREFIX_PARTS = List.of("bin", "include", "lib", "lib64", "libexec", "pyvenv.cfg");

    private final Map<String, String> environment;
    private final Path directory;
    private final BuildCache cache;
    private final Map<String, Optional<Toolchain>> found = new TreeMap<>();

    /** Those that this run found, and those of the runs that it follows. */
    private final List<Toolchain> known = new ArrayList<>();

    /** {@code directory} is absolute. Relative entries of PATH start there, and tools are probed there. */
    public Toolchains(Map<String, String> environment, Path directory, BuildCache cache) {
        this.directory = directory;
        this.environment = environment;
        this.cache = cache;
    }

    /** Takes over what an earlier run found, since asking a version manager can take longer than a small run. */
    public synchronized void reuse(Toolchains earlier) {
        known.addAll(earlier.known);
    }

    /** Empty if it is not installed, or does not work. */
    public synchronized Optional<Toolchain> find(Language language, Worker worker) throws IOException {
        Optional<Toolchain> toolchain = found.get(language.id());
        if (toolchain == null) {
            toolchain = Optional.empty();
            for (Toolchain earlier : known) {
                if (earlier.language().equals(language) && Files.isExecutable(earlier.tool())) {
                    toolchain = Optional.of(earlier);
                }
            }
            boolean isNew = toolchain.isEmpty();
            // Java programs get the JDK that runs Assay.
            String path = Toolchain.JAVA_HOME + "/bin:" + environment.getOrDefault("PATH", Toolchain.SYSTEM_PATH);
            for (String name : language.tools()) {
                for (Path candidate : ShellPrograms.search(name, path, directory)) {
                    toolchain = toolchain.isPresent() ? toolchain : probe(language, candidate, worker);
                }
            }
            if (isNew && toolchain.isPresent()) {
                known.add(toolchain.get());
            }
            found.put(language.id(), toolchain);
        }
        return toolchain;
    }

    /** The version of each toolchain that was found, by its language's id. */
    public synchronized Map<String, String> versions() {
        Map<String, String> versions = new TreeMap<>();
        for (Optional<Toolchain> toolchain : found.values()) {
            if (toolchain.isPresent()) {
                versions.put(toolchain.get().language().id(), toolchain.get().version());
            }
        }
        return versions;
    }

    private Optional<Toolchain> probe(Language language, Path candidate, Worker worker) throws IOException {
        Path tool = candidate;
        List<Path> homes = new ArrayList<>();
        if (!language.locate().isEmpty()) {
            Outcome located = ask(tool, language.locate(), worker);
            if (!located.exitedWith(0)) {
                return Optional.empty();
            }
            for (String line : linesOf(located)) {
                Path place = Path.of(line);
                Path inside = Files.isDirectory(place)
                        ? place.resolve("bin").resolve(FileNames.path(FileNames.name(candidate)))
                        : place;
                tool = homes.isEmpty() && Files.isExecutable(inside) ? inside : tool;
                addHome(place, homes);
            }
        }
        addHome(tool, homes);
        addHome(Toolchain.JAVA_HOME, homes);
        String version = version(tool, language, worker);
        return version == null ? Optional.empty() : Optional.of(new Toolchain(language, tool, version, homes));
    }

    /** Running the tool can take as long as a small grading run, so the result is cached until the tool's file changes. */
    private @Nullable String version(Path tool, Language language, Worker worker) throws IOException {
        Path real = tool.toRealPath();
        String stamp = tool + " " + real + " " + Files.size(real) + " "
                + Files.getLastModifiedTime(real).toMillis() + " " + language.version();
        String known = cache.recall(stamp);
        if (known != null) {
            return known;
        }
        Outcome outcome = ask(tool, language.version(), worker);
        if (outcome.stop() != StopReason.ENDED || outcome.exitCode() == ShellPrograms.NOT_FOUND) {
            return null;
        }
        // Not every tool has a version flag. Its file's size and date then stand in for one.
        String version = stamp;
        List<String> lines = outcome.exitedWith(0) ? new ArrayList<>(linesOf(outcome)) : new ArrayList<>();
        lines.addAll(outcome.exitedWith(0) ? outcome.stderr().text().lines().toList() : List.of());
        for (String line : lines) {
            if (line.chars().anyMatch(Character::isDigit) && !line.startsWith("Picked up ")) {
                version = line.strip();
                break;
            }
        }
        cache.remember(stamp, version);
        return version;
    }

    /** Version managers choose by the user's directory and environment, so a probe has both. */
    private Outcome ask(Path tool, List<String> arguments, Worker worker) throws IOException {
        Launch launch = Launch.of(List.of(tool.toString()), ShellPrograms.entries(environment), PROBE);
        Outcome outcome = worker.run(launch.withArguments(arguments).in(directory));
        if (outcome.stop() == StopReason.FAULT || outcome.stop() == StopReason.CANCELLED) {
            throw new IOException("cannot ask " + tool + " what it is: " + outcome.fault());
        }
        return outcome;
    }

    private static List<String> linesOf(Outcome outcome) throws IOException {
        return new String(outcome.output().head(1 << 16), UTF_8).strip().lines().toList();
    }

    /** Adds the installation that a file or directory belongs to, and every link on the way there. */
    private void addHome(Path path, List<Path> homes) throws IOException {
        if (!path.isAbsolute() || !Files.exists(path)) {
            return;
        }
        addLinks(path, homes, MAX_LINKS);
        Path home = path.toRealPath();
        if (!Files.isDirectory(home) && FileTrees.parent(home).endsWith("bin")) {
            home = FileTrees.parent(FileTrees.parent(home));
        }
        Path user = FileTrees.real(Path.of(environment.getOrDefault("HOME", "/")));
        if (user.startsWith(home) || home.equals(user.resolve(".local")) || home.getNameCount() < 2) {
            for (String part : PREFIX_PARTS) {
                homes.add(home.resolve(part));
            }
        } else {
            homes.add(home);
        }
    }

    private static void addLinks(Path path, List<Path> homes, int depth) throws IOException {
        Path reached = requireNonNull(path.getRoot());
        for (Path name : path) {
            Path next = reached.resolve(name);
            if (depth > 0 && Files.isSymbolicLink(next)) {
                homes.add(next);
                addLinks(reached.resolve(Files.readSymbolicLink(next)), homes, depth - 1);
            }
            reached = next.toRealPath();
        }
    }
}
