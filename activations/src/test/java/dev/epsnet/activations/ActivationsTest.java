package dev.epsnet.activations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Rectifier;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Settings;
import java.math.BigDecimal;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActivationsTest {
    @Test
    void reluIsItsOwnRectifier() {
        Activation relu = create("relu", 0);
        assertThat(relu.value(-2)).isZero();
        assertThat(relu.value(0.3)).isEqualTo(0.3);
        assertThat(relu.rectifier(1e9)).isEqualTo(Rectifier.PLAIN);
    }

    @Test
    void aLeakyReluScalesOnlyNegativeValues() {
        Activation leaky = create("leaky-relu", 0.25);
        assertThat(leaky.value(-2)).isEqualTo(-0.5);
        assertThat(leaky.value(0.3)).isEqualTo(0.3);
        assertThat(leaky.negativeSlope()).hasValue(0.25);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1e-300, 1e-9, 0.01, 0.1, 1.0 / 3, 0.5, 0.9, 0.999999})
    void theRectifierIsAReluToWithinItsStatedError(double slope) {
        for (double bound :
                new SplittableRandom(1).doubles(20, -20, 20).map(Math::exp).toArray()) {
            Rectifier rectifier = create("leaky-relu", slope).rectifier(bound);
            assertThat(rectifier.error()).isLessThan(1e-14 * bound / (1 - slope));
            for (double t : new double[] {-bound, -bound / 3, 0, bound / 7, bound}) {
                assertThat(exactly(rectifier, slope, t)
                                .subtract(new BigDecimal(Math.max(t, 0)))
                                .abs())
                        .isLessThanOrEqualTo(new BigDecimal(rectifier.error()));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.1, 1, 2})
    void aSlopeOutsideZeroToOneIsRefused(double slope) {
        assertThatThrownBy(() -> create("leaky-relu", slope))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("'slope' must be at least 0 and less than 1");
    }

    private static BigDecimal exactly(Rectifier rectifier, double slope, double t) {
        BigDecimal sum = new BigDecimal(rectifier.constant());
        for (Rectifier.Unit unit : rectifier.units()) {
            BigDecimal argument =
                    new BigDecimal(unit.scale()).multiply(new BigDecimal(t)).add(new BigDecimal(unit.shift()));
            sum = sum.add(
                    argument.max(argument.multiply(new BigDecimal(slope))).multiply(new BigDecimal(unit.weight())));
        }
        return sum;
    }

    private static Activation create(String name, double slope) {
        return new ActivationsPlugin()
                .activations().stream()
                        .filter(provider -> provider.name().equals(name))
                        .findFirst()
                        .orElseThrow()
                        .factory()
                        .apply(new GivenSettings(Spec.EMPTY.with("slope", slope), Map.of()));
    }

    private record GivenSettings(Spec options, Map<String, String> definitions) implements Settings {
        @Override
        public Spec get(String option) {
            return options.get(option);
        }

        @Override
        public Manifold manifold(String option) {
            throw new AssertionError("an activation needs no manifold");
        }
    }
}
