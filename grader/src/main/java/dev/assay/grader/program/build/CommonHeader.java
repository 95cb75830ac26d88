package dev.assay.grader.program.build;

import dev.assay.grader.support.files.Digest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The header of the whole standard library, as one compiler and set of flags see it. GCC can compile it once for many
 * programs that start with it. The same would not help {@code testlib.h}, whose time goes to optimizing its functions.
 *
 * @param flags those of the program's build that matter to the compiler
 * @param key equal for programs that can share one precompiled header
 */
record CommonHeader(List<String> flags, String key) {
    static final String NAME = "bits/stdc++.h";

    private static final Pattern LINKER_FLAG = Pattern.compile("-[lL].+|-Wl,.+|-s|-static.*");

    /** Any other flag, such as {@code -include}, could change what comes before the header. */
    private static final Pattern COMPILER_FLAG =
            Pattern.compile("-[Og].*|-[DUfm].+|-W[^,]+|-std=.+|-I\\.|-w|-pipe|-pthread|-pedantic.*");

    private static final Set<String> COMPILER_VARIABLES =
            Set.of("CPATH", "CPLUS_INCLUDE_PATH", "GCC_EXEC_PREFIX", "COMPILER_PATH");

    /** Empty unless every source of the program starts with the header, and the command is a usual one. */
    static Optional<CommonHeader> of(Compiler.Job job) throws IOException {
        Toolchain toolchain = job.toolchain();
        List<String> flags = flagsOf(toolchain.language().buildCommand()).orElse(null);
        if (flags == null || toolchain.version().contains("clang")) {
            return Optional.empty();
        }
        for (String source : job.found().sources()) {
            if (!FirstInclude.of(job.files().file(source)).equals(NAME)) {
                return Optional.empty();
            }
        }
        Digest digest = new Digest()
                .addAll(List.of(toolchain.version(), toolchain.tool().toString(), "" + (job.sandboxPaths() == null)))
                .addAll(flags);
        for (String entry : job.environment()) {
            if (COMPILER_VARIABLES.contains(entry.split("=", 2)[0])) {
                digest.add(entry);
            }
        }
        return Optional.of(new CommonHeader(flags, "header-" + digest.hex()));
    }

    static Optional<List<String>> flagsOf(List<String> build) {
        List<String> flags = new ArrayList<>();
        for (int i = 1; i < build.size(); i++) {
            String word = build.get(i);
            if (word.equals("-o")) {
                i++;
            } else if (COMPILER_FLAG.matcher(word).matches()) {
                flags.add(word);
            } else if (!LINKER_FLAG.matcher(word).matches() && !word.equals("{sources}") && !word.equals("{main}")) {
                return Optional.empty();
            }
        }
        return build.get(0).equals("{tool}") ? Optional.of(flags) : Optional.empty();
    }
}
