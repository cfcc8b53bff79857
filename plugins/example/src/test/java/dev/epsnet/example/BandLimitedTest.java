package dev.epsnet.example;

import dev.epsnet.api.spec.Spec;
import dev.epsnet.testkit.FunctionClassContract;

class BandLimitedTest extends FunctionClassContract {
    @Override
    protected String name() {
        return "band-limited";
    }

    @Override
    protected Spec options() {
        return Spec.EMPTY.with("frequency", 3).with("amplitude", 2);
    }

    @Override
    protected double member(int derivative, double x) {
        return 2 * Math.pow(3, derivative) * Math.sin(3 * x + derivative * Math.PI / 2);
    }
}
