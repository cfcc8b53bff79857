package dev.epsnet.spark.fit;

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

    @Override
    protected @Nullable Lot computeNext() {
        if (!shares.hasNext()) {
            return endOfData();
        }
        int chart = shares.peek()._1();
        List<Lot> held = new ArrayList<>();
        int rows = 0;
        while (shares.hasNext() && shares.peek()._1() == chart) {
            Lot share = shares.next()._2();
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
