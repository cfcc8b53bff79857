package dev.epsnet.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.Model;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.runtime.Epsnet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchmarkSubjectTest {
    private static final String WAVE = "problems/wave.json";

    @Test
    void settingsReplaceTheFilesKeys() {
        Model model = BenchmarkSubject.parse(WAVE + ";construction=taylor-grid;class=sobolev:3;epsilon=0.1")
                .model(Epsnet.create());
        assertThat(model.circuit().patchCount()).isGreaterThan(1);
        assertThat(model.certificate().bound()).isBetween(1e-3, 0.1);
    }

    @ParameterizedTest
    @CsvSource({"transformer, KEY=VALUE", "bakbone=transformer, backbone", "epsilon=tiny, tiny"})
    void aBadSettingIsNamed(String setting, String mention) {
        assertThatThrownBy(() ->
                        BenchmarkSubject.parse(WAVE + ";" + setting).problem().tolerances())
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(mention);
    }
}
