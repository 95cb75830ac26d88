package dev.assay.grader.timing.bench;

import dev.assay.grader.program.Source;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.UniqueNames;
import dev.assay.grader.timing.Parameters;
import dev.assay.grader.timing.programs.Variant;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Each chosen program with each combination of the parameters' values. The programs change fastest. */
final class ProgramVariants {
    /** The programs, with their placeholders filled in. */
    final ProgramSelection selection;

    private final BenchVariants settings;
    private final List<ProgramSelection.Choice> templates;
    private final List<Map<String, String>> combinations;

    /** The position in {@link #selection} of each name that {@link #sources} has given. */
    private final Map<String, Integer> positions = new HashMap<>();

    /** For each chosen program, the name without the parameters' values. */
    private final Map<Integer, String> programNames = new HashMap<>();

    /** @throws InputException if the settings do not fit the programs */
    ProgramVariants(ProgramSelection programs, BenchVariants settings) {
        this.settings = settings;
        this.templates = programs.programs();
        this.combinations = settings.parameters().combinations();
        List<ProgramSelection.Choice> expanded = new ArrayList<>();
        for (Map<String, String> values : combinations) {
            for (ProgramSelection.Choice template : templates) {
                expanded.add(
                        new ProgramSelection.Choice(template.isCommand(), Parameters.expand(template.text(), values)));
            }
        }
        selection = programs.withPrograms(expanded);
        if (hasParameters()
                && (templates.isEmpty() || !programs.submissionDirectories().isEmpty())) {
            throw new InputException(
                    "-L or -P",
                    "parameters need programs that are named one by one",
                    "name them with --command or --solution");
        }
        if (hasParameters() || settings.names().size() > templates.size()) {
            checkCount("--command-name", settings.names(), templates.isEmpty() ? 0 : 1);
        }
        checkCount("--prepare", settings.prepares(), 1);
        if (settings.names().stream().anyMatch(String::isBlank)) {
            throw new InputException("--command-name", "the name is empty", "give one; is a shell variable unset?");
        }
    }

    private boolean hasParameters() {
        return !settings.parameters().values().isEmpty();
    }

    private void checkCount(String flag, List<String> given, int forAll) {
        int count = given.size();
        if (count > forAll
                && count != templates.size()
                && count != selection.programs().size()) {
            throw new InputException(
                    flag,
                    "it is given " + Text.count(count, "time") + ", for "
                            + Text.count(templates.size(), "named program"),
                    "give it once for each --command or --solution, in the same order");
        }
    }

    /** One source for each program of {@link #selection}, with a unique name. {@code directory} is absolute. */
    List<Source> sources(Path directory) {
        List<Source> plain = selection.sources(directory);
        List<Source> sources = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        Set<String> takenPrograms = new HashSet<>();
        for (int i = 0; i < plain.size(); i++) {
            Source source = plain.get(i);
            String template = nameTemplate(i)
                    .orElse(
                            hasParameters()
                                    ? templates.get(i % templates.size()).text()
                                    : source.name());
            Map<String, String> unnamed = new TreeMap<>(values(i));
            unnamed.keySet()
                    .removeIf(parameter -> hasNameEach() || template.contains(Parameters.placeholder(parameter)));
            String name = UniqueNames.claim(Parameters.append(Parameters.expand(template, values(i)), unnamed), taken);
            if (i < templates.size()) {
                String program =
                        hasParameters() && hasNameEach() ? templates.get(i).text() : template;
                programNames.put(i, UniqueNames.claim(program, takenPrograms));
            }
            positions.put(name, i);
            sources.add(source.withName(name));
        }
        return sources;
    }

    private boolean hasNameEach() {
        return combinations.size() > 1
                && settings.names().size() == selection.programs().size();
    }

    private Optional<String> nameTemplate(int position) {
        List<String> names = settings.names();
        return hasParameters()
                ? Optional.ofNullable(pick(names, position))
                : names.stream().skip(position).findFirst();
    }

    /** The list has no entry, one for all, one for each program, or one for each program and combination. */
    private static @Nullable String pick(List<String> given, int position) {
        return given.isEmpty() ? null : given.get(position % given.size());
    }

    private Map<String, String> values(int position) {
        return combinations.get(position / Math.max(1, templates.size()));
    }

    /**
     * @param name as {@link #sources} gave it, or that of a suite's own solution
     * @param suffix what is added to the name of an old version
     * @param directory where its hooks run
     * @param place that directory, for messages
     */
    Variant variant(String name, String suffix, Path directory, String place) {
        int position = positions.getOrDefault(name, 0);
        Map<String, String> values = values(position);
        return new Variant(
                (positions.containsKey(name) ? programNames.getOrDefault(position % templates.size(), name) : name)
                        + suffix,
                values,
                hook("--setup", settings.setup(), values, directory, place),
                hook("--prepare", pick(settings.prepares(), position), values, directory, place),
                hook("--cleanup", settings.cleanup(), values, directory, place),
                settings.ignoreFailure());
    }

    private static Variant.@Nullable Hook hook(
            String flag, @Nullable String template, Map<String, String> values, Path directory, String place) {
        return template == null ? null : new Variant.Hook(flag, Parameters.expand(template, values), directory, place);
    }
}
