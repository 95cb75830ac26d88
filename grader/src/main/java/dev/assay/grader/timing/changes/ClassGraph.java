package dev.assay.grader.timing.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The classes of two builds laid over each other, so that a method which either build has is there. Each is read once. */
final class ClassGraph {
    static final String CLASS = ".class";
    static final String SERVICES = "META-INF/services/";

    /** Among {@link Node#callbacks}, it stands for all names. */
    static final String ANY_METHOD = "*";

    private static final Pattern DESCRIPTOR = Pattern.compile("L([\\w/$]+)[;<]");

    private static final Pattern JMH =
            Pattern.compile("org/openjdk/jmh/(annotations|generators|infra|profile|results|runner|util)/");

    private final ClassPathFiles old;
    private final ClassPathFiles now;
    private final Map<String, Node> nodes = new HashMap<>();
    private final Map<String, Access> calls = new HashMap<>();
    private final Map<String, Set<String>> outsideMethods = new HashMap<>();
    private final Map<String, List<String>> providers = new HashMap<>();

    /** One class. It has no methods if it is the JDK's or JMH's, or is absent. */
    static final class Node {
        final String name;
        final Map<String, List<MethodNode>> methods = new HashMap<>();

        /** The keys of the methods that the new build has. */
        final Set<String> current = new HashSet<>();

        /** Itself, and all its supertypes up to the first that are not on the class path. */
        final Set<Node> ancestors = new LinkedHashSet<>();

        /** The names of its methods that code outside the class path can call. */
        final Set<String> callbacks = new HashSet<>();

        /** The classes in its descriptors, generic signatures and annotations, its relatives by nesting, and its permitted subclasses. */
        final Set<String> mentioned = new HashSet<>();

        boolean exists;
        boolean unreadable;

        private Node(String name) {
            this.name = name;
        }
    }

    ClassGraph(ClassPathFiles old, ClassPathFiles now) {
        this.old = old;
        this.now = now;
    }

    /** The harness's own reflection and files say nothing about a benchmark. */
    static boolean isOfJmh(String type) {
        return JMH.matcher(type).lookingAt();
    }

    static boolean isGenerated(String type) {
        return type.contains("/jmh_generated/") || type.endsWith("_jmhTest") || type.contains("_jmhType");
    }

    Node node(String name) {
        Node node = nodes.get(name);
        if (node == null) {
            node = new Node(name);
            nodes.put(name, node);
            node.ancestors.add(node);
            read(node);
        }
        return node;
    }

    private void read(Node node) {
        String file = node.name + CLASS;
        if (!isOfJmh(node.name)) {
            read(node, now.contents(file));
            node.current.addAll(node.methods.keySet());
            read(node, old.shares(file, now) ? List.of() : old.contents(file));
        }
    }

    private void read(Node node, List<byte[]> copies) {
        for (byte[] bytes : copies) {
            node.exists = true;
            ClassNode type;
            try {
                type = ClassCode.parse(bytes);
            } catch (RuntimeException e) {
                node.unreadable = true;
                continue;
            }
            for (MethodNode method : type.methods) {
                node.methods
                        .computeIfAbsent(ClassCode.key(method), key -> new ArrayList<>())
                        .add(method);
            }
            DESCRIPTOR
                    .matcher(new String(bytes, ISO_8859_1))
                    .results()
                    .forEach(found -> node.mentioned.add(found.group(1)));
            relatives(type).forEach(node.mentioned::add);
            for (String name : Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                    .toList()) {
                Node parent = node(name);
                node.ancestors.addAll(parent.ancestors);
                node.callbacks.addAll(parent.exists ? parent.callbacks : outsideMethods(name));
            }
        }
    }

    /** Reflection leads to these, although no descriptor need name them. */
    private static Stream<String> relatives(ClassNode type) {
        return Stream.concat(
                Stream.ofNullable(type.permittedSubclasses).flatMap(List::stream),
                Stream.concat(
                        Stream.ofNullable(type.nestHostClass),
                        type.innerClasses.stream()
                                .filter(inner -> type.name.equals(inner.outerName) || type.name.equals(inner.name))
                                .flatMap(inner ->
                                        Stream.concat(Stream.of(inner.name), Stream.ofNullable(inner.outerName)))));
    }

    /** What a supertype that is not on the class path lets a class override. If that is not known, it is all. */
    Set<String> outsideMethods(String supertype) {
        Set<String> names = outsideMethods.get(supertype);
        if (names != null) {
            return names;
        }
        names = new HashSet<>();
        try {
            Class<?> type = Class.forName(supertype.replace('/', '.'), false, ClassLoader.getPlatformClassLoader());
            for (Class<?> one = type; one != null; one = one.getSuperclass()) {
                for (Method method : one.getDeclaredMethods()) {
                    if (!Modifier.isStatic(method.getModifiers()) && !Modifier.isPrivate(method.getModifiers())) {
                        names.add(method.getName());
                    }
                }
            }
            Stream.of(type.getMethods()).map(Method::getName).forEach(names::add);
        } catch (ClassNotFoundException | LinkageError e) {
            names.add(ANY_METHOD);
        }
        outsideMethods.put(supertype, names);
        return names;
    }

    Access access(String owner, String method) {
        return calls.computeIfAbsent(owner + "." + method, call -> Access.of(owner, method));
    }

    /** The classes that the service files of either build name, for the services whose names start so. */
    List<String> providers(String prefix) {
        return providers.computeIfAbsent(
                prefix,
                unused -> Stream.of(old, now)
                        .flatMap(files -> files.names().stream()
                                .filter(name -> name.startsWith(SERVICES + prefix))
                                .flatMap(name -> files.lines(name).stream()))
                        .map(line -> line.replaceFirst("#.*", "").strip().replace('.', '/'))
                        .distinct()
                        .toList());
    }
}
