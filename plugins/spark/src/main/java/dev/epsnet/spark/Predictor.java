package dev.epsnet.spark;

import com.google.common.collect.Iterators;
import dev.epsnet.api.Model;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.spark.io.ModelBytes;
import dev.epsnet.spark.rows.NumberColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;

/**
 * Adds a model's results to a partition's rows, a batch at a time.
 *
 * @param place the number of the features' column
 */
record Predictor(
        Broadcast<ModelBytes> model,
        NumberColumn features,
        int place,
        Invalid invalid,
        boolean addsPrediction,
        boolean addsInDomain)
        implements MapPartitionsFunction<Row, Row> {
    /** The evaluator needs thousands of points to run a model's many charts on long arrays. */
    private static final int MOST_BATCH_ROWS = 8192;

    private static final int MOST_BATCH_NUMBERS = 1 << 20;

    @Override
    public Iterator<Row> call(Iterator<Row> rows) {
        int batch = Math.max(
                1,
                Math.min(MOST_BATCH_ROWS, MOST_BATCH_NUMBERS / features.parts().size()));
        return Iterators.concat(Iterators.transform(Iterators.partition(rows, batch), this::predicted));
    }

    private Iterator<Row> predicted(List<Row> batch) {
        List<Row> kept = new ArrayList<>();
        List<double[]> read = new ArrayList<>();
        for (Row row : batch) {
            point(row).ifPresent(point -> {
                kept.add(row);
                read.add(point);
            });
        }
        Model loaded = model.value().model();
        double[][] points = read.toArray(double[][]::new);
        double[][] values = addsPrediction ? loaded.predict(points) : new double[points.length][0];
        boolean[] inDomain = addsInDomain ? loaded.inDomain(points) : new boolean[points.length];
        return IntStream.range(0, points.length)
                .mapToObj(row -> extended(kept.get(row), values[row], inDomain[row]))
                .iterator();
    }

    /** A row that is kept though invalid becomes a point of NaN, for which a model gives NaN, outside its domain. */
    private Optional<double[]> point(Row row) {
        double[] point = new double[features.parts().size()];
        Optional<String> fault = features.read(row.get(place), point, 0);
        if (fault.isEmpty()) {
            return Optional.of(point);
        }
        Arrays.fill(point, Double.NaN);
        return switch (invalid) {
            case ERROR -> throw new BadInputException("In a row, " + fault.get() + ". " + Invalid.ADVICE);
            case SKIP -> Optional.empty();
            case KEEP -> Optional.of(point);
        };
    }

    private Row extended(Row row, double[] values, boolean inDomain) {
        List<Object> cells = new ArrayList<>(row.size() + 2);
        for (int cell = 0; cell < row.size(); cell++) {
            cells.add(row.get(cell));
        }
        if (addsPrediction) {
            cells.add(values.length == 1 ? (Object) values[0] : Vectors.dense(values));
        }
        if (addsInDomain) {
            cells.add(inDomain);
        }
        return RowFactory.create(cells.toArray());
    }
}
