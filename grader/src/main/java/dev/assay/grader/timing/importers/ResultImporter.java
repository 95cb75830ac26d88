package dev.assay.grader.timing.importers;

import dev.assay.grader.support.InputException;
import java.io.IOException;

/** Reads the result files of one tool. To support another tool, implement this and list it in {@link SavedResults}. */
interface ResultImporter {
    /** The tool's name, for messages and for the help. */
    String name();

    /** The command or option that makes the tool write such a file. */
    String writtenBy();

    /**
     * Whether the content is in this tool's format. It must refuse the files of other tools. It should accept a damaged
     * file of its own tool, so that {@link #read} can say what is wrong.
     */
    boolean recognises(SavedFile file) throws IOException;

    /**
     * Reads a file that it has recognised.
     *
     * @throws InputException if the file is damaged
     */
    RunPart read(SavedFile file) throws IOException;
}
