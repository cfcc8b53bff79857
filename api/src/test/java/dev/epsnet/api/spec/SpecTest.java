package dev.epsnet.api.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.error.OutOfReachException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SpecTest {
    @Test
    void aComplaintNamesThePath() {
        Spec item = Spec.of(Map.of("a", Map.of("b", List.of(1, 2.5))))
                .get("a")
                .get("b")
                .items()
                .get(1);
        assertThatThrownBy(item::text).hasMessage("'a.b[1]' must be text, in quotes, not '2.5'.");
        assertThatThrownBy(() -> item.integer(1, 9)).hasMessageContaining("a whole number from 1 to 9");
        assertThatThrownBy(() -> Spec.EMPTY.get("c")).hasMessage("The top level needs the key 'c'.");
        assertThatThrownBy(() -> Spec.EMPTY.with("c", Double.NaN)).hasMessage("'c' must be a finite number.");
    }

    @Test
    void aNumberMayBeAConstantFormula() {
        assertThat(Spec.of("2*pi").number()).isEqualTo(2 * Math.PI);
        assertThat(Spec.of("2^3").integer(1, 8)).isEqualTo(8);
    }

    @Test
    void equalNumbersAreEqualWhateverTheirType() {
        assertThat(Spec.of(List.of(2, 0.5f))).isEqualTo(Spec.of(List.of(2.0, 0.5)));
    }

    @Test
    void keysKeepTheOrderWritten() {
        Spec spec = Spec.EMPTY.with("z", 1).with("a", 2).with("m", 3).with("z", 4);
        assertThat(spec.keeping(key -> !key.equals("a"))).hasToString("{z=4, m=3}");
    }

    @Test
    void laterChangesToTheSourceAreNotSeen() {
        List<Integer> source = new ArrayList<>(List.of(1));
        Spec spec = Spec.of(source);
        source.add(2);
        assertThat(spec.items()).hasSize(1);
    }

    @Test
    void nestingIsLimited() {
        Object deep = Stream.<Object>iterate(1, List::of)
                .skip(Spec.MAX_NESTING + 1)
                .findFirst()
                .orElseThrow();
        assertThatThrownBy(() -> Spec.of(deep)).isInstanceOf(OutOfReachException.class);
    }
}
