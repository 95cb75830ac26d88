package dev.assay.api;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A program to grade. Immutable. */
public final class Solution {
    final @Nullable Path path;
    final @Nullable Class<?> mainClass;
    final List<String> arguments;

    private Solution(@Nullable Path path, @Nullable Class<?> mainClass, List<String> arguments) {
        this.path = path;
        this.mainClass = mainClass;
        this.arguments = arguments;
    }

    /** A source file, a folder or zip of sources, a jar or an executable. It is built and run in the sandbox. */
    public static Solution file(Path path) {
        return new Solution(Arguments.onDisk(path), null, List.of());
    }

    /**
     * A class with a {@code main} method. Each case runs it in a new JVM, with this JVM's class path. The limits apply,
     * but not the sandbox, since the class is part of your own build.
     */
    public static Solution mainClass(Class<?> type) {
        return new Solution(null, requireNonNull(type), List.of());
    }

    /** This solution, started with these arguments on every case. */
    public Solution arguments(String... words) {
        return new Solution(
                path, mainClass, Stream.of(words).map(Arguments::withoutNul).toList());
    }
}
