package dev.assay.grader.timing.changes;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What a call into the JDK can use, beyond the objects that it is given. */
enum Access {
    NOTHING,
    /** Any member of a class that the program knows, by reflection. */
    MEMBERS,
    /** The providers that service files name. */
    SERVICES,
    RESOURCES,
    FILES,
    /** Any class, resource or file: it loads by name, runs native code, or is not known here. */
    ANYTHING;

    private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun|com/sun|org/w3c|org/xml|org/ietf)/");

    /** Each is matched against {@code owner.method}. The first that matches applies. */
    private static final List<Map.Entry<Pattern, Access>> RULES = List.of(
            rule("java/lang/(Class|ClassLoader|Module)\\.\\w*[rR]esource.*", RESOURCES),
            rule("java/lang/(Class\\.forName|(System|Runtime)\\.(load|exec|getLogger).*)", ANYTHING),
            rule("java/lang/(ClassLoader|Module|Process|foreign/|instrument/|module/|constant/).*", ANYTHING),
            rule("java/lang/invoke/MethodHandles\\$Lookup\\.(findClass|define.*)", ANYTHING),
            rule("java/util/(\\w*ResourceBundle|logging/LogManager|prefs/|spi/).*", ANYTHING),
            rule("java/io/ObjectInput\\w*\\.(\\w*Object\\w*|readUnshared|readFields|resolve.*)", ANYTHING),
            rule("java/security/(Provider|Security)[.$].*", ANYTHING),
            rule("java/lang/Class\\.get(Declared)?(Method|Constructor|Field|Classes|Annotation)s?", MEMBERS),
            rule("java/lang/Class\\.(newInstance|getRecordComponents|getPermitted.*|getNest.*|.*ByType)", MEMBERS),
            rule("java/lang/(reflect/(Method|Constructor|Proxy)\\.|invoke/MethodHandles\\$Lookup).*", MEMBERS),
            rule("java/io/ObjectOutput\\w*\\.(\\w*Object\\w*|writeUnshared|writeFields)", MEMBERS),
            rule("sun/misc/Unsafe\\.allocateInstance", MEMBERS),
            rule("java/util/ServiceLoader.*", SERVICES),
            rule("java/(io/(File|RandomAccessFile)|nio/(file|channels)/|util/(zip/Zip|jar/Jar)File).*", FILES),
            rule("java/(lang|util|io|nio|math|time|text|security)/.*|sun/misc/Unsafe.*", NOTHING),
            rule("jdk/incubator/vector/.*|javax/crypto/.*|java/net/(URI|URLEncoder|URLDecoder)\\..*", NOTHING));

    private static Map.Entry<Pattern, Access> rule(String calls, Access access) {
        return Map.entry(Pattern.compile(calls), access);
    }

    static boolean isOfJdk(String type) {
        return JDK.matcher(type).lookingAt();
    }

    static Access of(String owner, String method) {
        String call = owner + "." + method;
        return RULES.stream()
                .filter(rule -> rule.getKey().matcher(call).matches())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(ANYTHING);
    }
}
