package dev.assay.grader.timing.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.grader.support.files.Digest;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Digests of a class's parts. They leave out debug information, the order of methods, and the numbers of lambdas. */
final class ClassCode {
    /** The key of what holds for the whole class: its supertypes, modifiers, annotations and instance fields. */
    static final String SHAPE = "";

    private final ClassNode type;
    private final Map<String, MethodNode> lambdas = new HashMap<>();

    private ClassCode(ClassNode type) {
        this.type = type;
        type.methods.stream().filter(ClassCode::isLambda).forEach(method -> lambdas.put(key(method), method));
    }

    /** @throws RuntimeException of several kinds, if it is damaged, or newer than ASM */
    static ClassNode parse(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return type;
    }

    /** The name of its source file; empty if it does not say, or cannot be read. */
    static String sourceFile(byte[] bytes) {
        try {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE);
            return Objects.toString(type.sourceFile, "");
        } catch (RuntimeException unreadable) {
            return "";
        }
    }

    static String key(MethodNode method) {
        return method.name + method.desc;
    }

    static String fieldKey(String name, String descriptor) {
        return name + ":" + descriptor;
    }

    /** As in {@code org.example.Parser.skip(int)}. */
    static String name(String owner, MethodNode method) {
        return owner.replace('/', '.') + "." + method.name
                + Arrays.stream(Type.getArgumentTypes(method.desc))
                        .map(Type::getClassName)
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    private static boolean isLambda(MethodNode method) {
        return method.name.startsWith("lambda$") && (method.access & Opcodes.ACC_SYNTHETIC) != 0;
    }

    /** For {@link #SHAPE}, each method and each static field. A lambda is a part of the method that makes it. */
    static Map<String, String> digests(List<byte[]> copies) {
        Map<String, String> digests = new HashMap<>();
        for (int i = 0; i < copies.size(); i++) {
            // A method that moves from one copy to another has changed.
            String copy = i + ":";
            new ClassCode(parse(copies.get(i)))
                    .digests()
                    .forEach((key, digest) -> digests.merge(key, copy + digest, String::concat));
        }
        return digests;
    }

    private Map<String, String> digests() {
        Map<String, String> digests = new HashMap<>();
        for (MethodNode method : type.methods) {
            if (!isLambda(method)) {
                digests.put(key(method), digest(method));
            }
        }
        ClassNode shape = new ClassNode();
        shape.visit(
                type.version,
                type.access,
                type.name,
                type.signature,
                type.superName,
                type.interfaces.toArray(String[]::new));
        shape.visibleAnnotations = type.visibleAnnotations;
        for (FieldNode field : type.fields) {
            field.invisibleAnnotations = null;
            if ((field.access & Opcodes.ACC_STATIC) == 0) {
                shape.fields.add(field);
            } else {
                digests.put(fieldKey(field.name, field.desc), written(field::accept));
            }
        }
        digests.put(SHAPE, written(shape::accept));
        return digests;
    }

    private String digest(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof InvokeDynamicInsnNode dynamic) {
                Arrays.setAll(dynamic.bsmArgs, i -> withoutNumber(dynamic.bsmArgs[i]));
            }
        }
        method.invisibleAnnotations = null;
        method.invisibleParameterAnnotations = null;
        method.invisibleTypeAnnotations = null;
        if (isLambda(method)) {
            method.name = "lambda$";
        }
        return written(method::accept);
    }

    /** Replaces a lambda's name by its digest. */
    private Object withoutNumber(Object argument) {
        if (argument instanceof Handle handle && handle.getOwner().equals(type.name)) {
            String key = handle.getName() + handle.getDesc();
            // It is out of the map meanwhile, as the lambda may name itself.
            MethodNode lambda = lambdas.remove(key);
            if (lambda != null) {
                String digest = digest(lambda);
                lambdas.put(key, lambda);
                return digest + handle.getTag();
            }
        }
        return argument;
    }

    /** A class file of its own gives a part a constant pool that depends on nothing else. */
    private static String written(Consumer<ClassWriter> part) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, 0, "Part", null, "java/lang/Object", null);
        part.accept(writer);
        return new Digest().add(new String(writer.toByteArray(), ISO_8859_1)).hex();
    }
}
