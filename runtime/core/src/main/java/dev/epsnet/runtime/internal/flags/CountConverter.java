package dev.epsnet.runtime.internal.flags;

import com.google.common.primitives.Doubles;
import dev.epsnet.api.error.Wording;
import picocli.CommandLine;

/** Reads a count as people write one: {@code 5000000}, {@code 5_000_000} or {@code 5e6}. */
public final class CountConverter implements CommandLine.ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
        Double value = Doubles.tryParse(text.replace("_", ""));
        if (value == null || value < 0 || value != Math.rint(value)) {
            throw new CommandLine.TypeConversionException(Wording.quote(text) + " is not a count, such as 1000 or 5e6");
        }
        return value.longValue();
    }
}
