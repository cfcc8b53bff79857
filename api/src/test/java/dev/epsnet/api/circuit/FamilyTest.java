package dev.epsnet.api.circuit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class FamilyTest {
    @Test
    void aPatchHasItsRowInTheSlotsAndSharesTheRest() {
        assertThat(family(1, 2).patch(2)).isEqualTo(body(12, 22));
    }

    @Test
    void familiesAreEqualByTheirRows() {
        assertThat(family(1, 2))
                .isEqualTo(family(1, 2))
                .isNotEqualTo(new Family(body(0, 0), new int[] {1, 2}, 3, patch -> new double[2]));
    }

    @Test
    void slotsRowsAndPatchesAreChecked() {
        assertThatIllegalArgumentException().isThrownBy(() -> family(2, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> family(1, 4));
        assertThatIllegalArgumentException().isThrownBy(() -> family(1).row(0));
        assertThatThrownBy(() -> family(1, 2).patch(3)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    private static Family family(int... slots) {
        return new Family(body(0, 0), slots, 3, patch -> new double[] {10 + patch, 20 + patch});
    }

    /** {@code weight*relu(5*x + bias) + 7}, whose coefficients are 5, bias, weight and 7. */
    private static Circuit body(double bias, double weight) {
        return new Circuit(
                1,
                List.of(
                        new Affine(new int[] {0}, new double[] {5}, bias),
                        new Op.Relu(1),
                        new Affine(new int[] {2}, new double[] {weight}, 7)),
                List.of(3));
    }
}
