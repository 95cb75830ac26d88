package dev.assay.grader.suite.generators;

import dev.assay.grader.suite.DataPlan;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.suite.formats.polygon.PolygonFormat;
import dev.assay.grader.suite.formats.polygon.PolygonGenerators;
import java.io.IOException;

/** Finds how a suite's data is made, whatever its format. */
public final class DataPlans {
    private DataPlans() {}

    /**
     * The suite's plan, or {@link DataPlan#NONE}. {@link DataPlan#seededGenerators} lists its random generators.
     *
     * @throws InputException if the file that holds the plan is wrong
     */
    public static DataPlan of(Suite suite) throws IOException {
        PackageContext context = PackageContext.of(suite);
        if (context.hasFile(GeneratorsYaml.FILE)) {
            return new GeneratorsYaml(context, suite).read();
        }
        if (suite.config().isPackage() && new PolygonFormat().detects(suite.root())) {
            return PolygonGenerators.read(context);
        }
        return GenerateList.read(context, suite.settings());
    }
}
