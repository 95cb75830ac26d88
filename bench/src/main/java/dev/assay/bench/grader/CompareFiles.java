package dev.assay.bench.grader;

import dev.assay.grader.judge.compare.Mismatch;
import dev.assay.grader.judge.compare.OutputComparator;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The Java half of {@code compare-speed.sh}: writes a pair of large files, or compares it in a fresh JVM. */
public final class CompareFiles {
    /** The size of the block that a file repeats: too long for a branch predictor to learn. */
    private static final int BLOCK = 2_000_000;

    private CompareFiles() {}

    /** Exits with 1 if the files do not match, and with 2 on wrong usage. */
    public static void main(String[] args) throws IOException {
        if (args.length == 5 && args[0].equals("write")) {
            OutputShape.Texts block = OutputShape.valueOf(args[1]).texts(BLOCK);
            long copies = Math.max(1, Long.parseLong(args[4]) * 1_000_000 / BLOCK);
            write(Path.of(args[2]), block.output(), copies);
            write(Path.of(args[3]), block.answer(), copies);
        } else if (args.length == 4 && args[0].equals("compare")) {
            Optional<Mismatch> mismatch = new OutputComparator()
                    .compare(
                            ByteSource.of(Path.of(args[2])),
                            ByteSource.of(Path.of(args[3])),
                            OutputShape.valueOf(args[1]).rules());
            if (mismatch.isPresent()) {
                System.err.println(mismatch.get().message());
                System.exit(1);
            }
        } else {
            System.err.println("usage: write SHAPE OUTPUT ANSWER MEGABYTES | compare SHAPE OUTPUT ANSWER");
            System.exit(2);
        }
    }

    private static void write(Path file, byte[] block, long copies) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            for (long i = 0; i < copies; i++) {
                out.write(block);
            }
        }
    }
}
