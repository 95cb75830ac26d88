package dev.assay.grader.suite.formats.kattis;

import dev.assay.grader.suite.BuildExtras;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of one folder or case of a Kattis package's data. They override those of the folders above it. */
final class GroupYaml {
    private static final String LEGACY_SCORING = "on_reject grading grader_flags accept_score reject_score range";
    private static final String NEW_SCORING =
            "max_score score_aggregation require_pass scoring static_validation_score";
    private static final String LEGACY_KEYS = LEGACY_SCORING + " input_validator_flags output_validator_flags"
            + " args input_validator_args output_validator_args answer_validator_args";
    private static final String NEW_KEYS = "args input_validator_args output_validator_args input_validator_flags"
            + " output_validator_flags " + NEW_SCORING
            + " answer_validator_args static_validator_args input_visualizer_args output_visualizer_args full_feedback hint description";

    /** Relative to the package; null if there is no such file. */
    final @Nullable String file;

    private final YamlNode own;
    private final @Nullable GroupYaml above;

    /** Reads the first of the files that exists. */
    GroupYaml(
            PackageContext context,
            ProblemYaml problem,
            BuildExtras buildExtras,
            @Nullable GroupYaml above,
            String... candidates)
            throws IOException {
        this.above = above;
        file = Stream.of(candidates).filter(context::hasFile).findFirst().orElse(null);
        if (file == null) {
            Stream.of(candidates).forEach(context::expectExtension);
        }
        own = file == null
                ? Yaml.parse("", context.location.shown())
                : Yaml.parse(buildExtras.fill(context.text(file)), context.location.where(file));
        if (file != null) {
            // problemtools scores a package in the draft format by the legacy keys of its testdata.yaml.
            String newKeys =
                    problem.isDraft && file.endsWith("/testdata.yaml") ? NEW_KEYS + " " + LEGACY_SCORING : NEW_KEYS;
            context.expectKeys(file, "", own, problem.isLegacy ? LEGACY_KEYS : newKeys);
        }
    }

    /** The value of the first key by which this file scores in the legacy way. */
    Optional<YamlNode> legacyScoring() {
        return firstOwn(LEGACY_SCORING);
    }

    /** The value of the first key by which this file scores in the new way. */
    Optional<YamlNode> newScoring() {
        return firstOwn(NEW_SCORING);
    }

    private Optional<YamlNode> firstOwn(String keys) {
        return Stream.of(keys.split(" ")).flatMap(key -> own(key).stream()).findFirst();
    }

    Optional<YamlNode> own(String key) {
        return PackageContext.value(own, key);
    }

    /** From the nearest file that has one of the keys. A key with no value clears the inherited value. */
    Optional<YamlNode> inherited(String... keys) {
        for (String key : keys) {
            if (own.get(key).isPresent()) {
                return own(key);
            }
        }
        return above == null ? Optional.empty() : above.inherited(keys);
    }

    /** A key of the new format, or the one that stood for it under {@code scoring} in early drafts. */
    Optional<YamlNode> scoring(String key, String early) {
        return own(key).or(() -> PackageContext.value(PackageContext.section(own, "scoring"), early));
    }

    /** How a case with these settings is run. {@code flags} come before the checker's own arguments. */
    TestCase.CaseConfig caseConfig(List<String> flags, @Nullable Path files) {
        List<String> args = inherited("args").map(PackageContext::words).orElse(List.of());
        List<String> checkerArgs = new ArrayList<>(flags);
        inherited("output_validator_args", "output_validator_flags")
                .map(node -> node.isMap() ? PackageContext.section(node, "flags") : node)
                .ifPresent(node -> checkerArgs.addAll(PackageContext.words(node)));
        Map<String, List<String>> validatorArgs = new TreeMap<>();
        inherited("input_validator_args", "input_validator_flags").ifPresent(node -> {
            if (!node.isMap()) {
                validatorArgs.put(TestCase.CaseConfig.EVERY_VALIDATOR, PackageContext.words(node));
            } else if (node.get("flags").isPresent()) {
                String name = PackageContext.value(node, "name")
                        .map(YamlNode::text)
                        .orElse(TestCase.CaseConfig.EVERY_VALIDATOR);
                validatorArgs.put(name, PackageContext.words(PackageContext.section(node, "flags")));
            } else {
                node.map().forEach((name, value) -> validatorArgs.put(name, PackageContext.words(value)));
            }
        });
        inherited("answer_validator_args").ifPresent(node -> {
            Map<String, YamlNode> byName =
                    node.isMap() ? node.map() : Map.of(TestCase.CaseConfig.EVERY_VALIDATOR, node);
            byName.forEach((name, value) ->
                    validatorArgs.put(TestCase.CaseConfig.OF_ANSWERS + name, PackageContext.words(value)));
        });
        return TestCase.CaseConfig.NONE
                .with()
                .args(args)
                .files(files)
                .checkerArgs(checkerArgs)
                .validatorArgs(validatorArgs)
                .build();
    }
}
