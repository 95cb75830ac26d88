package dev.assay.grader.suite.discovery;

import static dev.assay.grader.model.SuiteInfo.CaseInfo.isInSecretFolder;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.UnitTests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Finds what only hidden unit tests need. A submission could print it during a visible test, so those run without it. A
 * file stays if there is a sign that a visible test or a solution needs it, since the mark would otherwise be wrong.
 */
final class HiddenTests {
    private final UnitTests tests;
    private final List<UnitTests.Test> visible = new ArrayList<>();
    private final List<UnitTests.Test> hidden = new ArrayList<>();
    private final Map<String, String> abridged = new HashMap<>();

    private HiddenTests(Suite suite, UnitTests tests) {
        this.tests = tests;
        suite.cases().forEach(test -> (test.caseConfig().hidden() ? hidden : visible).add(unit(test)));
    }

    /** Call it once {@code per-case} has had its say, and before cases are selected. */
    static Suite keepAway(Suite suite, UnitTestFiles files) throws IOException {
        HiddenTests all = new HiddenTests(suite, requireNonNull(suite.unitTests()));
        if (all.hidden.isEmpty()) {
            return suite;
        }
        UnitTests.Secrets secrets = all.secrets(files);
        return suite.withCases(suite.cases().stream()
                .map(test -> test.caseConfig().hidden()
                        ? test
                        : test.with(test.caseConfig().withUnitTest(unit(test).without(secrets))))
                .toList());
    }

    private UnitTests.Secrets secrets(UnitTestFiles files) throws IOException {
        abridge();
        Map<String, Path> given = new TreeMap<>(tests.data());
        given.putAll(tests.files());
        Mentions shown = new Mentions();
        for (Map.Entry<String, Path> source : files.solutionSources.entrySet()) {
            shown.add(source.getKey(), Mentions.text(source.getValue()));
        }
        Set<String> open = new HashSet<>(files.included);
        visible.forEach(test -> open.add(test.file()));
        given.keySet().stream().filter(this::isAlwaysLoaded).forEach(open::add);
        follow(open, shown, abridged);
        Set<String> secret = new HashSet<>();
        hidden.forEach(test -> secret.add(test.file()));
        Mentions ofHidden = new Mentions();
        follow(secret, ofHidden, Map.of());
        for (String place : given.keySet()) {
            if (!tests.framework().isSource(place) && !place.endsWith(".jar") && isSecretData(place, shown, ofHidden)) {
                secret.add(place);
            }
        }
        secret.removeAll(open);
        secret.remove("");
        return new UnitTests.Secrets(secret, abridged);
    }

    private static boolean isSecretData(String place, Mentions shown, Mentions ofHidden) {
        if (!isInSecretFolder(place)) {
            return ofHidden.mayRead(place) && !shown.mayRead(place);
        }
        boolean entersFolder = shown.words.contains("rglob")
                || shown.words.contains("walk")
                || shown.has("**")
                || Stream.of(place.split("/")).anyMatch(name -> isInSecretFolder(name + "/") && shown.has(name));
        return !(entersFolder && shown.mayRead(place));
    }

    /** What the framework loads by itself, and what a submission may use. */
    private boolean isAlwaysLoaded(String place) {
        return tests.framework().isSource(place)
                && !tests.testFiles().contains(place)
                && !isInSecretFolder(place)
                && (!UnitTests.isInTestFolder(place) || place.matches("(?s).*/(conftest|__init__)\\.py"));
    }

    /** Adds the sources that those at the places use, directly or through others. */
    private void follow(Set<String> places, Mentions mentions, Map<String, String> texts) throws IOException {
        Map<String, Path> unread = new TreeMap<>(tests.files());
        unread.keySet().removeIf(place -> !tests.framework().isSource(place));
        for (int before = -1; before != unread.size(); ) {
            before = unread.size();
            for (String place : List.copyOf(unread.keySet())) {
                String stem = UnitTests.stem(place);
                if (places.contains(place) || mentions.words.contains(stem) || mentions.has(stem)) {
                    Path file = requireNonNull(unread.remove(place));
                    mentions.add(place, texts.containsKey(place) ? texts.get(place) : Mentions.text(file));
                    places.add(place);
                }
            }
        }
    }

    /** Blanks the hidden tests in files that visible tests share. The other lines keep their numbers. */
    private void abridge() throws IOException {
        Map<String, List<String>> texts = new HashMap<>();
        for (UnitTests.Test test : hidden) {
            String file = test.file();
            List<UnitTests.Test> beside =
                    visible.stream().filter(other -> other.file().equals(file)).toList();
            if (test.firstLine() == 0
                    || beside.isEmpty()
                    || tests.words().contains(UnitTests.stem(file))
                    || beside.stream().anyMatch(other -> other.firstLine() == test.firstLine())) {
                continue;
            }
            if (!texts.containsKey(file)) {
                texts.put(file, Files.readAllLines(requireNonNull(tests.files().get(file)), ISO_8859_1));
            }
            List<String> lines = requireNonNull(texts.get(file));
            for (int at = test.firstLine(); at <= Math.min(test.lastLine(), lines.size()); at++) {
                lines.set(at - 1, at == test.firstLine() ? lines.get(at - 1).replaceFirst("(?s)\\S.*", "pass") : "");
            }
        }
        texts.forEach((file, lines) -> abridged.put(file, String.join("\n", lines) + "\n"));
    }

    private static UnitTests.Test unit(TestCase test) {
        return requireNonNull(test.caseConfig().unitTest());
    }
}
