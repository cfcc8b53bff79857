package dev.epsnet.spark.fit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.epsnet.fit.ChartNeighbourhood;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Joins the shares of each chart in turn. However many rows come to one, only those with the lowest keys are held. */
final class ChartRowGatherer extends AbstractIterator<RowSample> {
    private final PeekingIterator<Tuple2<Integer, RowSample>> shares;

    ChartRowGatherer(Iterator<Tuple2<Integer, RowSample>> shares) {
        this.shares = Iterators.peekingIterator(shares);
    }

    private int nextChart() {
        return requireNonNull(shares.peek())._1();
    }

    @Override
    protected @Nullable RowSample computeNext() {
        if (!shares.hasNext()) {
            return endOfData();
        }
        int chart = nextChart();
        List<RowSample> held = new ArrayList<>();
        int rows = 0;
        while (shares.hasNext() && nextChart() == chart) {
            RowSample share = requireNonNull(shares.next())._2();
            held.add(share);
            rows += share.size();
            if (rows > 2 * ChartNeighbourhood.MAX_ROWS) {
                held = new ArrayList<>(List.of(RowSample.lowest(held, ChartNeighbourhood.MAX_ROWS)));
                rows = ChartNeighbourhood.MAX_ROWS;
            }
        }
        return RowSample.lowest(held, ChartNeighbourhood.MAX_ROWS);
    }
}
