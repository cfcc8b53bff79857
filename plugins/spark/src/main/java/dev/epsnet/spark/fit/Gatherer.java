package dev.epsnet.spark.fit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.epsnet.approximators.fit.Neighbourhood;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Joins the shares of each chart in turn. However many rows come to one, only those with the lowest keys are held. */
final class Gatherer extends AbstractIterator<Lot> {
    private final PeekingIterator<Tuple2<Integer, Lot>> shares;

    Gatherer(Iterator<Tuple2<Integer, Lot>> shares) {
        this.shares = Iterators.peekingIterator(shares);
    }

    private int nextChart() {
        return requireNonNull(shares.peek())._1();
    }

    @Override
    protected @Nullable Lot computeNext() {
        if (!shares.hasNext()) {
            return endOfData();
        }
        int chart = nextChart();
        List<Lot> held = new ArrayList<>();
        int rows = 0;
        while (shares.hasNext() && nextChart() == chart) {
            Lot share = requireNonNull(shares.next())._2();
            held.add(share);
            rows += share.size();
            if (rows > 2 * Neighbourhood.MAX_ROWS) {
                held = new ArrayList<>(List.of(Lot.lowest(held, Neighbourhood.MAX_ROWS)));
                rows = Neighbourhood.MAX_ROWS;
            }
        }
        return Lot.lowest(held, Neighbourhood.MAX_ROWS);
    }
}
