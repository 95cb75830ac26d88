package dev.assay.grader.suite.formats.dmoj;

import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.yaml.YamlNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a problem's list of cases: a batch, or a single case.
 *
 * @param dependencies the numbers of the batches that it needs, from 1
 */
record Entry(boolean isBatch, List<Case> cases, List<YamlNode> dependencies) {
    private static final String POSITION = ".*?(?:(?:^|\\W)(?P<batch>\\d+)[^\\d\\s]+)?(?P<case>\\d+)[^\\d\\s]*$";

    /** @param level has its other settings */
    record Case(@Nullable String input, @Nullable String answer, double points, Level level) {
        static Case of(Level level) {
            return new Case(name(level, "in"), name(level, "out"), level.points(), level);
        }

        private static @Nullable String name(Level level, String key) {
            return level.get(key)
                    .map(YamlNode::text)
                    .filter(name -> !name.isEmpty())
                    .orElse(null);
        }
    }

    /** The entries of a list. */
    static List<Entry> listed(PackageContext context, YamlNode list, Level top) {
        List<Entry> entries = new ArrayList<>();
        for (YamlNode item : list.list()) {
            YamlNode batched = item.get("batched").orElse(null);
            Level level = Level.of(context, item, top, batched == null ? "" : "batched dependencies");
            List<Case> cases = new ArrayList<>();
            for (YamlNode member : batched == null ? List.<YamlNode>of() : batched.list()) {
                if (member.get("batched").isPresent()) {
                    throw new InputException(member.where(), "a batch holds another batch", "move it to test_cases");
                }
                cases.add(Case.of(Level.of(context, member, level, "")));
            }
            if (batched != null && cases.isEmpty()) {
                throw new InputException(batched.where(), "this batch has no cases", "give it a case, or remove it");
            }
            entries.add(new Entry(
                    batched != null,
                    batched == null ? List.of(Case.of(level)) : cases,
                    PackageContext.section(item, "dependencies").list()));
        }
        return entries;
    }

    /** The entries that the names of an archive's files give, by the patterns of {@code rules} or else the usual ones. */
    static List<Entry> matched(PackageContext context, YamlNode rules, Level top, List<String> files) {
        context.expectKeys(DmojProblem.FILE, "test_cases.", rules, "input_format output_format case_points");
        Set<String> batches = new HashSet<>();
        Map<String, Map<String, String>> inputs = match(rules, "input_format", "in", files, batches);
        Map<String, Map<String, String>> answers = match(rules, "output_format", "out", files, batches);
        List<YamlNode> stated = PackageContext.section(rules, "case_points").list();
        List<Entry> entries = new ArrayList<>();
        for (String batch : inOrder(inputs.keySet(), answers.keySet())) {
            if (!stated.isEmpty() && entries.size() >= stated.size()) {
                throw new InputException(
                        stated.get(0).where(),
                        "case_points is shorter than the archive's list of batches and cases",
                        "give points to each");
            }
            YamlNode own = stated.isEmpty() ? null : stated.get(entries.size());
            double points = own == null ? top.points() : PackageContext.points(own.text(), own.where());
            Map<String, String> ins = inputs.getOrDefault(batch, Map.of());
            Map<String, String> outs = answers.getOrDefault(batch, Map.of());
            List<Case> cases = new ArrayList<>();
            for (String id : inOrder(ins.keySet(), outs.keySet())) {
                cases.add(new Case(ins.get(id), outs.get(id), points, top));
            }
            entries.add(new Entry(batches.contains(batch), cases, List.of()));
        }
        return entries;
    }

    /** The files by batch and case. A case without a batch has its own number in that place. */
    private static Map<String, Map<String, String>> match(
            YamlNode rules, String key, String word, List<String> files, Set<String> batches) {
        YamlNode stated = PackageContext.value(rules, key).orElse(null);
        String regex = stated != null ? stated.text() : "^(?=.*?\\." + word + "|" + word + ")" + POSITION;
        String where = stated != null ? stated.where() : rules.where();
        Pattern pattern = PackageContext.pythonPattern("(?i)" + regex, where);
        Map<String, Map<String, String>> found = new HashMap<>();
        for (String file : files) {
            Matcher match = pattern.matcher(file);
            if (match.lookingAt()) {
                String id = group(match, "case");
                String batch = group(match, "batch");
                if (id == null) {
                    throw new InputException(
                            where, key + " finds no case in " + Text.quote(file), "give it a group (?P<case>...)");
                }
                if (batch != null) {
                    batches.add(batch);
                }
                String other = found.computeIfAbsent(batch == null ? id : batch, unused -> new HashMap<>())
                        .put(id, file);
                if (other != null) {
                    throw new InputException(
                            where,
                            key + " takes " + Text.quote(other) + " and " + Text.quote(file) + " for the same case",
                            "rename one, or list the cases under test_cases");
                }
            }
        }
        return found;
    }

    /** A number has no leading zeros. Null if the pattern has no such group, or it matched nothing. */
    private static @Nullable String group(Matcher match, String name) {
        String text = match.pattern().pattern().contains("(?<" + name + ">") ? match.group(name) : null;
        return text == null ? null : text.replaceFirst("^0+(?=\\d+$)", "");
    }

    /** Words come before numbers. */
    private static List<String> inOrder(Set<String> some, Set<String> others) {
        return Stream.concat(some.stream(), others.stream())
                .distinct()
                .sorted(Comparator.<String>comparingInt(id -> id.matches("\\d+") ? id.length() : 0)
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    /** Pretests earn nothing. */
    Entry asPretest() {
        List<Case> worthless = cases.stream()
                .map(one -> new Case(one.input(), one.answer(), 0, one.level()))
                .toList();
        return new Entry(isBatch, worthless, dependencies);
    }

    double points() {
        return cases.stream().mapToDouble(Case::points).max().orElse(0);
    }
}
