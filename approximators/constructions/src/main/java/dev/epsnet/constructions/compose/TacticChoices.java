package dev.epsnet.constructions.compose;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Which tactics are used where.
 *
 * @param usual those that are used wherever they apply
 * @param exceptions the places at which a tactic is treated the other way
 */
record TacticChoices(Set<Tactic> usual, Set<TacticAt> exceptions) {
    static final TacticChoices FIRST = new TacticChoices(
            EnumSet.of(Tactic.GROUPED_FACTORS, Tactic.FOLDED_PERIOD, Tactic.FOLDED_NORM, Tactic.RELATIVE_EXPONENTIAL),
            Set.of());

    /** A tactic, for the nodes that come from one step of the target's program. */
    record TacticAt(Tactic tactic, int origin) {}

    boolean uses(TacticAt place) {
        return usual.contains(place.tactic()) != exceptions.contains(place);
    }

    /** The same with those tactics treated the other way wherever they are usual, and with no exceptions to that. */
    TacticChoices switching(Set<Tactic> tactics) {
        return new TacticChoices(
                toggled(usual, tactics),
                exceptions.stream()
                        .filter(place -> !tactics.contains(place.tactic()))
                        .collect(Collectors.toSet()));
    }

    TacticChoices switchingAt(TacticAt place) {
        return new TacticChoices(usual, toggled(exceptions, Set.of(place)));
    }

    private static <T> Set<T> toggled(Set<T> set, Set<T> members) {
        Set<T> changed = new HashSet<>(set);
        members.stream().filter(member -> !changed.add(member)).forEach(changed::remove);
        return changed;
    }
}
