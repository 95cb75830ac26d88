package dev.assay.grader.timing.profile;

import dev.assay.grader.process.Launch;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.Valgrind;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Counts a native program's instructions with valgrind's callgrind, and reads its files. With {@code --separate-callers},
 * callgrind names a function together with its callers, as {@code inner'outer'main}, which gives exact stacks.
 */
final class Callgrind {
    static final String NAME = "callgrind";

    private static final String EXTENSION = ".callgrind";
    static final String NO_SYMBOL = "(no symbol)";

    /** With this share of the instructions in unnamed code, the list of causes may miss the true one. */
    private static final double MOST_UNNAMED = 0.2;

    private static final Pattern RUNTIME = Pattern.compile(
            "(ld|libc|libm|libdl|librt|libpthread|libgcc_s|libstdc\\+\\+|libc\\+\\+(abi)?|vgpreload_\\w+)[-.].*");

    private static final String GO_PACKAGES =
            "archive|bufio|bytes|cmp|compress|container|context|crypto|encoding|errors"
                    + "|fmt|hash|internal|io|maps|math|net|os|path|reflect|regexp|runtime|slices|sort|strconv|strings|sync"
                    + "|syscall|text|time|unicode";

    /** The parts of the standard libraries that are compiled into the program. */
    private static final Pattern STANDARD = Pattern.compile(String.join(
            "|",
            "\\(below main\\)|_start",
            "<?(std|__gnu_cxx|core|alloc|hashbrown|__rustc)::.*",
            // Rust's allocator, and its traits for built-in types, such as <u64 as core::fmt::Display>::fmt.
            "__r(ust|dl)_.*|<[^:]* as (std|core|alloc)::.*",
            // Go's packages, and its routines in assembly language.
            "(" + GO_PACKAGES + ")(/[\\w/]+)?\\..*|(aeshash|cmp|count|index|indexbyte|memeq)body|gogo"));

    /** Compilers give the parts and copies of a function such names, and they differ between builds. */
    private static final Pattern COPY =
            Pattern.compile("(\\.(part|isra|constprop|cold|lto_priv|llvm)(\\.\\d+)?)+$| \\[clone [^]]*]|@@?[A-Z].*");

    /** The patterns would need too much time and stack for a name of any length. */
    private static final int MAX_MATCHED = 1000;

    /** The instructions of each function with its callers, in the file's own words. */
    private final Map<String, Double> contexts = new HashMap<>();

    /** The name of the executable or library that holds each function. */
    private final Map<String, String> objects = new HashMap<>();

    private final Map<String, String> shortNames = new HashMap<>();

    private Callgrind() {}

    static Launch wrap(Valgrind valgrind, Launch launch, Path directory) {
        return valgrind.wrap(
                launch,
                NAME,
                List.of(
                        "--callgrind-out-file=" + Valgrind.fileIn(directory, "%p" + EXTENSION),
                        "--separate-callers=24",
                        "--separate-recs=1",
                        "--dump-line=no"));
    }

    /** All processes of a run together. */
    static Profile read(Path directory) throws IOException, NoProfile {
        List<Path> files = ProfileFiles.in(directory, EXTENSION);
        if (files.isEmpty()) {
            throw new NoProfile("callgrind wrote no profile");
        }
        Profile profile = new Profile();
        for (Path file : files) {
            Callgrind reader = new Callgrind();
            try (BufferedReader lines = ProfileFiles.open(file)) {
                reader.parse(lines);
            } catch (NumberFormatException e) {
                throw new NoProfile("callgrind's file is damaged");
            }
            reader.addTo(profile);
            reader.noteInterpreter(profile);
            profile.checkSize();
        }
        noteUnnamed(profile);
        return profile;
    }

    private void parse(BufferedReader lines) throws IOException, NoProfile {
        String object = "";
        String context = "";
        boolean isCall = false;
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.startsWith("ob=")) {
                object = expand("ob", line);
            } else if (line.startsWith("fn=")) {
                context = expand("fn", line);
                objects.putIfAbsent(context.split("'", 2)[0], object.substring(object.lastIndexOf('/') + 1));
            } else if (line.startsWith("cob=") || line.startsWith("cfn=")) {
                expand(line.substring(1, 3), line);
            } else if (line.startsWith("calls=")) {
                isCall = true;
            } else if (!line.isEmpty() && "0123456789+-*".indexOf(line.charAt(0)) >= 0) {
                // A position and a cost. After "calls=", the cost is that of the callee, which has lines of its own.
                String[] words = line.split(" ", -1);
                if (!isCall && words.length > 1) {
                    contexts.merge(context, (double) Long.parseLong(words[1]), Double::sum);
                }
                isCall = false;
            }
            Profile.checkSize(Math.max(contexts.size(), shortNames.size()));
        }
    }

    /** A name is written once as {@code (7) name}, and from then on as {@code (7)}. */
    private String expand(String kind, String line) {
        String value = line.substring(line.indexOf('=') + 1);
        int end = value.indexOf(')');
        if (end < 2 || value.charAt(0) != '(' || !Character.isDigit(value.charAt(1))) {
            return value;
        }
        return shortNames.computeIfAbsent(
                kind + value.substring(0, end), key -> value.substring(end + 1).strip());
    }

    private void addTo(Profile profile) {
        Map<String, Profile.Frame> frames = new HashMap<>();
        contexts.forEach((context, cost) -> {
            String[] names = context.split("'", Profile.MAX_DEPTH);
            List<Profile.Frame> stack = new ArrayList<>();
            for (int i = names.length - 1; i >= 0; i--) {
                Profile.Frame frame = frames.computeIfAbsent(names[i], this::frame);
                if (frame.function().equals("main")) {
                    stack.clear();
                }
                stack.add(frame);
            }
            profile.add(stack, cost);
        });
    }

    /** An address differs between two builds, so all unnamed code of a file counts as one function. */
    private Profile.Frame frame(String name) {
        String object = objects.getOrDefault(name, "");
        boolean runtime = RUNTIME.matcher(object).matches();
        if (name.startsWith("0x")) {
            // Code with no file is the table through which a program calls its libraries.
            boolean library = runtime || object.equals("???");
            return new Profile.Frame(object.contains(".so") ? NO_SYMBOL + " in " + object : NO_SYMBOL, library);
        }
        String plain =
                withoutReturnType(COPY.matcher(Text.shorten(name, MAX_MATCHED)).replaceAll(""));
        return new Profile.Frame(plain, runtime || STANDARD.matcher(plain).matches());
    }

    /** The name of a C++ template starts with its return type, which says nothing about whose function it is. */
    private static String withoutReturnType(String name) {
        int start = 0;
        int depth = 0;
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (depth == 0 && (c == '(' || name.startsWith("operator", i))) {
                return name.substring(start);
            }
            depth += c == '<' || c == '[' ? 1 : c == '>' || c == ']' ? -1 : 0;
            start = depth == 0 && c == ' ' ? i + 1 : start;
        }
        return name;
    }

    /** A Python or a JVM gets here only if the variable that starts its own profiler did not reach it. */
    private void noteInterpreter(Profile profile) {
        if (objects.containsKey("_PyEval_EvalFrameDefault")) {
            profile.notes.add("Python did not run its own profiler, so these are the interpreter's functions. Start it"
                    + " without -I, -E and -S, and keep the value of PYTHONPATH, as in PYTHONPATH=$PYTHONPATH:src.");
        }
        if (objects.containsValue("libjvm.so")) {
            profile.notes.add("The JVM left no recording, so these are the JVM's own functions. Keep the value of"
                    + " JAVA_TOOL_OPTIONS, and do not end the program with Runtime.halt.");
        }
    }

    private static void noteUnnamed(Profile profile) {
        double unnamed = 0;
        for (Map.Entry<List<Profile.Frame>, Double> entry : profile.costs.entrySet()) {
            Profile.Frame owner = entry.getKey().get(Profile.owner(entry.getKey()));
            unnamed += !owner.library() && owner.function().startsWith(NO_SYMBOL) ? entry.getValue() : 0;
        }
        if (unnamed > MOST_UNNAMED * profile.total()) {
            profile.notes.add("The program has no symbols for much of its code, so those functions cannot be named."
                    + " Build it without -s, and do not strip it.");
        }
    }
}
