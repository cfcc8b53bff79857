package dev.epsnet.proof.graph;

import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import java.util.List;

/**
 * What a network adds at one node: it computes the node's true function of arguments that are off, and then errs itself.
 *
 * @param own its error for exact arguments
 * @param relative a further error, as a fraction of its value
 * @param arguments what is added to each argument, before any clamp; none if {@code own} covers the arguments' errors
 * @param limits those of the clamp on each argument, within its range; none if it has no clamps
 * @param roughness what may be spent to leave out the steepest parts of the function, such as a root at zero
 */
public record NodeError(
        ErrorBreakdown own, double relative, List<ErrorBreakdown> arguments, List<Interval> limits, double roughness) {
    public static final NodeError NONE = covering(ErrorBreakdown.NONE);

    /** The part of a block's tolerance that is added for its {@code roughness}. */
    private static final double ROUGHNESS_SHARE = 0.5;

    /** That of a block whose arguments are exact but for errors that this one includes. */
    public static NodeError covering(ErrorBreakdown all) {
        return new NodeError(all, 0, List.of(), List.of(), 0);
    }

    /** That of a block that follows its node for all arguments. */
    public static NodeError unclamped(ErrorBreakdown own, double relative, List<ErrorBreakdown> arguments) {
        return new NodeError(own, relative, arguments, List.of(), 0);
    }

    /** That of a block with that tolerance, whose arguments are clamped. */
    public static NodeError clamped(
            ErrorBreakdown own, List<ErrorBreakdown> arguments, List<Interval> limits, double tolerance) {
        return new NodeError(own, 0, arguments, limits, ROUGHNESS_SHARE * tolerance);
    }
}
