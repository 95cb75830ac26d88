package dev.assay.grader.report.view;

import dev.assay.grader.support.Text;
import java.io.IOException;
import java.io.Writer;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/**
 * Writes elements that are valid both as XML and as HTML. There is no way to write a text without escaping it, and the
 * characters that XML forbids are spelt out.
 */
public final class XmlWriter {
    @FunctionalInterface
    private interface Write {
        void run() throws XMLStreamException;
    }

    private final XMLStreamWriter xml;

    public XmlWriter(Writer out) throws IOException {
        try {
            xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    /** Starts an element. Attributes are given as name, value, name, value; one whose value is null is left out. */
    public XmlWriter open(String name, @Nullable String... attributes) throws IOException {
        return write(() -> {
            xml.writeStartElement(name);
            writeAttributes(attributes);
        });
    }

    /** An element that cannot have content. */
    public XmlWriter empty(String name, @Nullable String... attributes) throws IOException {
        return write(() -> {
            xml.writeEmptyElement(name);
            writeAttributes(attributes);
        });
    }

    /** A whole element that holds only text. */
    public XmlWriter leaf(String name, String text, @Nullable String... attributes) throws IOException {
        return open(name, attributes).text(text).close();
    }

    /** A line never starts with {@code ::}, which would be a command if the report were printed on GitHub Actions. */
    public XmlWriter text(String text) throws IOException {
        String shown = Text.visibleLines(text);
        return write(
                () -> xml.writeCharacters(shown.contains("::") ? shown.replaceAll("\n(?=\\h*::)", "\\\\n") : shown));
    }

    public XmlWriter line() throws IOException {
        return text("\n");
    }

    /** Ends the innermost open element. */
    public XmlWriter close() throws IOException {
        return write(xml::writeEndElement);
    }

    /** Flushes all that was written, so that the caller may write to the stream itself. */
    public void flush() throws IOException {
        text("").write(xml::flush);
    }

    private void writeAttributes(@Nullable String[] attributes) throws XMLStreamException {
        for (int i = 0; i < attributes.length; i += 2) {
            String value = attributes[i + 1];
            if (value != null) {
                xml.writeAttribute(attributes[i], Text.visible(value));
            }
        }
    }

    private XmlWriter write(Write step) throws IOException {
        try {
            step.run();
            return this;
        } catch (XMLStreamException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }
}
