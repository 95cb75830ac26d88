package dev.assay.grader.support.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;

/** A SHA-256 digest of a sequence of texts and files. Different sequences never give the same bytes to hash. */
public final class Digest {
    private final MessageDigest sha;

    public Digest() {
        try {
            sha = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    public Digest add(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        sha.update(bytes);
        return endPart(bytes.length);
    }

    public Digest addAll(Collection<String> texts) {
        for (String text : texts) {
            add(text);
        }
        return add(Integer.toString(texts.size()));
    }

    public Digest addContent(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return add(in, (int) Math.min(1 << 16, Files.size(file) + 1));
        }
    }

    public Digest addContent(ByteSource bytes) throws IOException {
        try (InputStream in = bytes.open()) {
            return add(in, 1 << 13);
        }
    }

    private Digest add(InputStream in, int chunkBytes) throws IOException {
        long length = 0;
        byte[] chunk = new byte[chunkBytes];
        for (int read = in.read(chunk); read >= 0; read = in.read(chunk)) {
            sha.update(chunk, 0, read);
            length += read;
        }
        return endPart(length);
    }

    private Digest endPart(long length) {
        sha.update(ByteBuffer.allocate(Long.BYTES).putLong(length).array());
        return this;
    }

    /** The first 160 bits, in hexadecimal. This ends the digest. */
    public String hex() {
        return HexFormat.of().formatHex(sha.digest(), 0, 20);
    }
}
