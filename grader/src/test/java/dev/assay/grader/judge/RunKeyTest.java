package dev.assay.grader.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.suite.CaseCommand;
import dev.assay.grader.suite.CaseLimits;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.TestCase.CaseConfig;
import dev.assay.grader.suite.UnitTests;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunKeyTest {
    /** A value for a component, and whether it makes another run and another result. */
    private record Change(Object value, boolean changesRun, boolean changesResult) {}

    /** A component that is missed would make cases share or reuse a wrong result, with no error. */
    @Test
    void everyComponentOfACaseIsAccountedFor(@TempDir Path files) throws Exception {
        Path input = Files.writeString(files.resolve("1.in"), "1");
        Map<String, Change> changes = new HashMap<>(Map.of(
                "group",
                new Change("other", false, true),
                "points",
                new Change(2.0, false, true),
                "args",
                new Change(List.of("-v"), true, true),
                "files",
                new Change(files, true, true),
                "checkerArgs",
                new Change(List.of("case_sensitive"), true, true),
                "validatorArgs",
                new Change(Map.of("", List.of("n=1")), false, false),
                "exitCode",
                new Change(1, true, true),
                "limits",
                new Change(new CaseLimits(2.0, null, null), true, true),
                "hidden",
                new Change(true, false, false),
                "shared",
                new Change("1", false, false)));
        UnitTests tests = new UnitTests(
                UnitTests.Framework.PYTEST,
                new TreeMap<>(),
                new TreeMap<>(),
                List.of(),
                Set.of(),
                List.of(),
                null,
                Map.of(),
                "",
                false);
        changes.put(
                "unitTest", new Change(new UnitTests.Test(tests, "test_a.py::test_b", "test_a.py", 0, 0), true, true));
        changes.put("command", new Change(CaseCommand.of("./main", ""), true, true));
        changes.put("errorAnswer", new Change(new TestCase.ErrorAnswer("", false), true, true));
        RecordComponent[] components = CaseConfig.class.getRecordComponents();
        assertThat(components)
                .extracting(RecordComponent::getName)
                .containsExactlyInAnyOrderElementsOf(changes.keySet());

        TestCase base = new TestCase("1", input, input, CaseConfig.NONE.worth("group", 1.0));
        for (RecordComponent component : components) {
            Change change = changes.get(component.getName());
            TestCase changed = base.with(replace(base.caseConfig(), component.getName(), change.value()));
            assertThat(!changed.caseConfig()
                            .runSettings()
                            .equals(base.caseConfig().runSettings()))
                    .as("%s makes another run", component.getName())
                    .isEqualTo(change.changesRun());
            assertThat(!RunKey.ofCase(changed).equals(RunKey.ofCase(base)))
                    .as("%s changes the fingerprint", component.getName())
                    .isEqualTo(change.changesResult());
        }
    }

    private static CaseConfig replace(CaseConfig config, String name, Object value)
            throws ReflectiveOperationException {
        RecordComponent[] components = CaseConfig.class.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        Object[] values = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            values[i] = components[i].getName().equals(name)
                    ? value
                    : components[i].getAccessor().invoke(config);
        }
        return CaseConfig.class.getDeclaredConstructor(types).newInstance(values);
    }
}
