package dev.assay.grader.suite;

import dev.assay.grader.support.files.FileNames;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;

/** The extensions of source files in the languages that contests use, whether or not Assay can run them. */
public final class SourceExtensions {
    private static final Set<String> ALL =
            Set.of(("a68 adb ads apl bash c c++ cc cjs cl cob cpp cr cs cxx d dart dpr erl ex"
                            + " f90 forth frt fs fth go hs java jl js kt lisp lua m mjs ml mod nim odin pas php pl pm py py2 py3 rb rkt"
                            + " rs sc scala sh sim sno ss st swift ts vb zig")
                    .split(" "));

    private SourceExtensions() {}

    public static boolean includes(Path file) {
        return includes(FileNames.name(file));
    }

    public static boolean includes(String name) {
        int dot = name.lastIndexOf('.');
        return dot >= 0 && ALL.contains(name.substring(dot + 1).toLowerCase(Locale.ROOT));
    }
}
