package dev.assay.grader.suite.formats.cms;

import dev.assay.grader.model.Validation;
import dev.assay.grader.suite.BuildExtras;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.CompareMode;
import dev.assay.grader.suite.Dialect;
import dev.assay.grader.suite.FormatAdvice;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.SettingValues;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.SourceExtensions;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.formats.GroupedCases;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.suite.formats.ProgramFinder;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the limits and the programs of a CMS task. */
final class CmsTask {
    static final String FILE = "task.yaml";

    private static final String KEYS = "time_limit timeout memory_limit memlimit infile outfile n_input total_value"
            + " score_type score_type_parameters output_only output_only_testcases num_processes user_io"
            // The rest cannot change what a program earns on the cases.
            + " name nome_breve title nome version primary_language public_testcases risultati feedback_level"
            + " score_mode score_precision output_optional_testcases syllabuslevel difficulty"
            + " max_submission_number max_user_test_number min_submission_interval min_user_test_interval"
            + " token_mode token_max_number token_min_interval token_gen_initial token_gen_number"
            + " token_gen_interval token_gen_max token_initial token_total token_gen_time token_max";

    /** The languages whose ids are not their extensions. */
    private static final Map<String, String> LANGUAGES =
            Map.of("rs", "rust", "hs", "haskell", "cs", "csharp", "pas", "pascal");

    private final PackageContext context;
    private final YamlNode yaml;

    CmsTask(PackageContext context) {
        this.context = context;
        this.yaml = context.yaml(FILE);
    }

    Suite suite(Settings given, FormatAdvice advice) throws IOException {
        if (yaml.isNull()) {
            throw new InputException(context.location.where(FILE), "it is empty", "restore the settings of the task");
        }
        context.expectKeys(FILE, "", yaml, KEYS);
        JuryProgram manager = juryProgram("check/manager", "cor/manager");
        JuryProgram checker = manager == null ? juryProgram("check/checker", "cor/correttore") : null;
        refuseOtherTaskTypes(manager != null);
        boolean comparesOutput = manager == null && checker == null;
        List<Path> drivers = sourcesNamed("sol", manager == null ? "grader" : "stub");
        TestCase.CaseConfig caseConfig = TestCase.CaseConfig.NONE
                .withHidden(true)
                .withArgs(manager != null && usesPipes(!drivers.isEmpty()) ? CheckerConfig.MANAGER_PIPES : List.of());
        GroupedCases grouped = new CmsCases(context, yaml, caseConfig, manager == null).read(comparesOutput);
        Settings settings = given.over(settings(manager == null, comparesOutput));
        context.noteMissingTimeLimit(settings);
        SuiteLocation location = context.location;
        ProblemConfig config = new ProblemConfig(
                new CheckerConfig(
                        null,
                        checker == null ? List.of() : List.of(checker),
                        manager,
                        1,
                        CheckerConfig.Points.ABSOLUTE,
                        null),
                grouped.scoring(),
                Validation.TimeRule.USUAL,
                buildExtras(drivers),
                ProgramFinder.validators(location.root()),
                List.of(),
                advice,
                context.location.boundary(),
                ProblemConfig.DataRules.NONE);
        return new Suite(
                location.name(),
                location.origin(),
                location.root(),
                TestCase.markShared(grouped.cases()),
                settings,
                solutions(),
                context.findings,
                config);
    }

    /** The value under a key, or else under its Italian name. */
    private Optional<YamlNode> value(String key, String italian) {
        return PackageContext.value(yaml, key).or(() -> PackageContext.value(yaml, italian));
    }

    private void refuseOtherTaskTypes(boolean hasManager) {
        YamlNode outputOnly = PackageContext.value(yaml, "output_only").orElse(null);
        if (outputOnly != null && SettingValues.toggleAt(outputOnly)) {
            throw PackageContext.unsupported(
                    outputOnly,
                    "output_only",
                    "Assay judges programs; remove the key to judge one that writes the outputs");
        }
        YamlNode someCases = PackageContext.value(yaml, "output_only_testcases").orElse(null);
        if (someCases != null && !someCases.text().isEmpty()) {
            throw PackageContext.unsupported(
                    someCases, "output_only_testcases", "remove the key to run programs on those cases too");
        }
        YamlNode processes = PackageContext.value(yaml, "num_processes").orElse(null);
        if (hasManager && processes != null && PackageContext.number(processes) != 1) {
            throw PackageContext.unsupported(
                    processes,
                    "num_processes other than 1",
                    "judge this task in CMS; here a manager talks to one process");
        }
    }

    /** Whether a solution opens named pipes to the manager, in place of its standard streams. */
    private boolean usesPipes(boolean hasStubs) {
        YamlNode mode = PackageContext.value(yaml, "user_io").orElse(null);
        if (mode != null && !List.of("std_io", "fifo_io").contains(mode.text())) {
            throw new InputException(mode.where(), "user_io is " + Text.quote(mode.text()), "write std_io or fifo_io");
        }
        return mode == null ? hasStubs : mode.text().equals("fifo_io");
    }

    private Settings settings(boolean isBatch, boolean comparesOutput) {
        // A checker that is given as a flag is most likely the task's own.
        Settings settings = Settings.NONE.with(Setting.CHECKER_PROTOCOL, JuryProgram.Protocol.CMS);
        settings = withLimit(settings, Setting.TIME_LIMIT, value("time_limit", "timeout"), "s");
        settings = withLimit(settings, Setting.MEMORY_LIMIT, value("memory_limit", "memlimit"), "MiB");
        if (isBatch) {
            settings = withFile(settings, Setting.INPUT_FILE, "infile", "input.txt");
            settings = withFile(settings, Setting.OUTPUT_FILE, "outfile", "output.txt");
        }
        return comparesOutput ? settings.with(Setting.COMPARE, CompareMode.LINES) : settings;
    }

    private Settings withLimit(Settings settings, Setting<?> setting, Optional<YamlNode> limit, String unit) {
        limit.ifPresent(PackageContext::number);
        return limit.map(node -> context.with(settings, setting, node.text().strip() + unit, node.where()))
                .orElse(settings);
    }

    /** An absent key means the usual file, and an empty one the standard stream. */
    private Settings withFile(Settings settings, Setting<String> setting, String key, String usual) {
        YamlNode node = yaml.get(key).orElse(null);
        if (node == null) {
            return settings.with(setting, usual);
        }
        return node.isNull() || node.text().isEmpty()
                ? settings
                : context.with(settings, setting, node.text(), node.where());
    }

    /** CMS takes the executable. Its source is preferred here, since the executable may be stale, or for another machine. */
    private @Nullable JuryProgram juryProgram(String... places) throws IOException {
        for (String place : places) {
            String folder = place.substring(0, place.indexOf('/'));
            List<Path> sources = sourcesNamed(folder, place.substring(folder.length() + 1));
            if (sources.size() == 1 || context.hasFile(place)) {
                String name = sources.size() == 1 ? folder + "/" + FileNames.name(sources.get(0)) : place;
                return ProgramFinder.juryProgram(name, context.path(name)).withProtocol(JuryProgram.Protocol.CMS);
            }
            if (!sources.isEmpty()) {
                throw new InputException(
                        context.location.where(place),
                        "this program is not built, and has several sources",
                        "build it, or keep one source");
            }
        }
        return null;
    }

    private List<Path> sourcesNamed(String folder, String stem) throws IOException {
        return context.names(folder).stream()
                .filter(name ->
                        SourceExtensions.includes(name) && FileNames.stem(name).equals(stem))
                .map(name -> context.path(folder + "/" + name))
                .toList();
    }

    /** Where there are graders or stubs, a language that has none cannot be used. */
    private BuildExtras buildExtras(List<Path> drivers) throws IOException {
        List<Path> resources = new ArrayList<>(drivers);
        List<String> languages = new ArrayList<>();
        for (Path driver : drivers) {
            String name = FileNames.name(driver);
            String extension = name.substring(name.lastIndexOf('.') + 1);
            languages.add(LANGUAGES.getOrDefault(extension, extension));
        }
        for (String name : drivers.isEmpty() ? List.<String>of() : context.names("sol")) {
            if (JuryProgram.isHeader(context.path("sol/" + name))) {
                resources.add(context.path("sol/" + name));
            }
        }
        return BuildExtras.NONE
                .with()
                .resources(resources)
                .languages(languages)
                .dialects(Dialect.defining("EVAL"))
                .module(value("name", "nome_breve").map(YamlNode::text).orElse(BuildExtras.NONE.module()))
                .build();
    }

    /** Only the official solution has an expected result. The others are run to show their scores. */
    private List<ReferenceSolution> solutions() throws IOException {
        List<ReferenceSolution> solutions = new ArrayList<>();
        for (String name : context.names("sol")) {
            String stem = FileNames.stem(name);
            if (SourceExtensions.includes(name) && !stem.matches("grader|stub|template.*|.*lib")) {
                solutions.add(new ReferenceSolution(
                        "sol/" + name,
                        context.path("sol/" + name),
                        List.of(),
                        stem.equals("solution") || stem.equals("soluzione") ? "accepted" : "other"));
            }
        }
        return solutions;
    }
}
