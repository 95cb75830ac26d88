package dev.assay.grader.program.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.DecimalFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Scanner;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Uses the parts of the JDK that solutions commonly use, so that {@link ClassArchive} learns their classes. It is copied
 * as one class file, so it uses only the JDK and has no nested class.
 */
public final class ClassArchiveMain {
    private ClassArchiveMain() {}

    public static void main(String[] args) throws IOException {
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out, UTF_8)));
        out.println(new BufferedReader(new InputStreamReader(new DataInputStream(System.in), UTF_8)).readLine());
        out.println(new Scanner(System.in, UTF_8).hasNext());
        try (Scanner in = new Scanner("3 4 2.5 word\na line\n")) {
            out.printf("%d %5d %.2f %s%n", in.nextInt(), in.nextLong(), in.nextDouble(), in.next());
            out.println(Arrays.toString(in.nextLine().trim().split("\\s+")));
        }
        out.println(new StringTokenizer("1 2").nextToken());
        out.println(new StreamTokenizer(new StringReader("1")).nextToken());
        out.println(new DecimalFormat("0.00").format(Double.parseDouble("1.5")));
        out.println(new BigDecimal(BigInteger.TEN.pow(30)).doubleValue());

        int[] numbers = new Random(1).ints(100, 0, 1000).toArray();
        Arrays.sort(numbers);
        List<Integer> list = new ArrayList<>(IntStream.of(numbers).boxed().toList());
        list.sort(Comparator.<Integer>comparingInt(number -> number % 7).reversed());
        Map<Integer, Long> counts = new HashMap<>();
        list.forEach(number -> counts.merge(number, 1L, Long::sum));
        out.println(List.of(new TreeMap<>(counts), new TreeSet<>(list), new LinkedHashSet<>(list), new BitSet()));
        out.println(List.of(new PriorityQueue<>(list), new ArrayDeque<>(list)));
        out.println(
                Arrays.stream("1 2".split(" ", -1)).mapToInt(Integer::parseInt).sum());
        out.println(list.stream()
                .filter(number -> number > 1)
                .sorted()
                .map(String::valueOf)
                .collect(Collectors.joining(" ")));
        out.flush();
    }
}
