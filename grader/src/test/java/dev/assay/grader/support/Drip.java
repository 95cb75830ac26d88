package dev.assay.grader.support;

import dev.assay.grader.support.encoding.ByteSource;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.util.SplittableRandom;

/** Sources that give a few bytes a read, so that short texts cross every boundary between a reader's buffers. */
public final class Drip {
    private Drip() {}

    public static ByteSource of(byte[] bytes, int most, SplittableRandom random) {
        return () -> new FilterInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return super.read(into, offset, Math.min(length, 1 + random.nextInt(most)));
            }
        };
    }
}
