package dev.assay.grader.timing.jmh;

import dev.assay.grader.run.Machine;
import dev.assay.grader.run.Parallel;
import dev.assay.grader.run.Session;
import dev.assay.grader.support.Deadline;
import dev.assay.grader.support.Progress;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.changes.BuildChange;
import dev.assay.grader.timing.changes.BuildChange.Exposure;
import dev.assay.grader.timing.changes.ClassPathFiles;
import dev.assay.grader.timing.changes.Impact;
import dev.assay.grader.timing.changes.Impact.Tier;
import dev.assay.grader.timing.changes.ProjectFiles;
import dev.assay.grader.timing.jmh.MethodTracer.Trace;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives each pair its {@link Impact}. Only the bytecode can rule a benchmark out, since a short run misses rare paths. A trace
 * then tells the benchmarks that do meet the change from those that only may.
 */
final class BenchmarkSelector {
    private static final Duration DEFAULT_TRACING = Duration.ofSeconds(30);
    private static final int BUDGET_PER_TRACING = 10;

    /** Options with which a JVM loads code or settings that no bytecode names. */
    private static final Pattern LOADING_OPTION = Pattern.compile(
            "@.*|-jvm|-cp|-(?!Dfile\\.encoding=)[^=]*(agent|[fF]ile|Flags|[pP]ath|patch-module|Djava\\.(system|security)).*");

    /** Options that can change what a benchmark runs, or whether it does. */
    private static final Pattern TRACED_OPTION = Pattern.compile("-D.+|--add-[\\w-]+=.+|--enable-.+|-X(mx|ss).+");

    private static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    /** The places of three texts among the words of a line of JMH's list. */
    private static final int USER_CLASS = 3;

    private static final int GENERATED_CLASS = 6;
    private static final int METHOD = 9;

    private final JmhJar.Setup setup;
    private final ProjectFiles project;
    private final Progress progress;

    /** For each jar. It starts after the analysis, which takes seconds in a large project. */
    private final Duration tracingTime;

    private final Set<String> changed = new TreeSet<>();

    /**
     * The pairs of a method that may meet the change.
     *
     * @param redefined whether JMH runs it differently in the two builds
     * @param traces of the first pairs, as far as they are known
     */
    private record Suspect(
            List<ForkPairs> pairs, Exposure exposure, boolean redefined, List<String> jvmOptions, List<Trace> traces) {
        List<BenchmarkSpec> specs() {
            return pairs.stream().map(pair -> pair.now.spec).toList();
        }

        /** The first ones, which hold every value of every parameter. */
        List<BenchmarkSpec> sample() {
            List<BenchmarkSpec> all = specs();
            return all.subList(
                    0,
                    ParameterOrder.holdingEveryValue(
                            all.stream().map(BenchmarkSpec::params).toList()));
        }

        /** Whether it has further pairs, and no trace has failed or run out of time. */
        boolean canTraceOn() {
            return traces.size() < pairs.size()
                    && (traces.size() == sample().size() || traces.stream().anyMatch(Trace::touched));
        }
    }

    private BenchmarkSelector(JmhJar.Setup setup, ProjectFiles project, Duration tracingTime, Progress progress) {
        this.setup = setup;
        this.project = project;
        this.progress = progress;
        this.tracingTime = tracingTime;
    }

    /** Returns the changed methods that no benchmark runs. */
    static List<String> select(
            List<ForkPairs> pairs, JmhJar.Setup setup, ProjectFiles project, Budget budget, Progress progress)
            throws IOException {
        Map<JmhJar, List<ForkPairs>> jars = pairs.stream()
                .collect(Collectors.groupingBy(pair -> pair.now.jar, LinkedHashMap::new, Collectors.toList()));
        Duration time = budget.time() == null ? DEFAULT_TRACING : budget.time().dividedBy(BUDGET_PER_TRACING);
        BenchmarkSelector selector =
                new BenchmarkSelector(setup, project, time.dividedBy(Math.max(1, jars.size())), progress);
        for (List<ForkPairs> ofJar : jars.values()) {
            selector.select(ofJar);
        }
        pairs.forEach(pair -> selector.changed.removeAll(pair.impact.methods()));
        return List.copyOf(selector.changed);
    }

    private void select(List<ForkPairs> pairs) throws IOException {
        JmhJar.Source source = pairs.get(0).now.jar.source;
        try (ClassPathFiles old = pairs.get(0).old.jar.source.open();
                ClassPathFiles now = source.open()) {
            BuildChange change = new BuildChange(old, now, project);
            changed.addAll(change.ownMethods());
            List<Suspect> suspects = suspects(pairs, change, definitions(old), definitions(now));
            if (suspects.isEmpty()) {
                return;
            }
            Session session = setup.session();
            MethodTracer tracer = new MethodTracer(session, source, change, project);
            Deadline deadline = session.deadlineAfter(tracingTime);
            Parallel parallel = new Parallel(session, Machine.cores(), progress);
            // A budget may reach only one pair of a method, so finding one that meets the change comes first.
            parallel.forEach(
                    "Tracing",
                    source.name(),
                    suspects,
                    (one, worker) ->
                            one.traces.addAll(tracer.trace(one.sample(), one.jvmOptions, true, worker, deadline)));
            List<Suspect> open = suspects.stream().filter(Suspect::canTraceOn).toList();
            parallel.forEach("Tracing further", source.name(), open, (one, worker) -> {
                List<BenchmarkSpec> rest = one.specs().subList(one.traces.size(), one.pairs.size());
                one.traces.addAll(tracer.trace(rest, one.jvmOptions, false, worker, deadline));
            });
            Set<String> met = new HashSet<>();
            suspects.forEach(one -> one.traces.forEach(trace -> met.addAll(trace.methods())));
            suspects.forEach(one -> assign(one, met, change));
        }
    }

    /** By method, its lines of JMH's list, as words. They hold its modes, parameters, threads and JVM options. */
    private static Map<String, Set<List<String>>> definitions(ClassPathFiles files) {
        return files.lines(BuildChange.BENCHMARK_LIST).stream()
                .map(line -> List.of(line.split(" ")))
                .filter(words -> words.size() > METHOD)
                .collect(Collectors.groupingBy(
                        words -> words.get(USER_CLASS) + "." + words.get(METHOD), HashMap::new, Collectors.toSet()));
    }

    /** Marks the other pairs to be skipped. Those that name a changed method come first, in case tracing runs out of time. */
    private List<Suspect> suspects(
            List<ForkPairs> pairs,
            BuildChange change,
            Map<String, Set<List<String>>> before,
            Map<String, Set<List<String>>> after) {
        List<Suspect> suspects = new ArrayList<>();
        progress.begin("Finding what the change can touch", 0);
        pairs.stream()
                .collect(Collectors.groupingBy(pair -> pair.now.spec.method(), LinkedHashMap::new, Collectors.toList()))
                .forEach((method, ofMethod) -> {
                    Set<List<String>> lines = after.getOrDefault(method, Set.of());
                    List<String> line = lines.stream().findFirst().orElse(List.of());
                    boolean redefined = line.isEmpty()
                            || !lines.equals(before.get(ofMethod.get(0).old.spec.method()));
                    List<String> options = options(line);
                    Exposure exposure = change.exposureOf(line.isEmpty() ? "" : line.get(GENERATED_CLASS), options);
                    boolean loads = options.stream().anyMatch(LOADING_OPTION.asMatchPredicate());
                    if (redefined || exposure.possible() || (loads && change.exists())) {
                        suspects.add(new Suspect(
                                ofMethod,
                                exposure,
                                redefined,
                                options.stream()
                                        .filter(TRACED_OPTION.asMatchPredicate())
                                        .toList(),
                                new ArrayList<>()));
                    } else {
                        ofMethod.forEach(pair -> pair.impact = Impact.NONE);
                    }
                });
        progress.end();
        suspects.sort(Comparator.comparing(suspect -> suspect.exposure.methods().isEmpty()));
        return suspects;
    }

    /** The words among which a fork's JVM options are. */
    private List<String> options(List<String> definition) {
        return Stream.of(
                        OPTION_VARIABLES.stream()
                                .map(name -> setup.environment().getOrDefault(name, "")),
                        definition.stream(),
                        setup.options().stream())
                .flatMap(texts -> texts)
                .flatMap(text ->
                        Arrays.stream(text.replaceFirst("^--?jvmArgs\\w*=", "").split("\\s+")))
                .toList();
    }

    /** @param met the changed methods that some trace met. A pair that only may run one must not count as covering it. */
    private static void assign(Suspect suspect, Set<String> met, BuildChange change) {
        List<Trace> traces = suspect.traces;
        Set<String> reachable = new TreeSet<>(suspect.exposure.methods());
        reachable.removeAll(met);
        boolean certain = suspect.redefined || change.touchesAll();
        for (int i = 0; i < suspect.pairs.size(); i++) {
            suspect.pairs.get(i).impact = i < traces.size()
                    ? new Impact(
                            certain || traces.get(i).touched() ? Tier.MEASURE : Tier.SCREEN,
                            traces.get(i).methods())
                    : new Impact(Tier.MEASURE, reachable);
        }
    }
}
