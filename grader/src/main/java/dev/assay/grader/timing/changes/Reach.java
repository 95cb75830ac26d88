package dev.assay.grader.timing.changes;

import dev.assay.grader.timing.changes.ClassGraph.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * All that a class can run on any path, by rapid type analysis: a virtual call reaches that method in each class of which
 * reached code makes an object. It errs on the side of too much.
 */
final class Reach {
    private static final Pattern CLASS_NAME = Pattern.compile("\\w+\\.[\\w.$]+");

    /** By class, the keys of {@link ClassCode#digests} that it may use. */
    final Map<String, Set<String>> members = new HashMap<>();

    final Set<Access> access = EnumSet.noneOf(Access.class);
    final Set<String> texts = new HashSet<>();

    private final ClassGraph graph;
    private final Deque<Runnable> work = new ArrayDeque<>();
    private final Set<Node> instantiated = new HashSet<>();

    /** By method key: the types on which it is called, and the instantiated classes that have it. */
    private final Map<String, Set<Node>> called = new HashMap<>();

    private final Map<String, List<Node>> receivers = new HashMap<>();

    Reach(ClassGraph graph, String start, List<String> options) {
        this.graph = graph;
        open(graph.node(start));
        options.stream()
                .filter(option -> option.startsWith("-D"))
                .flatMap(option -> Stream.of(option.split("[=,]")).skip(1))
                .forEach(this::constant);
        // The JDK finds these by itself, as when it looks up a charset.
        graph.providers("java.").forEach(provider -> open(graph.node(provider)));
        while (!work.isEmpty()) {
            try {
                work.remove().run();
            } catch (RuntimeException damaged) {
                // ASM reads a descriptor only when it is asked to.
                access.add(Access.ANYTHING);
            }
        }
    }

    private boolean add(Node type, String key) {
        return members.computeIfAbsent(type.name, name -> new HashSet<>()).add(key);
    }

    private void load(Node type) {
        if (!add(type, ClassCode.SHAPE)) {
            return;
        }
        type.ancestors.forEach(this::load);
        run(type, "<clinit>()V");
        // Enum.valueOf and EnumSet call it by reflection.
        run(type, "values()[L" + type.name + ";");
        if (type.unreadable) {
            allow(Access.ANYTHING);
        }
        if (access.contains(Access.MEMBERS)) {
            work.add(() -> reflect(type));
        }
    }

    private void load(Type type) {
        Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        if (element.getSort() == Type.OBJECT) {
            load(graph.node(element.getInternalName()));
        }
    }

    private void open(Node type) {
        instantiate(type);
        type.methods.keySet().forEach(key -> run(type, key));
    }

    private void reflect(Node type) {
        open(type);
        type.mentioned.forEach(name -> load(graph.node(name)));
    }

    private void allow(Access kind) {
        if (!access.add(kind)) {
            return;
        }
        if (kind == Access.MEMBERS) {
            List.copyOf(members.keySet()).forEach(name -> reflect(graph.node(name)));
        } else if (kind == Access.SERVICES) {
            graph.providers("").forEach(provider -> open(graph.node(provider)));
        }
    }

    private void instantiate(Node type) {
        load(type);
        if (!instantiated.add(type)) {
            return;
        }
        for (Node ancestor : type.ancestors) {
            ancestor.methods.forEach((key, copies) -> {
                receivers.computeIfAbsent(key, unused -> new ArrayList<>()).add(type);
                if (type.callbacks.contains(copies.get(0).name)
                        || type.callbacks.contains(ClassGraph.ANY_METHOD)
                        || called.getOrDefault(key, Set.of()).stream().anyMatch(type.ancestors::contains)) {
                    run(ancestor, key);
                }
            });
        }
    }

    private void run(Node type, String key) {
        if (add(type, key)) {
            type.methods.getOrDefault(key, List.of()).forEach(method -> work.add(() -> scan(type, method)));
        }
    }

    /** A member may be inherited, and may have moved between the builds. */
    private void use(Node owner, String key) {
        load(owner);
        if (key.startsWith("<init>")) {
            run(owner, key);
        } else {
            owner.ancestors.forEach(ancestor -> run(ancestor, key));
        }
    }

    private void call(String ownerName, String name, String descriptor, boolean virtual) {
        Node owner = graph.node(ownerName);
        String key = name + descriptor;
        // The method may be one that the class inherits from the JDK.
        for (Node ancestor : owner.ancestors) {
            if (!ancestor.exists
                    && Access.isOfJdk(ancestor.name)
                    && (!owner.exists || graph.outsideMethods(ancestor.name).contains(name))) {
                allow(graph.access(ancestor.name, name));
            }
        }
        use(owner, key);
        if (virtual && called.computeIfAbsent(key, unused -> new HashSet<>()).add(owner)) {
            for (Node receiver : List.copyOf(receivers.getOrDefault(key, List.of()))) {
                if (receiver.ancestors.contains(owner)) {
                    use(receiver, key);
                }
            }
        }
    }

    private void scan(Node type, MethodNode method) {
        if ((method.access & Opcodes.ACC_NATIVE) != 0) {
            allow(Access.ANYTHING);
        }
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof MethodInsnNode call) {
                scanCall(type, call);
            } else if (instruction instanceof FieldInsnNode field) {
                use(graph.node(field.owner), ClassCode.fieldKey(field.name, field.desc));
            } else if (instruction instanceof TypeInsnNode named && named.getOpcode() == Opcodes.NEW) {
                instantiate(graph.node(named.desc));
            } else if (instruction instanceof TypeInsnNode named) {
                load(Type.getObjectType(named.desc));
            } else if (instruction instanceof MultiANewArrayInsnNode array) {
                load(Type.getType(array.desc));
            } else if (instruction instanceof LdcInsnNode constant) {
                constant(constant.cst);
            } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
                scanDynamic(dynamic);
            }
        }
    }

    private void scanCall(Node caller, MethodInsnNode call) {
        boolean ofClass = call.owner.equals("java/lang/Class");
        if (ofClass
                && call.name.equals("forName")
                && call.getPrevious() instanceof LdcInsnNode constant
                && constant.cst instanceof String name) {
            load(graph.node(name.replace('.', '/')));
        } else if (!call.owner.startsWith("[") && !(ofClass && ClassGraph.isGenerated(caller.name))) {
            // JMH's generated code sets parameters by reflection, and that runs no method.
            int opcode = call.getOpcode();
            call(
                    call.owner,
                    call.name,
                    call.desc,
                    opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE);
        }
    }

    private void scanDynamic(InvokeDynamicInsnNode dynamic) {
        constant(dynamic.bsm);
        for (Object argument : dynamic.bsmArgs) {
            constant(argument);
        }
        Type made = Type.getReturnType(dynamic.desc);
        if (made.getSort() == Type.OBJECT) {
            // A lambda has the default methods of its interface.
            instantiate(graph.node(made.getInternalName()));
        }
    }

    private void constant(Object value) {
        if (value instanceof String text) {
            // The JDK makes objects of classes that it is given by name, as through a system property.
            if (texts.add(text) && CLASS_NAME.matcher(text).matches()) {
                work.add(() -> open(graph.node(text.replace('.', '/'))));
            }
        } else if (value instanceof Type type) {
            load(type);
        } else if (value instanceof ConstantDynamic dynamic) {
            constant(dynamic.getBootstrapMethod());
            IntStream.range(0, dynamic.getBootstrapMethodArgumentCount())
                    .forEach(i -> constant(dynamic.getBootstrapMethodArgument(i)));
        } else if (value instanceof Handle handle && handle.getTag() <= Opcodes.H_PUTSTATIC) {
            use(graph.node(handle.getOwner()), ClassCode.fieldKey(handle.getName(), handle.getDesc()));
        } else if (value instanceof Handle handle) {
            if (handle.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
                instantiate(graph.node(handle.getOwner()));
            }
            call(
                    handle.getOwner(),
                    handle.getName(),
                    handle.getDesc(),
                    !handle.getName().equals("<init>"));
        }
    }
}
