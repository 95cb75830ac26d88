package dev.assay.grader.process;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.support.files.FileTrees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The files that an untrusted program may read: the system's, and some of its own, without those that must stay hidden. */
public final class SandboxPaths {
    public static final List<Path> WRITABLE_DEVICES = List.of(Path.of("/dev/null"));

    private static final List<String> SYSTEM = List.of(
            "/usr",
            "/bin",
            "/sbin",
            "/lib",
            "/lib32",
            "/lib64",
            "/nix/store",
            "/var/lib/ghc",
            // Node.js stops if it may not read these. Private keys lie beside them.
            "/etc/ssl/openssl.cnf",
            "/etc/pki/tls/openssl.cnf",
            "/proc",
            "/sys/devices/system/cpu",
            "/dev/zero",
            "/dev/random",
            "/dev/urandom",
            "/dev/fd",
            "/dev/stdin",
            "/dev/stdout",
            "/dev/stderr");

    /** The rest of /etc holds keys and passwords, which a program started by root could read. */
    private static final List<String> CONFIGURATION = List.of(
            "ld.so.cache",
            "ld-musl",
            "alternatives",
            "passwd",
            "localtime",
            "java",
            "mono",
            "php",
            "fpc",
            "crypto-policies");

    /** These hold projects and no toolchains. If one contains a hidden path, all of it is hidden. */
    private static final List<Path> SOURCE_TREES = List.of(Path.of("/usr/src"), Path.of("/usr/local/src"));

    private final Set<Path> hidden;
    private final List<Path> readable;

    private final List<Path> writable;
    private final boolean isJury;

    private SandboxPaths(Set<Path> hidden, List<Path> readable, List<Path> writable, boolean isJury) {
        this.writable = writable;
        this.isJury = isJury;
        this.hidden = hidden;
        this.readable = readable;
    }

    /** The system's files, with the given real paths excluded from them and from all that is added later. */
    public static SandboxPaths ofSystem(Collection<Path> hiddenPaths) {
        Set<Path> hidden = new HashSet<>(hiddenPaths);
        for (Path tree : SOURCE_TREES) {
            for (Path secret : hiddenPaths) {
                if (secret.startsWith(tree)) {
                    hidden.add(tree);
                }
            }
        }
        List<Path> system = new ArrayList<>();
        for (String path : SYSTEM) {
            system.add(Path.of(path));
        }
        for (String name : requireNonNullElse(new File("/etc").list(), new String[0])) {
            for (String prefix : CONFIGURATION) {
                if (name.startsWith(prefix) && !name.endsWith("-")) {
                    system.add(Path.of("/etc", name));
                }
            }
        }
        return new SandboxPaths(hidden, List.of(), List.of(), false).plus(system);
    }

    /** Adds real paths. One that lies inside a hidden directory is shown, as a toolchain beside a suite must be. */
    public SandboxPaths plus(Collection<Path> trees) {
        List<Path> all = new ArrayList<>(readable);
        for (Path tree : trees) {
            addWithoutHidden(tree, all);
        }
        return new SandboxPaths(hidden, all, writable, isJury);
    }

    /** For a package's checker, interactor, validator or generator. It has a sandbox apart from the solution's. */
    public SandboxPaths forJury() {
        return new SandboxPaths(hidden, readable, writable, true);
    }

    public boolean isJury() {
        return isJury;
    }

    /** With one directory that may be written, besides the scratch directory. */
    public SandboxPaths writing(Path directory) {
        return new SandboxPaths(hidden, readable, List.of(directory), isJury);
    }

    public List<Path> writable() {
        return writable;
    }

    /** The sandbox can only allow, so a tree that holds a secret is replaced by its other entries. */
    private void addWithoutHidden(Path tree, List<Path> into) {
        boolean holdsSecret = false;
        for (Path secret : hidden) {
            holdsSecret |= secret.startsWith(tree);
        }
        if (!holdsSecret) {
            for (Path shown : into) {
                if (tree.startsWith(shown)) {
                    return;
                }
            }
            into.removeIf(shown -> shown.startsWith(tree));
            into.add(tree);
        } else if (!hidden.contains(tree)) {
            try {
                for (Path entry : FileTrees.list(tree)) {
                    addWithoutHidden(entry, into);
                }
            } catch (IOException e) {
                // What cannot be listed stays hidden.
            }
        }
    }

    /** No path here lies inside another. */
    public List<Path> readable() {
        return readable;
    }
}
