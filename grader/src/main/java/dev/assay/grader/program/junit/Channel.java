package dev.assay.grader.program.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** The tests' end of the exchange that {@code judge.UnitExchange} describes. */
final class Channel {
    final PrintStream out = unclosable();
    private final List<List<String>> request;

    Channel(List<List<String>> request) {
        this.request = request;
    }

    static Channel read(InputStream in) throws IOException {
        List<List<String>> request = new ArrayList<>();
        for (String line : new String(in.readAllBytes(), UTF_8).split("\n")) {
            List<String> fields = new ArrayList<>();
            for (String field : line.split(" ", -1)) {
                fields.add(new String(Base64.getDecoder().decode(field), UTF_8));
            }
            request.add(fields);
        }

        return new Channel(request);
    }

    private static PrintStream unclosable() {
        return new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8) {
            @Override
            public void close() {
                flush();
            }
        };
    }

    String mode() {
        return request.get(0).get(0);
    }

    long loadingNanos() {
        return Long.parseLong(request.get(0).get(2));
    }

    List<String> teacherFiles() {
        return request.get(1);
    }

    /** For each test: its id, its file, its token, and its limits of CPU and wall time. */
    List<List<String>> tests() {
        return request.subList(3, request.size());
    }

    void send(String... fields) {
        StringBuilder line = new StringBuilder("\n").append(request.get(0).get(1));
        for (String field : fields) {
            line.append(' ').append(Base64.getEncoder().encodeToString(field.getBytes(UTF_8)));
        }
        byte[] bytes = line.append('\n').toString().getBytes(UTF_8);
        out.write(bytes, 0, bytes.length);
    }
}
