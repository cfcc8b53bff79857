package dev.epsnet.example;

import dev.epsnet.testkit.ActivationContract;

class AbsTest extends ActivationContract {
    @Override
    protected String name() {
        return "abs";
    }
}
