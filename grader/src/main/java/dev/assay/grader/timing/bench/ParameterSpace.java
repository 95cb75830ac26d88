package dev.assay.grader.timing.bench;

import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values that {@code -L} and {@code -P} give to the parameters. */
public record ParameterSpace(Map<String, List<String>> values) {
    public static final ParameterSpace NONE = new ParameterSpace(Map.of());

    /** Each combination is a benchmark of at least five rounds, so many more would never finish. */
    public static final int MAX_COMBINATIONS = 1000;

    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d{1,18}(\\.\\d{0,18})?|\\.\\d{1,18})");

    /**
     * Adds a parameter with values that commas separate. A backslash escapes a comma or a backslash.
     *
     * @throws BadValueException if the name is taken, or there would be too many combinations
     */
    public ParameterSpace withList(String name, String list) {
        List<String> items = new ArrayList<>();
        StringBuilder item = new StringBuilder();
        for (int i = 0; i < list.length(); i++) {
            char c = list.charAt(i);
            if (list.startsWith("\\,", i) || list.startsWith("\\\\", i)) {
                item.append(list.charAt(++i));
            } else if (c == ',') {
                items.add(item.toString());
                item.setLength(0);
            } else {
                item.append(c);
            }
        }
        items.add(item.toString());
        if (Set.copyOf(items).size() < items.size()) {
            throw new BadValueException(Text.quote(list) + " has a value twice", "give each value once");
        }
        return with(name, items);
    }

    /**
     * Adds a parameter that goes from {@code min} to at most {@code max}.
     *
     * @param step null for 1, which needs whole numbers
     * @throws BadValueException if the range is wrong
     */
    public ParameterSpace withScan(String name, String min, String max, @Nullable String step) {
        BigDecimal first = number(min);
        BigDecimal last = number(max);
        BigDecimal size = step == null ? BigDecimal.ONE : number(step);
        if (step == null && (first.scale() > 0 || last.scale() > 0)) {
            throw new BadValueException("a range of decimal numbers needs a step size", "give one, like -D 0.1");
        }
        if (size.signum() <= 0) {
            throw new BadValueException("the step size is " + step, "give -D a number above 0");
        }
        if (first.compareTo(last) > 0) {
            throw new BadValueException(
                    "the range from " + min + " to " + max + " is empty", "put the smaller number first");
        }
        List<String> items = new ArrayList<>();
        for (BigDecimal value = first;
                value.compareTo(last) <= 0 && items.size() <= MAX_COMBINATIONS;
                value = value.add(size)) {
            items.add(value.toPlainString());
        }
        return with(name, items);
    }

    private static BigDecimal number(String text) {
        if (!NUMBER.matcher(text).matches()) {
            throw new BadValueException(Text.quote(text) + " is not a number", "write it like -P size 10 50 -D 20");
        }
        return new BigDecimal(text);
    }

    private ParameterSpace with(String name, List<String> items) {
        if (name.isEmpty() || values.containsKey(name)) {
            throw new BadValueException(
                    name.isEmpty() ? "the parameter has no name" : "there are two parameters named " + Text.quote(name),
                    "give each parameter a name of its own");
        }
        if ((long) combinations().size() * items.size() > MAX_COMBINATIONS) {
            throw new BadValueException(
                    "the parameters have over " + MAX_COMBINATIONS + " combinations of values",
                    "give fewer values, or a larger step size with -D");
        }
        Map<String, List<String>> more = new LinkedHashMap<>(values);
        more.put(name, items);
        return new ParameterSpace(more);
    }

    /** The first parameter changes fastest. With no parameter there is one combination, which is empty. */
    List<Map<String, String>> combinations() {
        List<Map<String, String>> combinations = List.of(Map.of());
        for (Map.Entry<String, List<String>> parameter : values.entrySet()) {
            List<Map<String, String>> longer = new ArrayList<>();
            for (String value : parameter.getValue()) {
                for (Map<String, String> combination : combinations) {
                    Map<String, String> next = new TreeMap<>(combination);
                    next.put(parameter.getKey(), value);
                    longer.add(next);
                }
            }
            combinations = longer;
        }
        return combinations;
    }
}
