package dev.epsnet.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.Problem;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.testkit.BackboneContract;
import org.junit.jupiter.api.Test;

class ShallowReluTest extends BackboneContract {
    @Override
    protected String name() {
        return "shallow-relu";
    }

    @Test
    void itsDepthDoesNotGrowWithTheAccuracy() {
        Problem product = Problem.on(Manifolds.box(Manifolds.range("x", 0, 1), Manifolds.range("y", 0, 1)))
                .target("x*y")
                .construction("compose");
        NetworkSize coarse =
                epsnet().build(product.backbone(name()).epsilon(1e-2)).size();
        NetworkSize fine =
                epsnet().build(product.backbone(name()).epsilon(1e-6)).size();
        assertThat(fine.depth())
                .isEqualTo(coarse.depth())
                .isLessThan(epsnet().build(product.epsilon(1e-6)).size().depth());
    }
}
