package dev.assay.grader.timing.git;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads a repository's history. Commits are named by ids from {@link Repository#resolve}. A list holds the commits after
 * {@code from}, up to and including {@code to}, with parents before their children.
 */
public final class Commits {
    private final Git git;

    Commits(Git git) {
        this.git = git;
    }

    public Commit get(String id) throws IOException {
        return list("--max-count=1", id).get(0);
    }

    /** All of {@code from..to}, with the commits of merged branches. */
    public List<Commit> range(String from, String to) throws IOException {
        return list(from + ".." + to);
    }

    /** Those of {@code from..to} that were made on, or merged into, the branch of {@code to}. A merge stands for its branch. */
    public List<Commit> firstParents(String from, String to) throws IOException {
        return list("--first-parent", from + ".." + to);
    }

    /**
     * A line in which each commit is a child of the one before, and the first is a child of {@code from}. It takes the
     * first parent wherever that leads to {@code from}. Empty if {@code to} does not descend from {@code from}.
     */
    public List<Commit> line(String from, String to) throws IOException {
        Map<String, Commit> descendants = new HashMap<>();
        list("--ancestry-path", from + ".." + to).forEach(commit -> descendants.put(commit.id(), commit));
        List<Commit> line = new ArrayList<>();
        for (String id = to; descendants.containsKey(id); ) {
            Commit commit = requireNonNull(descendants.get(id));
            line.add(commit);
            id = commit.parents().stream()
                    .filter(parent -> parent.equals(from) || descendants.containsKey(parent))
                    .findFirst()
                    .orElse(from);
        }
        Collections.reverse(line);
        return line;
    }

    /** The parents that a commit records, also those that a shallow clone lacks. */
    public List<String> parents(String id) throws IOException {
        return git.run("cat-file", "commit", id)
                .text()
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .filter(line -> line.startsWith("parent "))
                .map(line -> line.substring("parent ".length()))
                .toList();
    }

    /** A line {@code KEY: value} at the end of a commit's message. */
    public record Trailer(String commit, String value) {}

    /** Those with this key, in any case, in all of {@code from..to}. */
    public List<Trailer> trailers(String from, String to, String key) throws IOException {
        String format = "--format=%x00%H%x00%(trailers:key=" + key + ",valueonly,unfold,separator=%x00)";
        List<Trailer> trailers = new ArrayList<>();
        for (String line : git.run("rev-list", "--encoding=UTF-8", format, from + ".." + to, "--")
                .text()
                .split("\n", -1)) {
            List<String> fields = List.of(line.split("\0", -1));
            fields.stream()
                    .skip(2)
                    .filter(value -> !value.isBlank())
                    .forEach(value -> trailers.add(new Trailer(fields.get(1), value.strip())));
        }
        return trailers;
    }

    /** Whether this clone has the commit. */
    public boolean exists(String id) throws IOException {
        return git.commit(id).isPresent();
    }

    /** Whether a commit has a file or folder. {@code path} starts at the top of the checkout, and may lead into a submodule. */
    public boolean holds(String id, Path path) throws IOException {
        for (Path part = path; part != null; part = part.getParent()) {
            String entry = git.run(
                            "--literal-pathspecs",
                            "ls-tree",
                            "--full-tree",
                            id,
                            "--",
                            part.toString().isEmpty() ? "." : part.toString())
                    .text();
            if (!entry.isEmpty()) {
                return part.equals(path) || entry.startsWith("160000 ");
            }
        }
        return false;
    }

    /** How many commits lead to this one through first parents, itself included. A shallow clone has fewer. */
    public int depth(String id) throws IOException {
        return Integer.parseInt(
                git.run("rev-list", "--first-parent", "--count", id, "--").text());
    }

    /** A commit counts as its own ancestor. */
    public boolean isAncestor(String ancestor, String descendant) throws IOException {
        return git.tryRun("merge-base", "--is-ancestor", ancestor, descendant).succeeded();
    }

    /** Unlike {@code git log}, {@code rev-list} ignores the user's settings for notes and signatures. */
    private List<Commit> list(String... selection) throws IOException {
        List<String> words = new ArrayList<>(List.of(
                "rev-list", "--topo-order", "--reverse", "--encoding=UTF-8", "--format=%x00%H%x00%P%x00%cI%x00%s"));
        words.addAll(List.of(selection));
        words.add("--");
        List<Commit> commits = new ArrayList<>();
        for (String line : git.run(words.toArray(String[]::new)).text().split("\n")) {
            String[] fields = line.split("\0", 5);
            if (fields.length == 5) {
                List<String> parents = fields[2].isEmpty() ? List.of() : List.of(fields[2].split(" "));
                commits.add(new Commit(fields[1], parents, fields[3], fields[4]));
            }
        }
        return commits;
    }
}
