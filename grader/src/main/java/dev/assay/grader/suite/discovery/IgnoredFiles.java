package dev.assay.grader.suite.discovery;

import java.util.Set;

/** Files that are often found among cases but are never part of one, even if their names suggest it. */
final class IgnoredFiles {
    private static final Set<String> EXTENSIONS = Set.of(
            "png",
            "jpg",
            "jpeg",
            "gif",
            "svg",
            "pdf",
            "md",
            "tex",
            "html",
            "doc",
            "docx",
            "desc",
            "hint",
            "interaction",
            "yaml",
            "yml",
            "c",
            "cc",
            "cpp",
            "cxx",
            "h",
            "hpp",
            "java",
            "kt",
            "cs",
            "py",
            "rs",
            "go",
            "js",
            "ts",
            "rb",
            "hs",
            "pas",
            "sh",
            "bat",
            "ctd",
            "viva",
            "class",
            "jar",
            "pyc",
            "exe",
            "dll",
            "so",
            "log",
            "bak",
            "orig",
            "swp",
            "tmp");
    private static final Set<String> NAMES = Set.of(
            "makefile",
            "makefile.in",
            "manifest.in",
            "requirements.in",
            "configure.in",
            "config.h.in",
            "readme",
            "readme.txt",
            "license",
            "license.txt",
            "problem.xml",
            "thumbs.db",
            "desktop.ini");

    private IgnoredFiles() {}

    static boolean includes(String lowerCaseName) {
        int dot = lowerCaseName.lastIndexOf('.');
        return (dot >= 0 && EXTENSIONS.contains(lowerCaseName.substring(dot + 1)))
                || NAMES.contains(lowerCaseName)
                || lowerCaseName.endsWith("~");
    }

    /** Whether it is a program, as {@code a.out} tends to be: ELF, Mach-O or Windows. */
    static boolean isCompiled(DataFile file) {
        String head = file.head(4);
        return head.equals("\177ELF")
                || head.endsWith("\372\355\376")
                || head.equals("\312\376\272\276")
                || head.equals("MZ\220\0");
    }
}
