package dev.assay.grader.suite.formats.kattis;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.SourceExtensions;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.suite.formats.ProgramFinder;
import dev.assay.grader.support.Spelling;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the validators and the grader of a Kattis package, and the folders whose names are misspelt. */
final class KattisPrograms {
    private static final String INPUT = "input_validators";
    private static final String OUTPUT = "output_validator";

    /** Each list has the names of one folder. */
    private static final List<List<String>> FOLDERS = List.of(
            List.of(INPUT, "input_format_validators"),
            List.of(OUTPUT, "output_validators"),
            List.of("answer_validators"),
            List.of("submissions"),
            List.of("graders"),
            List.of("include"));

    private final PackageContext context;

    /** By the first name of a folder that is absent, the folder that was probably meant to be it. */
    private final Map<String, String> misspelt = new HashMap<>();

    KattisPrograms(PackageContext context, boolean isLegacy) throws IOException {
        this.context = context;
        List<String> known = FOLDERS.stream().flatMap(List::stream).toList();
        for (String name : context.names("")) {
            String meant = known.contains(name)
                    ? null
                    : Spelling.closest(name, known)
                            .filter(unused -> context.hasDirectory(name))
                            .orElse(null);
            for (List<String> names : FOLDERS) {
                if (meant != null && names.contains(meant) && names.stream().noneMatch(context::hasDirectory)) {
                    misspelt.put(names.get(0), name);
                    report(name, names.get(0) + (isLegacy && names.contains(OUTPUT) ? "s" : ""));
                }
            }
        }
    }

    /** It is an error if the folder takes part in judging. */
    private void report(String folder, String meant) {
        boolean judges = meant.startsWith(OUTPUT) || meant.equals("graders") || meant.equals("include");
        context.findings.add(new Finding(
                judges ? Finding.Severity.ERROR : Finding.Severity.WARNING,
                FindingCode.MISSPELT_FOLDER,
                null,
                folder,
                "the format has no such folder, so it is not read",
                rename(folder, meant)));
    }

    private static String rename(String folder, String meant) {
        return "the folder " + folder + "/ looks misspelt: rename it to " + meant + "/";
    }

    /** How to supply an output validator that belongs in the given folder. */
    String addOutputValidator(String folder) {
        return misspelt.containsKey(OUTPUT) ? rename(misspelt.get(OUTPUT), folder) : "put one in " + folder + "/";
    }

    List<JuryProgram> inputValidators() throws IOException {
        return withoutStrays(ProgramFinder.validators(context.location.root()));
    }

    /** The folder's name changed between drafts of the format, so both names are accepted in every version. */
    List<JuryProgram> outputValidators() throws IOException {
        List<JuryProgram> inside = ProgramFinder.in(context.location.root(), OUTPUT);
        boolean isModule = context.hasFile(OUTPUT + "/__main__.py");
        if (inside.isEmpty() && !isModule) {
            return context.hasFile("output_validators/__main__.py")
                    ? whole("output_validators")
                    : in("output_validators");
        }
        return !isModule
                        && inside.size() == 1
                        && Files.isDirectory(inside.get(0).path())
                ? inside
                : whole(OUTPUT);
    }

    List<JuryProgram> in(String folder) throws IOException {
        return withoutStrays(ProgramFinder.in(context.location.root(), folder));
    }

    private List<JuryProgram> whole(String folder) throws IOException {
        return List.of(ProgramFinder.juryProgram(folder, context.path(folder)));
    }

    /** Passes over the files that are in no language, if real programs lie beside them. */
    private List<JuryProgram> withoutStrays(List<JuryProgram> found) throws IOException {
        List<JuryProgram> programs = new ArrayList<>();
        List<JuryProgram> strays = new ArrayList<>();
        for (JuryProgram program : found) {
            (canRun(program.path()) ? programs : strays).add(program);
        }
        if (programs.isEmpty()) {
            return found;
        }
        strays.forEach(stray -> context.findings.add(Finding.note(
                FindingCode.STRAY_FILE,
                null,
                stray.name(),
                "this file is in none of the format's languages, so it is passed over")));
        return programs;
    }

    private static boolean canRun(Path path) throws IOException {
        if (!Files.isRegularFile(path)
                || SourceExtensions.includes(path)
                || FileNames.name(path).matches(".*\\.(ctd|viva|jar)")) {
            return true;
        }
        // With an unknown extension, a script is a copy that was set aside, such as check.py.old.
        String start = new String(ByteSource.of(path).head(4), StandardCharsets.ISO_8859_1);
        return start.equals("\177ELF")
                || (start.startsWith("#!") && !FileNames.name(path).contains("."));
    }
}
