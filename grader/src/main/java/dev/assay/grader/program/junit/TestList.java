package dev.assay.grader.program.junit;

import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Lists the tests. JUnit 5 knows its parameterised tests only once it runs, so it runs with their bodies skipped. */
final class TestList implements TestExecutionListener {
    private static final String VINTAGE = "junit-vintage";

    private final Channel channel;
    private final Map<String, String> sources = new HashMap<>();
    private @Nullable TestPlan plan;

    /** Skips the tests' bodies. JUnit loads it as a service. */
    public static final class DryRun implements InvocationInterceptor {
        @Override
        public void interceptTestMethod(
                Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
            call.skip();
        }

        @Override
        public void interceptTestTemplateMethod(
                Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
            call.skip();
        }

        @Override
        public void interceptDynamicTest(
                Invocation<Void> call, DynamicTestInvocationContext test, ExtensionContext context) {
            call.skip();
        }
    }

    TestList(Channel channel) {
        this.channel = channel;
    }

    void list() throws IOException {
        try (Stream<Path> broken = Files.list(Path.of(TestCompilerMain.CLASSES, TestCompilerMain.BROKEN))) {
            for (Path file : broken.toList()) {
                channel.send("problem", Files.readString(file));
            }
        }
        try (Stream<Path> noted = Files.list(Path.of(TestCompilerMain.CLASSES, TestCompilerMain.SOURCES))) {
            for (Path file : noted.toList()) {
                sources.put(String.valueOf(file.getFileName()), Files.readString(file));
            }
        }
        Path services = Files.createDirectories(Path.of(TestCompilerMain.CLASSES, "META-INF", "services"));
        Files.writeString(services.resolve("org.junit.jupiter.api.extension.Extension"), DryRun.class.getName());
        TestPlan all = LauncherFactory.create()
                .discover(LauncherDiscoveryRequestBuilder.request()
                        .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(Path.of(TestCompilerMain.CLASSES))))
                        .filters(EngineFilter.includeEngines("junit-jupiter", VINTAGE))
                        .build());
        List<TestIdentifier> classes = new ArrayList<>();
        all.getRoots().forEach(engine -> classes.addAll(all.getChildren(engine)));
        classes.sort((a, b) -> a.getLegacyReportingName().compareTo(b.getLegacyReportingName()));
        for (TestIdentifier type : classes) {
            if (isVintage(type)) {
                listVintage(all, type, className(type));
            } else {
                JUnitMain.execute(
                        List.of(DiscoverySelectors.selectUniqueId(type.getUniqueId())),
                        Map.of("junit.jupiter.extensions.autodetection.enabled", "true"),
                        this);
            }
        }
        channel.send("done");
    }

    /** A suite class names the tests of other classes again. */
    private void listVintage(TestPlan all, TestIdentifier node, String top) {
        if (node.getDisplayName().equals("initializationError")) {
            channel.send("problem", "JUnit 4 cannot set up " + top);
        } else if (node.isTest() && className(node).startsWith(top)) {
            send(node, annotations(node).stream().anyMatch(mark -> isNamed(mark, "Ignore")));
        }
        all.getChildren(node).forEach(child -> listVintage(all, child, top));
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        listBelow(node, true, reason);
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        if (node.isTest()) {
            send(node, false);
        }
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        if (!node.isTest() && result.getStatus() != TestExecutionResult.Status.SUCCESSFUL) {
            listBelow(node, false, result.getThrowable().map(String::valueOf).orElse(""));
        }
    }

    private void listBelow(TestIdentifier node, boolean isDisabled, String reason) {
        Set<TestIdentifier> children = plan == null ? Set.of() : plan.getChildren(node);
        if (node.isTest() || (isDisabled && children.isEmpty())) {
            send(node, isDisabled);
        } else if (children.isEmpty() || (!isDisabled && node.getSource().orElse(null) instanceof MethodSource)) {
            channel.send("problem", "the parameters of " + name(node) + " are not known: " + reason);
        }
        children.forEach(child -> listBelow(child, isDisabled, reason));
    }

    private void send(TestIdentifier test, boolean isDisabled) {
        String weight = "";
        String visibility = "";
        for (Annotation mark : annotations(test)) {
            if (isNamed(mark, "GradedTest")) {
                weight = value(mark, "max_score") + value(mark, "points");
                visibility = value(mark, "visibility");
            }
        }
        String top = className(test).split("\\$")[0];
        String file = sources.getOrDefault(top, top.replace('.', '/') + ".java");
        channel.send("test", test.getUniqueId(), name(test), file, weight, visibility, isDisabled ? "disabled" : "");
    }

    private static String name(TestIdentifier test) {
        String type = className(test);
        StringBuilder name =
                new StringBuilder(type.substring(type.lastIndexOf('.') + 1).replace('$', '.'));
        if (isVintage(test)) {
            return name + "." + test.getDisplayName();
        }
        StringBuilder numbers = new StringBuilder();
        for (UniqueId.Segment segment : test.getUniqueIdObject().getSegments()) {
            String value = segment.getValue();
            if (value.startsWith("#")) {
                numbers.append('[').append(value.substring(1)).append(']');
            } else if (value.contains("(")) {
                name.append('.').append(value, 0, value.indexOf('('));
            }
        }
        return name.append(numbers).toString();
    }

    private static String className(TestIdentifier node) {
        TestSource source = node.getSource().orElse(null);
        return source instanceof MethodSource method
                ? method.getClassName()
                : source instanceof ClassSource type ? type.getClassName() : "";
    }

    /** Those of the test's class, and then its own. */
    private static List<Annotation> annotations(TestIdentifier test) {
        List<Annotation> all = new ArrayList<>();
        TestSource source = test.getSource().orElse(null);
        if (source instanceof MethodSource method) {
            all.addAll(List.of(method.getJavaClass().getAnnotations()));
            all.addAll(List.of(method.getJavaMethod().getAnnotations()));
        } else if (source instanceof ClassSource type) {
            all.addAll(List.of(type.getJavaClass().getAnnotations()));
        }
        return all;
    }

    private static boolean isVintage(TestIdentifier node) {
        return node.getUniqueIdObject().getEngineId().orElse("").equals(VINTAGE);
    }

    /** Courses keep their own copies of Gradescope's annotation, in any package. */
    private static boolean isNamed(Annotation mark, String name) {
        return mark.annotationType().getSimpleName().equals(name);
    }

    /** Empty if it has no such element. */
    private static String value(Annotation mark, String element) {
        try {
            Method method = mark.annotationType().getMethod(element);
            method.setAccessible(true);
            return String.valueOf(method.invoke(mark));
        } catch (ReflectiveOperationException e) {
            return "";
        }
    }
}
