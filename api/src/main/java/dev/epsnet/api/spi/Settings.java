package dev.epsnet.api.spi;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Scope;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What an extension is made from: its options, and the means to read them within the problem at hand. */
public interface Settings {
    /** The value of a declared option. */
    Spec get(String option);

    /** The value of an {@linkplain Option#automatic automatic} option, unless it is left to the extension. */
    default Optional<Spec> given(String option) {
        return Optional.of(get(option)).filter(value -> !value.tree().equals(Option.AUTOMATIC));
    }

    /** The problem's named formulas, which an option that is a formula may use. */
    Map<String, String> definitions();

    /** The manifold that an option describes. */
    Manifold manifold(String option);

    /** The value of a constant formula. */
    default Step.Constant constant(Spec formula) {
        return Scope.constant(formula.path(), formula.formula(), definitions());
    }

    /** A range written {@code [low, high]}, rounded outward. Its ends must differ. */
    default Interval range(Spec ends) {
        List<Step.Constant> both = ends(ends);
        if (both.get(0).enclosure().high() >= both.get(1).enclosure().low()) {
            throw ends.error("must run from low to high, but runs from "
                    + Wording.number(both.get(0).value()) + " to "
                    + Wording.number(both.get(1).value()));
        }
        return both.get(0).enclosure().hull(both.get(1).enclosure());
    }

    /** The number in a range whose ends differ by rounding at most, such as {@code [9, 9]}, rounded outward. */
    default Optional<Interval> onlyValue(Spec ends) {
        Step.Constant low = ends(ends).get(0);
        Step.Constant high = ends(ends).get(1);
        boolean isOneNumber = !low.enclosure().intersect(high.enclosure()).isEmpty()
                && Math.abs(low.value() - high.value()) <= 16 * Math.ulp(low.value());
        return isOneNumber ? Optional.of(low.enclosure().hull(high.enclosure())) : Optional.empty();
    }

    private List<Step.Constant> ends(Spec range) {
        if (range.items().size() != 2) {
            throw range.error("must be a range, written [low, high]");
        }
        return range.items().stream().map(this::constant).toList();
    }
}
