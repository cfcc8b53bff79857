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

    /** A range written {@code [low, high]}, rounded outward. */
    default Interval range(Spec ends) {
        List<Spec> items = ends.items();
        if (items.size() != 2) {
            throw ends.error("must be a range, written [low, high]");
        }
        Interval low = constant(items.get(0)).enclosure();
        Interval high = constant(items.get(1)).enclosure();
        if (low.high() >= high.low()) {
            throw ends.error("must run from low to high, but runs from " + Wording.number(low.middle()) + " to "
                    + Wording.number(high.middle()));
        }
        return low.hull(high);
    }
}
