package dev.assay.grader.suite.discovery;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Reports a zip that is not unpacked. Its list of entries tells whether cases are lost by that. */
final class UnopenedZip {
    private UnopenedZip() {}

    /** An error if the zip may hold cases that are not among the scanned files. */
    static Finding finding(DataFile zip, String path, List<DataFile> scanned, NamingRule rule) {
        return new Finding(
                mayHoldOtherCases(zip, scanned, rule) ? Finding.Severity.ERROR : Finding.Severity.WARNING,
                FindingCode.ARCHIVE_NOT_READ,
                null,
                path,
                "a zip among a suite's cases, or in another zip, is not opened",
                "if it holds cases, unpack it, or give it as a path of its own");
    }

    private static boolean mayHoldOtherCases(DataFile zip, List<DataFile> scanned, NamingRule rule) {
        Set<String> unpacked = new HashSet<>();
        scanned.forEach(file -> unpacked.add(file.name + "/" + file.size));
        try (ZipFile archive = new ZipFile(zip.path.toFile(), StandardCharsets.ISO_8859_1)) {
            for (ZipEntry entry : Collections.list(archive.entries())) {
                DataFile file = asFile(entry, zip);
                boolean isCase = !entry.isDirectory()
                        && !file.name.startsWith(".")
                        && (DirectoryScan.isZip(file.name)
                                || (rule.classify(file) != null && file.role == DataFile.Role.ANSWER));
                if (isCase && !unpacked.contains(file.name + "/" + file.size)) {
                    return true;
                }
            }
            return false;
        } catch (IOException | IllegalArgumentException e) {
            return true;
        }
    }

    /** The entry as a naming rule sees it. Only its nearest folder is kept, and its contents cannot be read. */
    private static DataFile asFile(ZipEntry entry, DataFile zip) {
        String[] names = entry.getName().split("[/\\\\]", -1);
        Folder top = new Folder(null, zip.path, "");
        Folder folder = names.length < 2 ? top : new Folder(top, zip.path, names[names.length - 2]);
        return new DataFile(folder, zip.path, names[names.length - 1], entry.getSize());
    }
}
