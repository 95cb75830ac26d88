package dev.assay.grader.cli;

import dev.assay.grader.run.SuiteSelection;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The flags that {@code assay.yaml} can also set. */
final class SettingOptions {
    private static final Map<Option, Setting<?>> SETTINGS = new HashMap<>();

    static final Command.Group LIMITS = group("Limits", Setting.LIMITS);
    static final Command.Group JUDGING = group("Judging", Setting.JUDGING);
    static final Command.Group SELECTION = group("Cases", Setting.SELECTION);
    static final Option CASES = SELECTION.options().get(Setting.SELECTION.indexOf(Setting.CASES));

    private SettingOptions() {}

    private static Command.Group group(String heading, List<Setting<?>> settings) {
        List<Option> options = new ArrayList<>();
        for (Setting<?> setting : settings) {
            String names =
                    (setting.equals(Setting.TIME_LIMIT) ? "-t " : setting.equals(Setting.MEMORY_LIMIT) ? "-m " : "")
                            + "--" + setting.name();
            Option option = setting.isRepeatable()
                    ? Option.values(names, setting.label(), setting.help())
                    : Option.value(names, setting.label(), setting.help());
            SETTINGS.put(option, setting);
            options.add(option);
        }
        return new Command.Group(heading, options);
    }

    /** The suites that the operands name, with the settings that the flags give. Reports every bad value at once. */
    static SuiteSelection suites(Arguments arguments, Context context) {
        Settings settings = Settings.NONE;
        List<Diagnostic> problems = new ArrayList<>();
        for (Arguments.Given given : arguments.given()) {
            Setting<?> setting = SETTINGS.get(given.option());
            try {
                settings = setting == null
                        ? settings
                        : settings.withText(
                                setting, given.value(), context.invocation().absoluteDirectory());
            } catch (BadValueException e) {
                problems.add(e.at(given.option().longName()));
            }
        }
        if (!problems.isEmpty()) {
            throw new InputException(problems);
        }
        return new SuiteSelection(arguments.operandPaths(), settings);
    }

    /** The given flags that can change a verdict, which a rerun command must repeat. */
    static List<String> rerunFlags(Arguments arguments) {
        return arguments.words(option -> LIMITS.options().contains(option)
                || JUDGING.options().contains(option)
                || RunOptions.BUILDING.options().contains(option));
    }
}
