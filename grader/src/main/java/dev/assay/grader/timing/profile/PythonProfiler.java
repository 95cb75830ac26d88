package dev.assay.grader.timing.profile;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes Python sample its own stacks, however it is started. {@code sitecustomize.py} describes the file that it writes. */
final class PythonProfiler {
    static final String NAME = "stack sampling";
    static final String EXTENSION = ".stacks";

    /** With the value {@code wall}, the profile includes waiting. */
    static final String CLOCK_VARIABLE = "ASSAY_PROFILE_CLOCK";

    private static final String SCRIPT = "sitecustomize.py";

    private PythonProfiler() {}

    /** Each interpreter that has {@code directory} on its {@code PYTHONPATH} will leave a file there. */
    static void prepare(Path directory) throws IOException {
        try (InputStream script = requireNonNull(PythonProfiler.class.getResourceAsStream(SCRIPT))) {
            Files.copy(script, Files.createDirectories(directory).resolve(SCRIPT));
        }
    }

    /** All interpreters of a run together. */
    static Profile read(Path directory) throws IOException, NoProfile {
        List<Path> files = ProfileFiles.in(directory, EXTENSION);
        if (files.isEmpty()) {
            throw new NoProfile("Python ended without writing its profile, as it does when a signal ends it");
        }
        Profile profile = new Profile();
        for (Path file : files) {
            try (BufferedReader lines = ProfileFiles.open(file)) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    add(line, profile);
                    profile.checkSize();
                }
            } catch (NumberFormatException | IndexOutOfBoundsException e) {
                throw new NoProfile("Python's profile is damaged");
            }
        }
        return profile;
    }

    private static void add(String line, Profile profile) {
        String[] words = line.split("\t", Profile.MAX_DEPTH);
        List<Profile.Frame> stack = new ArrayList<>();
        for (int i = 1; i < words.length; i++) {
            stack.add(new Profile.Frame(words[i].substring(1), words[i].startsWith("-")));
        }
        profile.add(stack, Double.parseDouble(words[0]));
    }
}
