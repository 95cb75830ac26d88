package dev.assay.grader.program.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.suite.Dialect;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNames;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The language table: the built-in one, overridden by the user's files. It is read when first needed. Thread-safe. */
public final class Languages {
    private static final List<String> KEYS = List.of(
            "name",
            "aliases",
            "extensions",
            "interpreters",
            "tools",
            "install",
            "version",
            "locate",
            "environment",
            "build",
            "run",
            "out-of-memory");

    private static @Nullable YamlNode builtIn;

    private final List<Path> files;
    private final Set<String> redefined = new HashSet<>();
    private @Nullable List<Language> table;

    private Languages(List<Path> files) {
        this.files = files;
    }

    /** Uses {@code assay/languages.yaml} in the user's configuration directory if it is there, and then the given files. */
    public static Languages of(Map<String, String> environment, List<Path> given) {
        List<Path> files = new ArrayList<>();
        String home = environment.getOrDefault("XDG_CONFIG_HOME", "");
        File own = new File(home.isEmpty() ? environment.getOrDefault("HOME", "") + "/.config" : home, "assay");
        if (own.isDirectory()) {
            YamlNames.find(own.toPath(), "languages.yaml").ifPresent(files::add);
        }
        files.addAll(given);
        Languages languages = new Languages(files);
        if (!files.isEmpty()) {
            languages.all(); // A fault in them must show before any work starts.
        }
        return languages;
    }

    /** The user's own languages come first, so they have priority for a shared extension. */
    public synchronized List<Language> all() {
        if (table == null) {
            Map<String, Map<String, YamlNode>> rows = new LinkedHashMap<>();
            List<String> ids = new ArrayList<>();
            merge(builtIn(), rows, ids);
            for (Path file : files) {
                YamlNode own = Yaml.read(file);
                merge(own, rows, ids);
                own.map().forEach((id, row) -> {
                    if (!Collections.disjoint(row.map().keySet(), List.of("tools", "build", "run"))) {
                        redefined.add(id.toLowerCase(Locale.ROOT));
                    }
                });
            }
            table = new ArrayList<>();
            for (String id : ids) {
                table.add(language(id, requireNonNull(rows.get(id))));
            }
        }
        return table;
    }

    /** Parses the built-in table once, so that a second thread can do this in advance. */
    public static synchronized YamlNode builtIn() {
        if (builtIn == null) {
            try (InputStream in =
                    requireNonNull(Languages.class.getResourceAsStream("/dev/assay/grader/program/languages.yaml"))) {
                builtIn = Yaml.parse(new String(in.readAllBytes(), UTF_8), "languages.yaml");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return builtIn;
    }

    private static void merge(YamlNode file, Map<String, Map<String, YamlNode>> rows, List<String> ids) {
        if (file.isNull()) {
            return;
        }
        int added = 0;
        for (Map.Entry<String, YamlNode> entry : file.map().entrySet()) {
            String id = entry.getKey().toLowerCase(Locale.ROOT);
            entry.getValue().allowOnly(KEYS);
            Map<String, YamlNode> row = new HashMap<>(rows.getOrDefault(id, Map.of()));
            row.putAll(entry.getValue().map());
            for (String key : List.of("extensions", "tools", "run")) {
                if (texts(row, key, List.of()).isEmpty()) {
                    throw new InputException(
                            entry.getValue().where(),
                            "the language " + Text.quote(id) + " has no " + key,
                            "give it extensions, tools and run, like run: [\"{tool}\", \"{main}\"]");
                }
            }
            rows.put(id, row);
            ids.remove(id);
            ids.add(added++, id);
        }
    }

    private static Language language(String id, Map<String, YamlNode> row) {
        Map<String, String> environment = new TreeMap<>();
        YamlNode variables = row.get("environment");
        if (variables != null) {
            for (Map.Entry<String, YamlNode> variable : variables.map().entrySet()) {
                environment.put(variable.getKey(), variable.getValue().text());
            }
        }
        List<String> extensions = new ArrayList<>();
        for (String extension : texts(row, "extensions", List.of())) {
            extensions.add(extension.startsWith(".") ? extension : "." + extension);
        }
        List<String> tools = texts(row, "tools", List.of());
        return new Language(
                id,
                String.join(" ", texts(row, "name", List.of(id))),
                texts(row, "aliases", List.of()),
                extensions,
                texts(row, "interpreters", List.of()),
                tools,
                String.join(" ", texts(row, "install", tools.subList(0, 1))),
                texts(row, "version", List.of("--version")),
                texts(row, "locate", List.of()),
                environment,
                command(row, "build"),
                command(row, "run"),
                texts(row, "out-of-memory", List.of()));
    }

    private static List<String> texts(Map<String, YamlNode> row, String key, List<String> otherwise) {
        YamlNode node = row.get(key);
        return node == null ? otherwise : node.isNull() ? List.of() : node.texts();
    }

    /** A list of words, or one line that is split at spaces. */
    private static List<String> command(Map<String, YamlNode> row, String key) {
        YamlNode node = row.get(key);
        if (node == null || node.isNull()) {
            return List.of();
        }
        List<String> words = node.isScalar() ? List.of(node.text().strip().split(" +")) : node.texts();
        try {
            CommandTemplate.check(words, key.equals("build"));
        } catch (BadValueException e) {
            throw new InputException(List.of(e.at(node.where())));
        }
        return words;
    }

    /** Whether one of the user's files says how this language is built or run. */
    public synchronized boolean isRedefined(Language language) {
        return redefined.contains(language.id());
    }

    /** By id, or else by alias. A dialect after the name is ignored. */
    public Optional<Language> named(String code) {
        String name = Dialect.languageOf(code);
        Language aliased = null;
        for (Language language : all()) {
            if (language.id().equals(name)) {
                return Optional.of(language);
            }
            aliased = aliased == null && language.aliases().contains(name) ? language : aliased;
        }
        return Optional.ofNullable(aliased);
    }

    /** By the file name's extension: as written, or else in lower case. */
    public Optional<Language> ofFile(String name) {
        String extension = name.substring(Math.max(0, name.lastIndexOf('.')));
        for (String spelling : List.of(extension, extension.toLowerCase(Locale.ROOT))) {
            for (Language language : extension.startsWith(".") ? all() : List.<Language>of()) {
                if (language.extensions().contains(spelling)) {
                    return Optional.of(language);
                }
            }
        }
        return Optional.empty();
    }

    /** By a script's first line, such as {@code #!/usr/bin/env python3}. */
    public Optional<Language> ofScript(String firstLine) {
        for (String word :
                firstLine.startsWith("#!") ? firstLine.substring(2).strip().split(" ") : new String[0]) {
            for (Language language : all()) {
                if (language.interpreters().contains(word.substring(word.lastIndexOf('/') + 1))) {
                    return Optional.of(language);
                }
            }
        }
        return Optional.empty();
    }
}
