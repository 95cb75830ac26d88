package dev.assay.grader.timing.changes;

import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A folder to put before the new build's class path. It has the changed classes, with a probe at the start of each changed
 * method, and the changed resources, so that reading one opens a file. ASM itself never enters the traced JVM.
 */
public final class Probes {
    /** For each probe, its changed method. There is none where only the method's class has changed. */
    private final List<List<String>> methods = new ArrayList<>();

    /** @param counter the class whose static {@code hit(int)} a probe calls with its number */
    public Probes(BuildChange change, Path folder, String counter) throws IOException {
        for (Map.Entry<String, Set<String>> changed : change.classes.entrySet()) {
            String file = changed.getKey() + ClassGraph.CLASS;
            for (byte[] bytes : change.now.contents(file).stream().limit(1).toList()) {
                write(folder, file, withProbes(bytes, change, changed.getValue(), counter));
            }
        }
        for (String resource : change.resources) {
            for (byte[] bytes : change.now.contents(resource).stream().limit(1).toList()) {
                write(folder, resource, bytes);
            }
        }
    }

    private static void write(Path folder, String name, byte[] bytes) throws IOException {
        Path file = folder.resolve(name).normalize();
        if (file.startsWith(folder)) {
            Files.createDirectories(FileTrees.parent(file));
            Files.write(file, bytes);
        }
    }

    private byte[] withProbes(byte[] bytes, BuildChange change, Set<String> changed, String counter) {
        try {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, 0);
            for (MethodNode method : type.methods) {
                String key = ClassCode.key(method);
                if (method.instructions.size() > 0 && (changed.contains(key) || changed.contains(ClassCode.SHAPE))) {
                    InsnList probe = new InsnList();
                    probe.add(new LdcInsnNode(methods.size()));
                    probe.add(new MethodInsnNode(Opcodes.INVOKESTATIC, counter.replace('.', '/'), "hit", "(I)V"));
                    method.instructions.insert(probe);
                    method.maxStack = Math.max(1, method.maxStack);
                    methods.add(
                            changed.contains(key)
                                    ? change.methodName(type.name, key).toList()
                                    : List.of());
                }
            }
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            return writer.toByteArray();
        } catch (RuntimeException unreadableOrFull) {
            // Its benchmarks are screened all the same.
            return bytes;
        }
    }

    public int count() {
        return methods.size();
    }

    public List<String> methodsOf(int probe) {
        return methods.get(probe);
    }
}
