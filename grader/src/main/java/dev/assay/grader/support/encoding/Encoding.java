package dev.assay.grader.support.encoding;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** How a text file was saved. Windows editors and PowerShell add a byte-order mark, or write UTF-16. */
public enum Encoding {
    PLAIN(0, "UTF-8"),
    UTF_8_BOM(3, "a byte-order mark (BOM)"),
    UTF_16_LE(2, "UTF-16 encoding"),
    UTF_16_BE(2, "UTF-16 encoding");

    private final int markLength;
    private final String description;

    Encoding(int markLength, String description) {
        this.markLength = markLength;
        this.description = description;
    }

    /** Tells the encoding from the byte-order mark among a file's first {@code length} bytes. */
    public static Encoding of(byte[] head, int length) {
        int first = length < 2 ? 0 : ((head[0] & 0xFF) << 8) | (head[1] & 0xFF);
        return switch (first) {
            case 0xFFFE -> UTF_16_LE;
            case 0xFEFF -> UTF_16_BE;
            case 0xEFBB -> length > 2 && head[2] == (byte) 0xBF ? UTF_8_BOM : PLAIN;
            default -> PLAIN;
        };
    }

    public int markLength() {
        return markLength;
    }

    /** A phrase that completes "the file has ...". */
    public String description() {
        return description;
    }

    public Charset charset() {
        return switch (this) {
            case UTF_16_LE -> StandardCharsets.UTF_16LE;
            case UTF_16_BE -> StandardCharsets.UTF_16BE;
            default -> StandardCharsets.UTF_8;
        };
    }
}
