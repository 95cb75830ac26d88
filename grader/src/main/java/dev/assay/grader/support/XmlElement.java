package dev.assay.grader.support;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of an XML file. */
public record XmlElement(Element element) {
    private static final int MAX_DEPTH = 50;

    /** Refuses a DTD, so nothing outside the text is ever read. */
    public static XmlElement parse(String text, String where, String fix) throws IOException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", MAX_DEPTH);
            factory.setAttribute("http://apache.org/xml/properties/locale", Locale.ROOT);
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            return new XmlElement(builder.parse(new InputSource(new StringReader(text.stripLeading())))
                    .getDocumentElement());
        } catch (SAXException e) {
            throw new InputException(
                    where + (e instanceof SAXParseException at ? ":" + at.getLineNumber() : ""),
                    "this is not XML that can be read: " + e.getMessage(),
                    fix);
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The elements at a path of names such as {@code assets/checker}, in the file's order. */
    public List<XmlElement> all(String path) {
        int slash = path.indexOf('/');
        String name = slash < 0 ? path : path.substring(0, slash);
        List<XmlElement> found = new ArrayList<>();
        for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child && child.getTagName().equals(name)) {
                found.addAll(
                        slash < 0
                                ? List.of(new XmlElement(child))
                                : new XmlElement(child).all(path.substring(slash + 1)));
            }
        }
        return found;
    }

    public Optional<XmlElement> first(String path) {
        return all(path).stream().findFirst();
    }

    /** The text of the element at a path; empty if there is none. */
    public String text(String path) {
        return first(path).map(XmlElement::text).orElse("");
    }

    public String text() {
        return element.getTextContent().strip();
    }

    /** Empty if it is absent. */
    public String attribute(String name) {
        return element.getAttribute(name);
    }
}
