package dev.epsnet.runtime.internal.model;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.epsnet.api.formula.RampPlan;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import java.util.Map;

/** A {@link RampPlan} as a model's file holds it. */
final class RampMetadata {
    private RampMetadata() {}

    static Map<String, Object> of(RampPlan plan) {
        return ImmutableMap.of(
                "ramps",
                Lists.transform(
                        plan.ramps(), ramp -> ImmutableMap.of("steepness", ramp.steepness(), "band", ramp.band())),
                "guards",
                Lists.transform(
                        plan.guards(),
                        guard -> ImmutableMap.of(
                                "low",
                                guard.limits().low(),
                                "high",
                                guard.limits().high(),
                                "ofSize",
                                guard.ofSize())),
                "allowances",
                plan.allowances());
    }

    static RampPlan plan(Spec tree) {
        return new RampPlan(
                Lists.transform(
                        tree.get("ramps").items(),
                        ramp -> new RampPlan.Ramp(
                                ramp.get("steepness").number(), ramp.get("band").number())),
                Lists.transform(
                        tree.get("guards").items(),
                        guard -> new RampPlan.Guard(
                                new Interval(
                                        guard.get("low").number(),
                                        guard.get("high").number()),
                                guard.get("ofSize").tree().equals(true))),
                Lists.transform(tree.get("allowances").items(), Spec::number));
    }
}
