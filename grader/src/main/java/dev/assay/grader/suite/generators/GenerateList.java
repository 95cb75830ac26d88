package dev.assay.grader.suite.generators;

import dev.assay.grader.suite.CasePlace;
import dev.assay.grader.suite.DataPlan;
import dev.assay.grader.suite.Generator;
import dev.assay.grader.suite.PlannedCase;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNames;
import dev.assay.grader.support.yaml.YamlNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the {@code generate} list in {@code assay.yaml}. */
final class GenerateList {
    private static final String FILE = "assay.yaml";

    private final PackageContext context;
    private final Settings settings;
    private final Map<String, PlannedCase> cases = new LinkedHashMap<>();
    private final Map<String, Integer> numbersByName = new HashMap<>();
    private final Map<Generator, Integer> seeds = new HashMap<>();

    private GenerateList(PackageContext context, Settings settings) {
        this.settings = settings;
        this.context = context;
    }

    static DataPlan read(PackageContext context, Settings settings) {
        GenerateList list = new GenerateList(context, settings);
        String file = YamlNames.in(context.location.root(), FILE);
        PackageContext.section(context.yaml(file), "generate").list().forEach(list::add);
        return list.cases.isEmpty()
                ? DataPlan.NONE
                : new DataPlan(file, List.copyOf(list.cases.values()), Map.of(), false);
    }

    private void add(YamlNode item) {
        YamlNode fields = item.isScalar() ? Yaml.parse("", item.where()) : item;
        fields.allowOnly(List.of("command", "name", "count", "size"));
        YamlNode command = item.isScalar()
                ? item
                : fields.get("command")
                        .orElseThrow(() -> new InputException(
                                item.where(), "this entry has no command", "add one, like command: gen.py {seed}"));
        Generator generator = Generator.parse(command.text(), context.location.root(), command.where());
        context.location.boundary().checked(generator.program().path(), command.where());
        long count = fields.get("count")
                .map(node -> integer(node, 1, DataPlan.MAX_CASES - cases.size()))
                .orElse(1L);
        long size =
                fields.get("size").map(node -> integer(node, 0, Long.MAX_VALUE)).orElse(0L);
        if (generator.uses(Generator.SIZE) && fields.get("size").isEmpty()) {
            throw new InputException(
                    item.where(), "the command has {size}, but the entry has no size", "add one, like size: 100");
        }
        if (count > 1 && !generator.uses(Generator.SEED)) {
            throw new InputException(
                    item.where(),
                    "the command has no {seed}, so its " + count + " cases would be equal",
                    "add {seed} to it");
        }
        Optional<String> given = fields.get("name").map(GenerateList::name);
        String name = given.orElse(
                "generated/" + FileNames.name(generator.program().path()).replaceFirst("\\.[^.]*$", ""));
        for (long i = 0; i < count; i++) {
            String stem = given.isPresent() && fields.get("count").isEmpty()
                    ? name
                    : name + "-" + numbersByName.merge(name, 1, Integer::sum);
            PlannedCase.Call call =
                    new PlannedCase.Call(generator, seeds.merge(generator, 1, Integer::sum), size, 1, null);
            CasePlace place = CasePlace.of(stem, settings);
            if (cases.put(stem, PlannedCase.of(place.input(), place.answer(), call)) != null) {
                throw new InputException(
                        item.where(), "two cases are called " + Text.quote(stem), "give each its own name");
            }
        }
    }

    private static String name(YamlNode node) {
        for (String part : node.text().split("/", -1)) {
            checkName(part, node.where());
        }
        return node.text();
    }

    /** Refuses a name that could lead out of its folder, or that a package may not hold. */
    static void checkName(String name, String where) {
        if (!name.matches("[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,230}") || name.endsWith(PlannedCase.INPUT)) {
            throw new InputException(
                    where,
                    Text.quote(name) + " cannot be the name of a case or a folder",
                    "start with a letter or a digit, use only letters, digits, _, . and -, and leave out .in");
        }
    }

    static long integer(YamlNode node, long least, long most) {
        if (node.text().matches("-?\\d{1,18}")) {
            long value = Long.parseLong(node.text());
            if (value >= least && value <= most) {
                return value;
            }
        }
        throw new InputException(
                node.where(),
                Text.quote(node.text()) + " is not allowed here",
                "give a whole number from " + least + " to " + most);
    }
}
