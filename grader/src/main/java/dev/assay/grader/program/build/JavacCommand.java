package dev.assay.grader.program.build;

import dev.assay.grader.support.files.FileNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A Java build that can share a JVM with others, split into the options of that JVM and those of javac. */
record JavacCommand(List<String> jvmOptions, List<String> options) {
    private static final int MAX_FILES = 100;
    private static final long MAX_BYTES = 2 << 20;
    private static final Set<String> WITH_VALUE = Set.of("-encoding", "--release", "-source", "-target");
    private static final Pattern WITHOUT_VALUE = Pattern.compile("-proc:none|-nowarn|-Werror|-g(:.*)?|-Xlint(:.*)?");

    /** Empty unless it is a small, untrusted program with no compiled code, which javac could load as a plug-in. */
    static Optional<JavacCommand> of(Compiler.Job job) {
        Toolchain toolchain = job.toolchain();
        if (job.isTrusted()
                || !toolchain.tool().equals(Toolchain.JAVA_HOME.resolve("bin/javac"))
                || !toolchain.language().environment().isEmpty()
                || !job.found().layout().buildVariables().isEmpty()
                || job.files().places().size() > MAX_FILES) {
            return Optional.empty();
        }
        long bytes = 0;
        for (String place : job.files().places()) {
            String name = place.toLowerCase(Locale.ROOT);
            bytes += job.files().file(place).toFile().length();
            if (bytes > MAX_BYTES
                    || name.endsWith(".class")
                    || name.endsWith(".jar")
                    || name.contains("meta-inf/")
                    || name.endsWith("module-info.java")
                    || name.lines().count() > 1
                    || !FileNames.isAscii(name)) {
                return Optional.empty();
            }
        }
        return parse(toolchain.language().buildCommand());
    }

    /** Empty if annotation processors could run, or if an option is not known to be free of paths. */
    static Optional<JavacCommand> parse(List<String> build) {
        List<String> jvmOptions = new ArrayList<>();
        List<String> options = new ArrayList<>();
        for (int i = 1; i < build.size(); i++) {
            String word = build.get(i);
            String next = i + 1 < build.size() ? build.get(i + 1) : "";
            if (word.startsWith("-J-X")) {
                jvmOptions.add(word.substring(2));
            } else if (WITH_VALUE.contains(word)) {
                options.addAll(List.of(word, next));
                i++;
            } else if (word.equals("-d") && next.equals(".")) {
                i++;
            } else if (WITHOUT_VALUE.matcher(word).matches()) {
                options.add(word);
            } else if (!word.equals("{sources}")) {
                return Optional.empty();
            }
        }
        return build.containsAll(List.of("-proc:none", "-d", "{sources}"))
                        && build.get(0).equals("{tool}")
                ? Optional.of(new JavacCommand(jvmOptions, options))
                : Optional.empty();
    }

    /** The arguments that build a job in a folder, and let javac search no other. */
    List<String> argumentsFor(Compiler.Job job, String folder) {
        List<String> arguments = new ArrayList<>(options);
        arguments.addAll(List.of("-cp", folder, "-d", folder));
        job.found().sources().forEach(source -> arguments.add(folder + "/" + source));
        return arguments;
    }
}
