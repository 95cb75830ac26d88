package dev.assay.grader.report.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.Text;
import java.util.HexFormat;

/** Writes links to things on the page, in the form that address.js describes and follows. */
public final class Address {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private Address() {}

    /**
     * The address with its {@code #}, such as {@code #result:sort:ann:secret/1}.
     *
     * @param kind one that a script has given to {@code onAddress}
     * @param names as they are in the results; control characters are spelt out here, as in the page's data
     */
    public static String of(String kind, String... names) {
        StringBuilder address = new StringBuilder("#").append(kind);
        for (String name : names) {
            address.append(':').append(encoded(Text.visible(name)));
        }
        return address.toString();
    }

    /** Percent-encoded, except for {@code /}. */
    public static String encoded(String name) {
        StringBuilder text = new StringBuilder();
        for (byte b : name.getBytes(UTF_8)) {
            if (b > 0 && (Character.isLetterOrDigit(b) || "-._~/".indexOf(b) >= 0)) {
                text.append((char) b);
            } else {
                text.append('%').append(HEX.toHexDigits(b));
            }
        }
        return text.toString();
    }
}
