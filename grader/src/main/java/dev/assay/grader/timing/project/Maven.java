package dev.assay.grader.timing.project;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.XmlElement;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.files.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds within one reactor, so that modules find each other and nothing is installed. */
final class Maven implements BuildTool {
    static final String POM = "pom.xml";

    private static final String REACTOR = "assay-reactor.xml";
    private static final String LISTING = "target/assay-dependencies.txt";
    private static final String PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:";
    private static final String PROCESSOR = "jmh-generator-annprocess";

    /** These turn off plugins that only check or document. */
    private static final List<String> NO_CHECKS = List.of(
            "-Dcheckstyle.skip",
            "-Denforcer.skip",
            "-Djacoco.skip",
            "-Dlicense.skip",
            "-Drat.skip",
            "-Dspotless.check.skip");

    @Override
    public String program() {
        return "mvn";
    }

    @Override
    public String wrapper() {
        return "mvnw";
    }

    @Override
    public Path top(Path module, Path checkout) {
        return BuildTool.upwards(module, checkout)
                .filter(folder -> Files.isRegularFile(folder.resolve(POM)))
                .reduce((lower, higher) -> higher)
                .orElse(module);
    }

    @Override
    public List<String> arguments(Path top, List<Path> modules, boolean packaged) throws IOException {
        Map<Path, Set<String>> reactor = new HashMap<>();
        addModules(top, Set.of(), reactor);
        List<String> words = new ArrayList<>(List.of("-B"));
        List<Path> outside =
                modules.stream().filter(module -> !reactor.containsKey(module)).toList();
        if (!outside.isEmpty()) {
            writeReactor(top, outside);
            words.addAll(List.of("-f", REACTOR));
        }
        Set<String> profiles = new TreeSet<>();
        for (Path module : modules) {
            profiles.addAll(reactor.getOrDefault(module, Set.of()));
            profiles.addAll(profilesWithJmh(module));
        }
        if (!profiles.isEmpty()) {
            words.add("-P" + String.join(",", profiles));
        }
        if (reactor.size() + outside.size() > 1) {
            words.addAll(List.of("-pl", BuildTool.names(top, modules), "-am"));
        }
        words.addAll(NO_CHECKS);
        words.addAll(
                packaged
                        ? List.of("-DskipTests", "-Dmaven.javadoc.skip", "package")
                        : List.of(sharesTests(reactor.keySet()) ? "test-compile" : "process-test-resources"));
        words.addAll(List.of(PLUGIN + "build-classpath", "-Dmdep.outputFile=" + LISTING));
        return words;
    }

    /** Whether a module depends on the tests of another. The reactor has those only once they are compiled. */
    private static boolean sharesTests(Set<Path> reactor) throws IOException {
        for (Path module : reactor.size() > 1 ? reactor : Set.<Path>of()) {
            if (read(module).stream()
                    .flatMap(pom -> pom.all("dependencies/dependency").stream())
                    .anyMatch(one -> one.text("type").equals("test-jar")
                            || one.text("classifier").equals("tests"))) {
                return true;
            }
        }
        return false;
    }

    /** Finds each module of a reactor, and the profiles that it takes to reach it. */
    private static void addModules(Path folder, Set<String> profiles, Map<Path, Set<String>> found) throws IOException {
        Optional<XmlElement> pom = read(folder);
        if (!Files.exists(folder.resolve(POM)) || found.putIfAbsent(folder, profiles) != null || pom.isEmpty()) {
            return;
        }
        for (Path module : modulesOf(pom.get(), folder)) {
            addModules(module, profiles, found);
        }
        for (XmlElement profile : pom.get().all("profiles/profile")) {
            Set<String> more = new TreeSet<>(profiles);
            more.addAll(activating(profile, pom.get()));
            for (Path module : modulesOf(profile, folder)) {
                addModules(module, more, found);
            }
        }
    }

    private static List<Path> modulesOf(XmlElement parent, Path folder) {
        return parent.all("modules/module").stream()
                .map(module -> folder.resolve(FileNames.path(module.text())).normalize())
                .map(path -> path.endsWith(POM) ? FileTrees.parent(path) : path)
                .toList();
    }

    /** Naming one profile turns off the default ones of its file, so those are named too. */
    private static List<String> activating(XmlElement profile, XmlElement pom) {
        return pom.all("profiles/profile").stream()
                .filter(one -> one.equals(profile)
                        || one.text("activation/activeByDefault").equals("true"))
                .map(one -> one.text("id"))
                .filter(id -> !id.isEmpty())
                .toList();
    }

    /** None if the module has JMH in any case. */
    private static List<String> profilesWithJmh(Path module) throws IOException {
        return read(module).filter(pom -> !dependsOnJmh(pom)).stream()
                .flatMap(pom -> pom.all("profiles/profile").stream()
                        .filter(Maven::dependsOnJmh)
                        .limit(1)
                        .flatMap(profile -> activating(profile, pom).stream()))
                .toList();
    }

    private static boolean dependsOnJmh(XmlElement parent) {
        return parent.all("dependencies/dependency").stream()
                .anyMatch(dependency -> dependency.text("groupId").equals("org.openjdk.jmh"));
    }

    /** Empty if it is absent or malformed. Maven then says what is wrong. */
    private static Optional<XmlElement> read(Path folder) throws IOException {
        Path file = folder.resolve(POM);
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    XmlElement.parse(TextFiles.read(() -> Files.newInputStream(file)), file.toString(), "correct it"));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    /** Benchmarks outside the reactor expect the library to be installed. In one reactor with it, they need not. */
    private static void writeReactor(Path top, List<Path> outside) throws IOException {
        String modules = Stream.concat(Stream.of(top.resolve(POM)), outside.stream())
                .map(path -> "<module><![CDATA[" + top.relativize(path) + "]]></module>")
                .collect(Collectors.joining());
        Files.writeString(top.resolve(REACTOR), """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>dev.assay</groupId>
                  <artifactId>assay-reactor</artifactId>
                  <version>1</version>
                  <packaging>pom</packaging>
                  <modules>MODULES</modules>
                </project>
                """.replace("MODULES", modules));
    }

    @Override
    public Path listing(Path module) {
        return module.resolve(LISTING);
    }

    @Override
    public List<Path> classPath(Path module) throws IOException {
        List<Path> entries =
                new ArrayList<>(List.of(module.resolve("target/test-classes"), module.resolve("target/classes")));
        for (String entry : Files.readString(listing(module)).strip().split(File.pathSeparator, -1)) {
            if (!entry.isEmpty()) {
                entries.add(FileNames.path(entry));
            }
        }
        return entries;
    }

    /** It lies beside JMH's core in the local repository. */
    @Override
    public Optional<Path> processor(Path module, Path jmhCore) {
        String version = versionOf(jmhCore);
        return Optional.of(FileTrees.parent(FileTrees.parent(jmhCore))
                        .resolveSibling(PROCESSOR)
                        .resolve(version)
                        .resolve(PROCESSOR + "-" + version + ".jar"))
                .filter(Files::isRegularFile);
    }

    @Override
    public List<String> fetchProcessor(Path jmhCore) {
        return List.of(
                "-B", "-N", PLUGIN + "get", "-Dartifact=org.openjdk.jmh:" + PROCESSOR + ":" + versionOf(jmhCore));
    }

    private static String versionOf(Path jar) {
        return FileNames.name(FileTrees.parent(jar));
    }
}
