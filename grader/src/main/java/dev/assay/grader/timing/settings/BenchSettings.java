package dev.assay.grader.timing.settings;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.suite.SettingValues;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNames;
import dev.assay.grader.support.yaml.YamlNode;
import dev.assay.grader.timing.Direction;
import dev.assay.grader.timing.importers.JmhFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A project's {@code assay-bench.yaml}: its thresholds, its ignored benchmarks, and what its gate runs. */
public final class BenchSettings {
    public static final String FILE_NAME = "assay-bench.yaml";

    private static final List<String> METRICS = Metric.jsonNames();

    /** Where the file's relative paths start. */
    public final Path directory;

    final Optional<Double> threshold;
    public final Optional<String> base;
    public final List<Path> modules;
    public final Optional<String> build;
    public final List<Path> shared;
    final List<Entry> entries = new ArrayList<>();
    final List<Rename> renames = new ArrayList<>();
    final List<Glob> gateOnly;

    private final List<String> gateArguments;
    private final String gateLocation;

    /**
     * One pattern of an entry under {@code benchmarks}.
     *
     * @param metrics those that the threshold, or the ignoring, applies to; none means all
     */
    record Entry(
            Glob pattern,
            String where,
            List<String> metrics,
            Optional<Double> threshold,
            boolean ignored,
            Direction direction,
            Optional<MinChange> minChange) {
        boolean decides(String name, String metric) {
            return (ignored || threshold.isPresent())
                    && (metrics.isEmpty() || metrics.contains(metric))
                    && covers(pattern, name);
        }

        boolean isStricterThan(Optional<Double> general) {
            return threshold.isPresent()
                    && (metrics.isEmpty() ? METRICS : metrics)
                            .stream()
                                    .anyMatch(metric ->
                                            threshold.get() < general.orElse(Metric.defaultThresholdOf(metric)));
        }
    }

    private BenchSettings(Path directory, YamlNode file) {
        this.directory = directory;
        file.allowOnly(List.of("threshold", "benchmarks", "gate"));
        threshold = file.get("threshold").map(BenchSettings::percentage);
        file.get("benchmarks").ifPresent(list -> list.list().forEach(this::add));
        Optional<YamlNode> gate = file.get("gate");
        gate.ifPresent(section -> section.allowOnly(List.of("base", "modules", "build", "share", "arguments", "only")));
        gateOnly = gate.flatMap(section -> section.get("only")).map(YamlNode::texts).orElse(List.of()).stream()
                .map(Glob::flat)
                .toList();
        gateLocation = gate.orElse(file).where();
        base = gate.flatMap(section -> section.get("base")).map(YamlNode::text);
        modules = gate.flatMap(section -> section.get("modules")).map(YamlNode::texts).orElse(List.of()).stream()
                .map(FileNames::path)
                .toList();
        build = gate.flatMap(section -> section.get("build")).map(YamlNode::text);
        shared = gate.flatMap(section -> section.get("share")).map(YamlNode::texts).orElse(List.of()).stream()
                .map(FileNames::path)
                .toList();
        gateArguments = gate.flatMap(section -> section.get("arguments"))
                .map(words -> words.list().stream().map(YamlNode::text).toList())
                .orElse(List.of());
    }

    /** Reads the named file, or else the nearest one up to the top of the git checkout. With no file, nothing is set. */
    public static BenchSettings find(@Nullable Path named, Invocation invocation) {
        Path here = invocation.absoluteDirectory();
        Optional<Path> file = named == null ? nearest(here) : Optional.of(named);
        if (file.isEmpty()) {
            return new BenchSettings(here, Yaml.parse("", FILE_NAME));
        }
        Path path = here.resolve(file.get());
        return new BenchSettings(
                FileTrees.parent(path), Yaml.read(path, file.get().toString()));
    }

    /** The command-line words under {@code gate: arguments:}. */
    public List<String> gateArguments() {
        return gateArguments;
    }

    /** Where a relative path in the file leads. */
    public Path resolve(Path path) {
        return directory.resolve(path);
    }

    /** The file and line of {@link #gateArguments()}, for messages. */
    public String gateLocation() {
        return gateLocation;
    }

    private static Optional<Path> nearest(Path here) {
        List<Path> directories = new ArrayList<>();
        for (Path directory = here; directory != null; directory = directory.getParent()) {
            directories.add(directory);
            if (Files.exists(directory.resolve(".git"))) {
                return firstIn(directories).map(here::relativize);
            }
        }
        // Outside a checkout, a file further up may belong to another project.
        return firstIn(List.of(here)).map(here::relativize);
    }

    private static Optional<Path> firstIn(List<Path> directories) {
        for (Path directory : directories) {
            Optional<Path> file = YamlNames.find(directory, FILE_NAME);
            if (file.isPresent()) {
                return file;
            }
        }
        return Optional.empty();
    }

    private void add(YamlNode entry) {
        entry.allowOnly(List.of("match", "metric", "threshold", "ignore", "better", "was", "min-change"));
        List<String> patterns = entry.get("match").map(YamlNode::texts).orElse(List.of());
        Optional<Double> own = entry.get("threshold").map(BenchSettings::percentage);
        boolean ignored = entry.get("ignore").map(SettingValues::toggleAt).orElse(false);
        Optional<Direction> better = entry.get("better").map(BenchSettings::direction);
        Optional<MinChange> minChange = entry.get("min-change").map(node -> parsed(node, MinChange::parse));
        List<String> was = entry.get("was").map(YamlNode::texts).orElse(List.of());
        boolean saysMore = better.isPresent() || minChange.isPresent() || !was.isEmpty();
        if (patterns.isEmpty() || (ignored ? own.isPresent() : own.isEmpty() && !saysMore)) {
            throw new InputException(
                    entry.where(),
                    "an entry needs \"match\", and either a threshold or \"ignore: true\", but not both; \"min-change\", \"was\" or, for a counter, \"better\" is enough too",
                    "write it like {match: \"*Parse*\", threshold: 10%}");
        }
        List<String> metrics = entry.get("metric").map(YamlNode::texts).orElse(List.of());
        for (String metric : metrics) {
            if (!METRICS.contains(metric)) {
                throw new InputException(
                        entry.where(),
                        Text.quote(metric) + " is not a metric",
                        "use one of " + String.join(", ", METRICS));
            }
        }
        if (!was.isEmpty() && patterns.size() > 1) {
            throw new InputException(
                    entry.where(), "\"was\" needs a single \"match\"", "give each renaming an entry of its own");
        }
        was.forEach(old -> renames.add(Rename.of(old, patterns.get(0), entry.where())));
        for (String pattern : patterns) {
            entries.add(new Entry(
                    Glob.flat(pattern),
                    entry.where(),
                    metrics,
                    own,
                    ignored,
                    better.orElse(Direction.UNKNOWN),
                    minChange));
        }
    }

    private static Direction direction(YamlNode node) {
        return switch (node.text()) {
            case "higher" -> Direction.HIGHER;
            case "lower" -> Direction.LOWER;
            default ->
                throw new InputException(
                        node.where(),
                        Text.quote(node.text()) + " is not a direction",
                        "write better: higher, or better: lower");
        };
    }

    private static double percentage(YamlNode node) {
        return parsed(node, ThresholdPolicy::parsePercentage);
    }

    private static <T> T parsed(YamlNode node, Function<String, T> parser) {
        try {
            return parser.apply(node.text());
        } catch (BadValueException e) {
            throw new InputException(List.of(e.at(node.where())));
        }
    }

    /** Whether the gate times this benchmark when its workload comes from this file. */
    boolean isGated(String name) {
        return gateOnly.isEmpty() || gateOnly.stream().anyMatch(pattern -> covers(pattern, name));
    }

    /** What is said of a JMH benchmark holds for its sub-scores too. */
    public static boolean covers(Glob pattern, String name) {
        return pattern.matches(name) || pattern.matches(JmhFile.withoutLabel(name));
    }

    /** The first entry that decides about a benchmark's metric. */
    Optional<Entry> entryFor(String name, String metric) {
        return entries.stream().filter(entry -> entry.decides(name, metric)).findFirst();
    }

    Optional<MinChange> minChangeFor(Comparison row) {
        return entries.stream()
                .filter(entry -> entry.metrics().isEmpty() || entry.metrics().contains(row.metric()))
                .filter(entry -> entry.minChange().isPresent() && covers(entry.pattern(), row.name()))
                .flatMap(entry -> entry.minChange().stream())
                .filter(floor -> floor.fits(new Unit(row.unit())))
                .findFirst();
    }

    Direction direction(String name) {
        return entries.stream()
                .filter(entry -> entry.direction() != Direction.UNKNOWN
                        && entry.pattern().matches(name))
                .map(Entry::direction)
                .findFirst()
                .orElse(Direction.UNKNOWN);
    }
}
