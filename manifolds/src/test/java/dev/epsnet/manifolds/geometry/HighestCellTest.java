package dev.epsnet.manifolds.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.number.Interval;
import java.util.OptionalInt;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class HighestCellTest {
    @Test
    void itClosesInOnTheMaximumFromAbove() {
        HighestCell<Double> highest = search(x -> x.times(Interval.ONE.minus(x)).high());
        assertThat(highest.bound()).isBetween(0.25, 0.251);
        assertThat(highest.cell().centre().parameters()[0]).isBetween(0.45, 0.55);
        assertThat(highest.halvings()).isEqualTo(200);
    }

    @Test
    void aCellWithNoBoundIsNeverPassedOver() {
        assertThat(search(x -> x.contains(0.3) ? Double.NaN : 1).bound()).isNaN();
    }

    private static HighestCell<Double> search(Function<Interval, Double> bound) {
        return HighestCell.search(
                FormulaManifolds.SEGMENT.cells(),
                cell -> bound.apply(cell.box().get(0)),
                height -> height,
                top -> top.halvings() < 200 ? OptionalInt.of(0) : OptionalInt.empty());
    }
}
