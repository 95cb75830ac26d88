package dev.assay.grader.timing.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The main class of a JVM that has a user's JMH jar on its class path. It lists the benchmarks, and then starts one fork
 * for each request, so that a fork does not pay for starting JMH itself.
 *
 * <p>This class file is copied out of Assay's jar. It may use the JDK and {@link TraitScanner}, and has no nested class.
 * It reaches JMH by reflection: the jar's own version parses the options and runs the forks.
 *
 * <p>A message is a list of texts. The host sends its token; then {@link #PARAMETER} messages and a
 * {@link #BENCHMARK} for each method and mode; then {@link #DONE} or {@link #FAILED}. It answers each {@link #FORK} with
 * one of the last two.
 */
public final class JmhHostMain {
    static final String TOKEN_VARIABLE = "ASSAY_JMH_TOKEN";

    static final String PROFILER = "TurnProfiler";

    /** The name, then the values. */
    static final String PARAMETER = "parameter";

    /** The method, the mode, the threads, the six numbers of {@link Iterations} from the options and again from the annotations, each empty unless it is set, and the {@link Trait}s. */
    static final String BENCHMARK = "benchmark";

    /**
     * The method, the mode, the port for {@link TurnProfiler}, the log file, JVM options with line ends between them, the six numbers of {@link
     * Iterations}, and then names and values of parameters in turn.
     */
    static final String FORK = "fork";

    /** After the list, it is followed by the value of JMH's {@code -f}, if that was given. */
    static final String DONE = "done";

    static final String FAILED = "failed";

    private static final String JMH = "org.openjdk.jmh.";

    private final DataInputStream in;
    private final DataOutputStream out;
    private final Map<String, Object> entries = new HashMap<>();

    private JmhHostMain(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    }

    /** Takes Assay's port, and then JMH's options. */
    public static void main(String[] args) throws IOException {
        try (Socket socket = new Socket(loopback(), Integer.parseInt(args[0]))) {
            new JmhHostMain(socket).serve(Arrays.copyOfRange(args, 1, args.length));
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    /** The same address in both JVMs, even if their options prefer different versions of IP. */
    static InetAddress loopback() throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    }

    static void send(DataOutputStream out, List<String> message) throws IOException {
        out.writeInt(message.size());
        for (String text : message) {
            out.writeUTF(text);
        }
        out.flush();
    }

    static List<String> receive(DataInputStream in) throws IOException {
        List<String> message = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            message.add(in.readUTF());
        }
        return message;
    }

    private void serve(String[] words) throws IOException {
        out.write(System.getenv().getOrDefault(TOKEN_VARIABLE, "").getBytes(UTF_8));
        out.flush();
        Object options;
        try {
            options = type("runner.options.CommandLineOptions")
                    .getConstructor(String[].class)
                    .newInstance((Object) words);
            list(options);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            fail(e);
            return;
        }
        while (true) {
            List<String> request = receive(in);
            try {
                fork(options, request);
                send(out, List.of(DONE));
            } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
                fail(e);
            }
        }
    }

    private void fail(Throwable failure) throws IOException {
        Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
        // What a benchmark throws arrives inside JMH's own exceptions.
        while (cause != null && cause.getClass().getName().startsWith(JMH) && inner(cause) != null) {
            cause = inner(cause);
        }
        String text = String.valueOf(cause);
        send(out, List.of(FAILED, text.substring(0, Math.min(text.length(), 2000))));
    }

    private static @Nullable Throwable inner(Throwable failure) {
        return failure.getSuppressed().length > 0 ? failure.getSuppressed()[0] : failure.getCause();
    }

    private void list(Object options) throws ReflectiveOperationException, IOException {
        for (String getter : List.of("getResult", "getResultFormat", "getOutput")) {
            if (given(getter, options) != null) {
                throw new IllegalArgumentException("-o, -rf and -rff do not apply, since Assay writes the reports");
            }
        }
        for (String getter : List.of("shouldHelp", "shouldList", "shouldListWithParams", "shouldListProfilers")) {
            if (call(options, getter).equals(true)) {
                throw new IllegalArgumentException("JMH's help and lists come from the jar itself, with java -jar");
            }
        }
        Object silence = call(
                type("runner.format.OutputFormatFactory"),
                "createFormatInstance",
                System.out,
                call(type("runner.options.VerboseMode"), "valueOf", "SILENT"));
        List<?> includes = (List<?>) call(options, "getIncludes");
        Object all = call(type("runner.BenchmarkList"), "defaultList");
        Object found =
                call(all, "find", silence, includes.isEmpty() ? List.of(".*") : includes, call(options, "getExcludes"));
        for (Object entry : (Collection<?>) found) {
            Collection<?> modes = (Collection<?>) call(options, "getBenchModes");
            for (Object mode : modes.isEmpty() ? List.of(call(entry, "getMode")) : modes) {
                String label = call(mode, "shortLabel").toString();
                for (String one : label.equals("all") ? List.of("thrpt", "avgt", "sample", "ss") : List.of(label)) {
                    describe(options, entry, one);
                }
            }
        }
        send(out, List.of(DONE, Objects.toString(given("getForkCount", options), "")));
    }

    private void describe(Object options, Object entry, String mode) throws ReflectiveOperationException, IOException {
        String method = call(entry, "getUsername").toString();
        if (entries.putIfAbsent(method + " " + mode, entry) != null) {
            return;
        }
        for (Map.Entry<?, ?> param : ((Map<?, ?>) requireNonNullElse(given("getParams", entry), Map.of())).entrySet()) {
            List<String> message =
                    new ArrayList<>(List.of(PARAMETER, param.getKey().toString()));
            Object chosen = call(call(options, "getParameter", param.getKey()), "orElse", Arrays.asList((String[])
                    param.getValue()));
            message.addAll(texts(chosen));
            send(out, message);
        }
        int[] groups = (int[]) requireNonNullElse(given("getThreadGroups", options), call(entry, "getThreadGroups"));
        int threads = (Integer) requireNonNullElse(given("getThreads", options, entry), 1);
        // A negative number stands for all processors, or for half of them.
        threads = Math.max(
                threads < 0 ? Integer.MAX_VALUE : threads, Arrays.stream(groups).sum());
        List<String> message = new ArrayList<>(List.of(BENCHMARK, method, mode, Integer.toString(threads)));
        for (Object source : List.of(options, entry)) {
            for (String phase : List.of("getWarmup", "getMeasurement")) {
                message.add(Objects.toString(given(phase + "Iterations", source), ""));
                Object time = given(phase + "Time", source);
                message.add(
                        time == null
                                ? ""
                                : call(time, "convertTo", TimeUnit.NANOSECONDS).toString());
                message.add(Objects.toString(given(phase + "BatchSize", source), ""));
            }
        }
        TraitScanner.scan(method).forEach(trait -> message.add(trait.name()));
        if (!((Collection<?>) call(options, "getProfilers")).isEmpty()
                || Objects.equals(given("shouldDoGC", options), true)) {
            message.add(Trait.ITERATION_OPTIONS.name());
        }
        send(out, message);
    }

    private void fork(Object options, List<String> request) throws ReflectiveOperationException {
        Object entry = requireNonNull(entries.get(request.get(1) + " " + request.get(2)));
        Object builder = type("runner.options.OptionsBuilder").getConstructor().newInstance();
        call(builder, "parent", options);
        // The user's patterns cannot be taken back, so every other method is excluded.
        call(builder, "exclude", "^(?!" + Pattern.quote(request.get(1)) + "$)");
        call(builder, "mode", call(type("annotations.Mode"), "deepValueOf", request.get(2)));
        call(builder, "output", request.get(4));
        call(builder, "verbosity", call(type("runner.options.VerboseMode"), "valueOf", "NORMAL"));
        call(builder, "forks", 1);
        call(builder, "warmupForks", 0);
        call(builder, "shouldFailOnError", true);
        // BULK alone would leave out the warm-up iterations that Assay orders.
        if (String.valueOf(given("getWarmupMode", options)).equals("BULK")) {
            call(builder, "warmupMode", call(type("runner.options.WarmupMode"), "valueOf", "BULK_INDI"));
        }
        // Without options of its own, a fork would inherit this JVM's.
        List<String> jvmArgs = new ArrayList<>(List.of(request.get(5).split("\n")));
        jvmArgs.addAll(texts(requireNonNullElse(given("getJvmArgs", options, entry), List.of())));
        call(builder, "jvmArgs", (Object) jvmArgs.toArray(new String[0]));
        int at = 6;
        for (String phase : List.of("warmup", "measurement")) {
            call(builder, phase + "Iterations", Integer.valueOf(request.get(at++)));
            call(
                    builder,
                    phase + "Time",
                    call(type("runner.options.TimeValue"), "nanoseconds", Long.valueOf(request.get(at++))));
            call(builder, phase + "BatchSize", Integer.valueOf(request.get(at++)));
        }
        for (; at < request.size(); at += 2) {
            call(builder, "param", request.get(at), new String[] {request.get(at + 1)});
        }
        call(builder, "addProfiler", JmhHostMain.class.getPackageName() + "." + PROFILER, request.get(3));
        call(
                type("runner.Runner")
                        .getConstructor(type("runner.options.Options"))
                        .newInstance(builder),
                "run");
    }

    private static List<String> texts(Object collection) {
        return ((Collection<?>) collection).stream().map(String::valueOf).toList();
    }

    /** The value of one of JMH's optional settings, from the first source that has it. */
    private static @Nullable Object given(String getter, Object... sources) throws ReflectiveOperationException {
        for (Object source : sources) {
            Object optional = call(source, getter);
            if (call(optional, "hasValue").equals(true)) {
                return call(optional, "get");
            }
        }
        return null;
    }

    private static Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName(JMH + name);
    }

    /** Calls the public method that takes these arguments. A class as the target means a static method. */
    private static Object call(Object target, String name, Object... arguments) throws ReflectiveOperationException {
        for (Method method : (target instanceof Class<?> type ? type : target.getClass()).getMethods()) {
            boolean fits = method.getName().equals(name) && method.getParameterCount() == arguments.length;
            for (int i = 0; fits && i < arguments.length; i++) {
                Class<?> wanted = method.getParameterTypes()[i];
                fits = wanted.isPrimitive() || wanted.isInstance(arguments[i]);
            }
            if (fits) {
                return method.invoke(target, arguments);
            }
        }
        throw new NoSuchMethodException("this version of JMH is too old or too new: it has no " + name);
    }
}
