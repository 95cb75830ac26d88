package dev.assay.grader.timing.jmh;

import java.lang.reflect.Method;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Reads a benchmark's {@link Trait}s from its annotations. It runs in the host, whose class path has the user's jar. */
final class TraitScanner {
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final Set<Class<?>> seen = new HashSet<>();

    private TraitScanner() {}

    /** @param benchmark the class and then the method or the group, as JMH names them */
    static Set<Trait> scan(String benchmark) {
        TraitScanner scanner = new TraitScanner();
        int dot = benchmark.lastIndexOf('.');
        String name = benchmark.substring(dot + 1);
        try {
            Class<?> type = load(benchmark.substring(0, dot));
            scanner.scanState(type);
            for (Method method : type.getMethods()) {
                Group group = method.getAnnotation(Group.class);
                if (method.isAnnotationPresent(Benchmark.class)
                        && name.equals(group == null ? method.getName() : group.value())) {
                    scanner.scanParameters(method);
                }
            }
        } catch (ClassNotFoundException | LinkageError e) {
            return EnumSet.of(Trait.UNREADABLE, Trait.TRIAL_SETUP, Trait.TRIAL_TEARDOWN, Trait.INVOCATION_FIXTURE);
        }
        return scanner.traits;
    }

    /** JMH writes a nested class's name with dots. */
    private static Class<?> load(String name) throws ClassNotFoundException {
        try {
            return Class.forName(name, false, TraitScanner.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            int dot = name.lastIndexOf('.');
            if (dot < 0) {
                throw e;
            }
            return load(name.substring(0, dot) + "$" + name.substring(dot + 1));
        }
    }

    private void scanParameters(Method method) {
        for (Class<?> type : method.getParameterTypes()) {
            if (type.getName().equals("org.openjdk.jmh.infra.IterationParams")) {
                traits.add(Trait.ITERATION_FIXTURE);
            } else if (!type.getName().startsWith("org.openjdk.jmh.infra.")) {
                scanState(type);
            }
        }
    }

    private void scanState(Class<?> state) {
        for (Class<?> type = state; type != null && seen.add(type); type = type.getSuperclass()) {
            if (type.isAnnotationPresent(AuxCounters.class)) {
                traits.add(Trait.COUNTERS);
            }
            for (Method method : type.getDeclaredMethods()) {
                Setup setup = method.getAnnotation(Setup.class);
                TearDown tearDown = method.getAnnotation(TearDown.class);
                if (setup != null) {
                    addFixture(method, setup.value(), Trait.TRIAL_SETUP);
                }
                if (tearDown != null) {
                    addFixture(method, tearDown.value(), Trait.TRIAL_TEARDOWN);
                }
            }
        }
    }

    private void addFixture(Method method, Level level, Trait ofTrial) {
        traits.add(
                level == Level.Trial
                        ? ofTrial
                        : level == Level.Iteration ? Trait.ITERATION_FIXTURE : Trait.INVOCATION_FIXTURE);
        scanParameters(method);
    }
}
