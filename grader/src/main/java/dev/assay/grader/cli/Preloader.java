package dev.assay.grader.cli;

import dev.assay.grader.process.supervisor.PackedSupervisor;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.run.Machine;
import dev.assay.grader.support.files.Digest;
import java.io.IOException;

/** Loads what grading is likely to need on a second core, while the first parses the command line. */
final class Preloader extends Thread {
    private Preloader() {
        setDaemon(true);
    }

    static void startFor(String[] args) {
        if (args.length > 1 && (args[0].equals("grade") || args[0].equals("validate")) && Machine.cores() > 1) {
            new Preloader().start();
        }
    }

    @Override
    public void run() {
        try {
            PackedSupervisor.load();
        } catch (IOException e) {
            // The run gets the same error later, and reports it.
        }
        Languages.builtIn();
        new Digest().add("").hex();
    }
}
