package dev.assay.grader.suite.discovery;

import dev.assay.grader.model.AcceptedFinding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Spelling;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the {@code accept} list in {@code assay.yaml}. */
public final class AcceptList {
    private AcceptList() {}

    /** The list of a suite that could be read; empty if it has none. */
    public static List<AcceptedFinding> of(Suite suite) {
        Path file = SuiteFile.in(suite.root());
        if (!Files.isRegularFile(file)
                || suite.findings().stream().anyMatch(finding -> finding.is(FindingCode.UNREADABLE_SUITE))) {
            return List.of();
        }
        return Yaml.read(file).get("accept").map(AcceptList::read).orElse(List.of());
    }

    static List<AcceptedFinding> read(YamlNode list) {
        return list.list().stream().map(AcceptList::entry).toList();
    }

    private static AcceptedFinding entry(YamlNode item) {
        if (item.isScalar()) {
            return new AcceptedFinding(code(item), null, null);
        }
        item.allowOnly(List.of("code", "path", "reason"));
        YamlNode code = item.get("code")
                .orElseThrow(() -> new InputException(
                        item.where(), "this entry has no code", "add one, like code: duplicate-input"));
        Optional<String> path = item.get("path").map(YamlNode::text);
        path.ifPresent(glob -> PackageContext.parsed(glob, item.where(), Glob::of));
        return new AcceptedFinding(
                code(code),
                path.orElse(null),
                item.get("reason").map(YamlNode::text).orElse(null));
    }

    private static String code(YamlNode node) {
        List<String> codes =
                Stream.of(FindingCode.values()).map(FindingCode::label).toList();
        if (!codes.contains(node.text())) {
            throw new InputException(
                    node.where(),
                    Text.quote(node.text()) + " is not the code of a finding",
                    Spelling.closest(node.text(), codes)
                            .map(meant -> "did you mean " + meant + "?")
                            .orElse("copy the code from the output of assay validate"));
        }
        return node.text();
    }
}
