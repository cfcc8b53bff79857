package dev.epsnet.proof.taylormodel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.CalledFunction;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import java.util.List;
import org.junit.jupiter.api.Test;

class CalledFunctionTest {
    private static final Program PRODUCT =
            Program.recorded(List.of("x", "y"), (steps, inputs) -> steps.call(new CalledProduct(), inputs));

    private static final List<Interval> BOX = List.of(new Interval(1, 1.25), new Interval(2, 2.25));

    private record CalledProduct() implements CalledFunction {
        @Override
        public double value(double... arguments) {
            return arguments[0] * arguments[1];
        }

        @Override
        public Interval over(List<Interval> arguments) {
            return arguments.get(0).times(arguments.get(1));
        }

        @Override
        public boolean isDefinedOn(List<Interval> arguments) {
            return true;
        }

        @Override
        public List<Interval> slopes(List<Interval> arguments) {
            return List.of(arguments.get(1), arguments.get(0));
        }
    }

    @Test
    void aProgramRunsIt() {
        assertThat(PRODUCT.evaluate(3, 5)).containsExactly(15);
        assertThat(PRODUCT.evaluateColumns(new double[][] {{1, 2}, {3, 4}}, 2)[0])
                .containsExactly(3, 8);
        assertThat(PRODUCT.evaluate(Arithmetic.INTERVALS, BOX)).containsExactly(new Interval(2, 2.8125));
        assertThat(PRODUCT.inputsOf(PRODUCT.resultStep(0)).cardinality()).isEqualTo(2);
    }

    @Test
    void itsTaylorModelIsOfSecondOrder() {
        TaylorSpace space = TaylorSpace.of(2, 3);
        List<EnclosedValue> inputs = EnclosedValue.variables(space, BOX);
        TaylorModel model =
                PRODUCT.evaluate(new TaylorArithmetic(space), inputs).get(0).model();
        Interval difference = model.plus(
                        -1, inputs.get(0).model().times(inputs.get(1).model()))
                .range();
        assertThat(model.remainder()).isGreaterThanOrEqualTo(1.0 / 64);
        assertThat(difference.magnitude()).isLessThan(0.05);
    }

    @Test
    void itsJetKnowsOnlyTheSlopes() {
        TaylorSpace space = TaylorSpace.of(2, 2);
        IntervalJet jet = PRODUCT.evaluate(
                        JetArithmetic.of(space),
                        List.of(
                                IntervalJet.variable(space, 0, BOX.get(0), Interval.ONE),
                                IntervalJet.variable(space, 1, BOX.get(1), Interval.ONE)))
                .get(0);
        assertThat(List.of(jet.term(1), jet.term(2), jet.term(3)))
                .containsExactly(BOX.get(1), BOX.get(0), Interval.ALL);
    }
}
