package dev.assay.grader.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingValuesTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "-1e-6", "NaN", "Infinity", "1e999", "0,1", "1d"})
    void aToleranceIsAFiniteNumberThatIsNotNegative(String text) {
        assertThatThrownBy(() -> SettingValues.tolerance(text)).hasMessageContaining("is not a tolerance");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3", "=3", "python", "python=", "python=0", "python=1001", "python=NaN"})
    void aTimeFactorNeedsALanguageAndANumberInRange(String text) {
        assertThatThrownBy(() -> SettingValues.timeFactor(text)).hasMessageContaining("a language and a factor");
    }

    @ParameterizedTest
    @ValueSource(strings = {" ", ".", "..", "../in.txt", "/in.txt"})
    void aFileNameHasNoFolder(String text) {
        assertThatThrownBy(() -> SettingValues.fileName(text)).hasMessageContaining("is not a plain file name");
    }

    @Test
    void caseAndSurroundingSpacesDoNotMatter() {
        assertThat(SettingValues.toggle(" Off ")).isFalse();
        assertThat(SettingValues.toggle("YES")).isTrue();
        assertThat(SettingValues.timeFactor("Python = 2.5")).isEqualTo(Map.of("python", 2.5));
    }
}
