package dev.assay.grader.timing.git;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.run.Session;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Makes copies of commits and of the working tree, at paths of equal length, because a path's length can change a timing. */
public final class Checkouts {
    private final Repository repository;
    private final SharedPaths shared;
    private final Session session;
    private final Interruption interruption;
    private final Path parent;
    private int count;

    /**
     * @param shared absolute paths in the user's checkout that every copy gets
     * @throws InputException if one of those cannot be shared
     */
    public Checkouts(Repository repository, List<Path> shared, Session session, Interruption interruption)
            throws IOException {
        this.repository = repository;
        this.shared = new SharedPaths(repository.root(), shared);
        this.session = session;
        this.interruption = interruption;
        this.parent = session.work().newDirectory();
    }

    /** {@code commit} is an id from {@link Repository#resolve}. */
    public Checkout ofCommit(String commit) throws IOException {
        Path root = nextRoot();
        repository.copyCommit(commit, root);
        return complete(root);
    }

    public Checkout ofWorkingTree() throws IOException {
        Path root = nextRoot();
        repository.copyWorkingTree(root, session.work().path(), interruption);
        return complete(root);
    }

    /** Each copy keeps the name of the checkout's folder, because suites and some builds are named after it. */
    private Path nextRoot() {
        return parent.resolve(String.format(Locale.ROOT, "%05d", count++))
                .resolve(requireNonNullElse(repository.root().getFileName(), Path.of("root")));
    }

    private Checkout complete(Path root) throws IOException {
        leadLinksInto(root);
        shared.addTo(root, interruption);
        return new Checkout(repository.root(), root, session);
    }

    /** An absolute link into the user's checkout becomes a link to the copy's own file, if it has that file. */
    private void leadLinksInto(Path root) throws IOException {
        if (interruption.isRequested()) {
            return;
        }
        List<Path> links;
        try (Stream<Path> found = Files.find(root, Integer.MAX_VALUE, (path, kind) -> kind.isSymbolicLink())) {
            links = found.toList();
        }
        for (Path link : links) {
            Path target = FileTrees.real(link);
            if (Files.readSymbolicLink(link).isAbsolute() && target.startsWith(repository.root())) {
                Path own = root.resolve(repository.root().relativize(target));
                if (Files.exists(own) && !own.equals(link)) {
                    Files.delete(link);
                    Files.createSymbolicLink(link, own);
                }
            }
        }
    }

    /** The user's variables, without those that would lead a build or a benchmark back to the user's checkout. */
    public static Map<String, String> environment(Map<String, String> user) {
        Map<String, String> environment = Git.withoutRepository(user);
        environment.remove("PWD");
        return environment;
    }
}
