package dev.assay.grader.cli;

import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** A project's file of thresholds and ignored benchmarks, and of what its gate runs. */
final class BenchSettings {
    static final String FILE_NAME = "assay-bench.yaml";

    private static final List<String> METRICS = List.of("cpu", "wall", "memory", "score", "allocation");

    /** Where the file's relative paths start. */
    final Path directory;

    final Optional<Double> threshold;
    final Optional<String> build;
    final List<String> gateArguments;

    /** Where {@link #gateArguments} stand, for messages. */
    final String gatePlace;

    private final List<Entry> entries = new ArrayList<>();
    private final List<Glob> gateOnly;

    /** A threshold for the benchmarks that match. With none, they are ignored. With no metrics, it is for all. */
    private record Entry(Glob pattern, List<String> metrics, OptionalDouble threshold) {}

    private BenchSettings(Path directory, YamlNode file) {
        this.directory = directory;
        file.allowOnly(List.of("threshold", "benchmarks", "gate"));
        threshold = file.get("threshold").map(BenchSettings::percentage);
        file.get("benchmarks").ifPresent(list -> list.list().forEach(this::add));
        Optional<YamlNode> gate = file.get("gate");
        gate.ifPresent(section -> section.allowOnly(List.of("build", "arguments", "only")));
        gateOnly = gate.flatMap(section -> section.get("only")).map(YamlNode::texts).orElse(List.of()).stream()
                .map(pattern -> Glob.of(flat(pattern)))
                .toList();
        gatePlace = gate.orElse(file).where();
        build = gate.flatMap(section -> section.get("build")).map(YamlNode::text);
        gateArguments = gate.flatMap(section -> section.get("arguments"))
                .map(words -> words.list().stream().map(YamlNode::text).toList())
                .orElse(List.of());
    }

    /** The file that was named, or else the nearest one from here up to the top of the git checkout, if there is any. */
    static BenchSettings find(List<Path> named) {
        Path here = Path.of("").toAbsolutePath();
        Optional<Path> file = named.isEmpty() ? nearest(here) : Optional.of(named.get(named.size() - 1));
        return file.isPresent()
                ? new BenchSettings(FileTrees.parent(file.get().toAbsolutePath()), Yaml.read(file.get()))
                : new BenchSettings(here, Yaml.parse("", FILE_NAME));
    }

    private static Optional<Path> nearest(Path here) {
        List<Path> candidates = new ArrayList<>();
        for (Path directory = here; directory != null; directory = directory.getParent()) {
            candidates.add(here.relativize(directory.resolve(FILE_NAME)));
            if (Files.exists(directory.resolve(".git"))) {
                return candidates.stream().filter(Files::exists).findFirst();
            }
        }
        // Outside a checkout, a file further up may be anyone's.
        return Optional.of(candidates.get(0)).filter(Files::exists);
    }

    private void add(YamlNode entry) {
        entry.allowOnly(List.of("match", "metric", "threshold", "ignore"));
        List<String> patterns = entry.get("match").map(YamlNode::texts).orElse(List.of());
        Optional<Double> own = entry.get("threshold").map(BenchSettings::percentage);
        boolean ignored =
                entry.get("ignore").map(YamlNode::text).filter("true"::equals).isPresent();
        if (patterns.isEmpty() || own.isPresent() == ignored) {
            throw new InputException(
                    entry.where(),
                    "an entry needs \"match\", and either a threshold or \"ignore: true\"",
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
        for (String pattern : patterns) {
            entries.add(new Entry(
                    Glob.of(flat(pattern)), metrics, own.map(OptionalDouble::of).orElse(OptionalDouble.empty())));
        }
    }

    /** A benchmark's name is no path, so {@code *} must cross its slashes too. */
    private static String flat(String text) {
        return text.replace('/', '\0');
    }

    private static double percentage(YamlNode node) {
        try {
            return ThresholdOptions.percentage(node.text());
        } catch (BadValueException e) {
            throw new InputException(List.of(e.at(node.where())));
        }
    }

    /** Whether the gate's short form is to time this benchmark. */
    boolean isGated(String name) {
        return gateOnly.isEmpty() || gateOnly.stream().anyMatch(pattern -> pattern.matches(flat(name)));
    }

    /** A warning for each pattern under {@code only} that chose nothing. A renamed benchmark leaves the gate that way. */
    List<Finding> idlePatterns(List<Comparison> made) {
        return gateOnly.stream()
                .filter(pattern -> made.stream().noneMatch(row -> pattern.matches(flat(row.name()))))
                .map(pattern -> Finding.warning(
                        FindingCode.PATTERN_UNUSED,
                        null,
                        null,
                        Text.quote(pattern.toString().replace('\0', '/')) + " under \"only\" matches no comparison",
                        "correct or remove it in " + FILE_NAME))
                .toList();
    }

    /** The first entry that matches decides, and {@code general} holds for the rest. */
    Thresholds thresholds(double general) {
        return (name, metric) -> entries.stream()
                .filter(entry -> (entry.metrics().isEmpty() || entry.metrics().contains(metric))
                        && entry.pattern().matches(flat(name)))
                .findFirst()
                .map(Entry::threshold)
                .orElse(OptionalDouble.of(general));
    }
}
