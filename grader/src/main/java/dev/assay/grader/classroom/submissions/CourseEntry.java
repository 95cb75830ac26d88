package dev.assay.grader.classroom.submissions;

import dev.assay.grader.model.Student;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the name of a file or folder in a course system's download says.
 *
 * @param owner the same for all entries of one student, and a name for them together
 * @param attempt a later attempt has a greater one; empty if there is only one, and null if its date cannot be read
 * @param order of two files with one name, the later has the greater
 * @param file the name that the student gave it; empty for a folder of files, and null for the system's own note
 */
record CourseEntry(
        CourseSystem system,
        String owner,
        Student student,
        @Nullable String attempt,
        long order,
        @Nullable String file) {
    /** No file system allows a longer name, and the patterns below are quick up to it. */
    private static final int LONGEST_NAME = 255;

    /** The students who are in no group have a default one, which has no id. */
    private static final Pattern MOODLE =
            Pattern.compile("(?s)(.*?)(?:_(\\d++))?_assignsubmission_([a-z0-9]++)(?:_(.*+))?");

    private static final String BLACKBOARD_END = "_(\\d{4}(?:-\\d\\d){5})(?:_(.++)|\\.txt)";
    /** In another language, the owner ends with the word for "attempt", since only the whole download shows that it is one. */
    private static final List<Pattern> BLACKBOARD = List.of(
            Pattern.compile("(?s)(.+?)_attempt" + BLACKBOARD_END),
            Pattern.compile("(?s)([^_]++_.+?_[^_\\d]++)" + BLACKBOARD_END));

    private static final Pattern BRIGHTSPACE =
            Pattern.compile("(?s)(\\d++)-\\d++ - (.+?) ?- ((?:(?!- ).)*?(?<!\\d)\\d{4}(?!\\d).*?)(?: - (.++))?");
    private static final Pattern OTHER_ID = Pattern.compile("^\\w*\\d\\w* - | - \\w*\\d\\w*$");
    private static final Pattern BRIGHTSPACE_TIME = Pattern.compile(
            "(?i)(?:([a-z]{3})[a-z.]*+ (\\d\\d?)|(\\d\\d?) ([a-z]{3})[a-z.]*+),? (\\d{4}),? (\\d\\d?)[:_.]?(\\d\\d)(?:\\h?([ap])\\.?m\\.?)?");
    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
    private static final Pattern GRADESCOPE = Pattern.compile("submission_\\d++");
    private static final String CANVAS_OWNER = "(?s)(?:LATE_anon|(?<name>[^A-Z]*?)(?<late>_LATE)?)_";
    private static final List<Pattern> CANVAS = List.of(
            // A name may end in digits, and a file's name may start with them. Ids are rarely short.
            Pattern.compile(CANVAS_OWNER + "(?<id>\\d{3,}+)_(?<order>\\d{3,18}+)_(?<file>.++)"),
            Pattern.compile(CANVAS_OWNER + "(?<id>\\d++)_(?<order>\\d{3,18}+)_(?<file>.++)"),
            Pattern.compile(
                    "(?s)(?:LATE_anon|(?<name>anon)(?<late>_LATE)?)_(?<id>[A-Za-z0-9]++)_(?<order>\\d{1,18}+)_(?<file>.++)"),
            Pattern.compile(CANVAS_OWNER + "(?<id>\\d++)_(?<order>)(?<file>(?:text|link)\\.html)"));

    /** The systems whose downloads are known. */
    enum CourseSystem {
        CANVAS,
        MOODLE,
        BLACKBOARD,
        BRIGHTSPACE,
        GRADESCOPE;

        String label() {
            return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
        }
    }

    /** Null if no system names an entry like this. */
    static @Nullable CourseEntry parse(String name, boolean isFolder) {
        if (name.length() > LONGEST_NAME) {
            return null;
        }
        Matcher moodle = MOODLE.matcher(name);
        if (moodle.matches()) {
            String file = isFolder ? "" : moodle.group(4);
            return new CourseEntry(
                    CourseSystem.MOODLE,
                    moodle.group(1) + (moodle.group(2) == null ? "" : "_" + moodle.group(2)),
                    new Student(moodle.group(1), moodle.group(2), null),
                    "",
                    0,
                    moodle.group(3).equals("file") && (isFolder || !"".equals(file)) ? file : null);
        }
        for (Pattern pattern : BLACKBOARD) {
            Matcher blackboard = pattern.matcher(name);
            if (blackboard.matches()) {
                return new CourseEntry(
                        CourseSystem.BLACKBOARD,
                        blackboard.group(1),
                        new Student(null, null, null),
                        blackboard.group(2),
                        0,
                        isFolder ? "" : blackboard.group(3));
            }
        }
        Matcher brightspace = BRIGHTSPACE.matcher(name);
        if (brightspace.matches() && (isFolder || brightspace.group(4) != null)) {
            return new CourseEntry(
                    CourseSystem.BRIGHTSPACE,
                    brightspace.group(1) + " - " + brightspace.group(2),
                    new Student(OTHER_ID.matcher(brightspace.group(2)).replaceFirst(""), brightspace.group(1), null),
                    sortableTime(brightspace.group(3)),
                    0,
                    isFolder ? "" : brightspace.group(4));
        }
        if (isFolder && GRADESCOPE.matcher(name).matches()) {
            return new CourseEntry(CourseSystem.GRADESCOPE, name, new Student(null, null, null), "", 0, "");
        }
        return canvas(name, isFolder);
    }

    /** A folder is a student's zip that the teacher has unpacked. */
    private static @Nullable CourseEntry canvas(String name, boolean isFolder) {
        for (Pattern pattern : CANVAS) {
            Matcher canvas = pattern.matcher(name);
            if (canvas.matches()) {
                String person = canvas.group("name");
                boolean late = person == null || canvas.group("late") != null;
                boolean anonymous = person == null || person.equals("anon");
                boolean isNote = canvas.group("order").isEmpty();
                return new CourseEntry(
                        CourseSystem.CANVAS,
                        (anonymous ? "anon" : person) + "_" + canvas.group("id"),
                        new Student(anonymous ? null : person, canvas.group("id"), late),
                        "",
                        isNote ? 0 : Long.parseLong(canvas.group("order")),
                        isNote ? null : isFolder ? "" : canvas.group("file"));
            }
        }
        return null;
    }

    /** {@code Oct 10, 2025 1022 PM} gives {@code 2025-10-10 22:22}. Null if it is not in English. */
    private static @Nullable String sortableTime(String text) {
        Matcher time = BRIGHTSPACE_TIME.matcher(text);
        if (!time.matches()) {
            return null;
        }
        boolean monthFirst = time.group(1) != null;
        int month = MONTHS.indexOf(time.group(monthFirst ? 1 : 4).toLowerCase(Locale.ROOT)) + 1;
        int day = Integer.parseInt(time.group(monthFirst ? 2 : 3));
        int hour = Integer.parseInt(time.group(6));
        if (time.group(8) != null) {
            hour = hour % 12 + (time.group(8).equalsIgnoreCase("p") ? 12 : 0);
        }
        return month == 0
                ? null
                : String.format(Locale.ROOT, "%s-%02d-%02d %02d:%s", time.group(5), month, day, hour, time.group(7));
    }
}
