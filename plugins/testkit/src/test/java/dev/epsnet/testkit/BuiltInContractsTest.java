package dev.epsnet.testkit;

import dev.epsnet.api.Problem;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.runtime.Manifolds;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.hipparchus.linear.LUDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Nested;

/** The built-in extensions keep the contracts that plugins must. */
class BuiltInContractsTest {
    abstract static class ShapeContract extends ManifoldContract {
        private final Spec description;
        private final ToDoubleFunction<double[]> equation;

        ShapeContract(Spec description, ToDoubleFunction<double[]> equation) {
            this.description = description;
            this.equation = equation;
        }

        @Override
        protected String name() {
            return description.get("type").text();
        }

        @Override
        protected Spec options() {
            return description.keeping(key -> !key.equals("type"));
        }

        @Override
        protected double departure(double[] coordinates) {
            return equation.applyAsDouble(coordinates);
        }
    }

    @Nested
    class BoxContract extends ShapeContract {
        BoxContract() {
            super(
                    Manifolds.box(Manifolds.range("b", -1, 2), Manifolds.range("a", "0", "pi")),
                    p -> Math.max(0, Math.max(Math.abs(p[0] - 0.5) - 1.5, Math.abs(p[1] - Math.PI / 2) - Math.PI / 2)));
        }
    }

    @Nested
    class CircleContract extends ShapeContract {
        CircleContract() {
            super(Manifolds.sphere(1), p -> Math.hypot(p[0], p[1]) - 1);
        }
    }

    @Nested
    class SphereContract extends ShapeContract {
        SphereContract() {
            super(Manifolds.sphere(3, 2.5), p -> MathArrays.safeNorm(p) - 2.5);
        }
    }

    @Nested
    class TorusContract extends ShapeContract {
        TorusContract() {
            super(Manifolds.torus(2, 0.5), p -> Math.hypot(Math.hypot(p[0], p[1]) - 2, p[2]) - 0.5);
        }
    }

    @Nested
    class RotationsContract extends ShapeContract {
        RotationsContract() {
            super(Manifolds.so3(), p -> {
                RealMatrix matrix = MatrixUtils.createRealMatrix(
                        new double[][] {{p[0], p[1], p[2]}, {p[3], p[4], p[5]}, {p[6], p[7], p[8]}});
                return matrix.multiplyTransposed(matrix)
                                .subtract(MatrixUtils.createRealIdentityMatrix(3))
                                .getFrobeniusNorm()
                        + Math.abs(new LUDecomposition(matrix).getDeterminant() - 1);
            });
        }
    }

    @Nested
    class ParametricContract extends ShapeContract {
        ParametricContract() {
            super(
                    Manifolds.parametric(
                            List.of(Manifolds.range("t", "0", "2*pi").periodic()), List.of("2*cos(t)", "sin(t)")),
                    p -> Math.hypot(p[0] / 2, p[1]) - 1);
        }
    }

    @Nested
    class EmbeddedContract extends ShapeContract {
        EmbeddedContract() {
            super(Manifolds.embedded(Manifolds.sphere(2), 7), p -> MathArrays.safeNorm(p) - 1);
        }
    }

    @Nested
    class TubeContract extends ShapeContract {
        TubeContract() {
            super(
                    Manifolds.ofType("tube").with("base", Manifolds.sphere(1)).with("q", 0.3),
                    p -> Math.hypot(p[0], p[1]) - 1);
        }
    }

    @Nested
    class ReluContract extends ActivationContract {
        @Override
        protected String name() {
            return "relu";
        }
    }

    @Nested
    class LeakyReluContract extends ActivationContract {
        @Override
        protected String name() {
            return "leaky-relu";
        }

        @Override
        protected Spec options() {
            return Spec.EMPTY.with("slope", 0.3);
        }
    }

    @Nested
    class CompactContract extends ConstructionContract {
        @Override
        protected String name() {
            return "compact";
        }
    }

    @Nested
    class ComposeContract extends ConstructionContract {
        @Override
        protected String name() {
            return "compose";
        }
    }

    @Nested
    class TaylorGridContract extends ConstructionContract {
        @Override
        protected String name() {
            return "taylor-grid";
        }

        @Override
        protected List<Problem> problems() {
            return ReferencePoints.smallProblems().stream()
                    .limit(2)
                    .map(problem -> problem.functionClass("sobolev:4").epsilon(5e-2))
                    .toList();
        }
    }

    @Nested
    class TaylorAtlasContract extends ConstructionContract {
        @Override
        protected String name() {
            return "taylor-atlas";
        }

        @Override
        protected List<Problem> problems() {
            return List.of(
                    Problem.on(Manifolds.sphere(1)).target("x1*x2").epsilon(0.1).functionClass("holder:3"));
        }
    }

    @Nested
    class BumpsContract extends ConstructionContract {
        @Override
        protected String name() {
            return "bumps";
        }

        @Override
        protected List<Problem> problems() {
            return List.of(Problem.on(Manifolds.sphere(1))
                    .target("x1*x2")
                    .epsilon(0.2)
                    .functionClass("holder:1")
                    .backbone("narrow-transformer"));
        }
    }

    @Nested
    class SobolevContract extends FunctionClassContract {
        @Override
        protected String name() {
            return "sobolev";
        }

        @Override
        protected Spec options() {
            return Spec.EMPTY.with("order", 3).with("norm", 1);
        }

        @Override
        protected double member(int derivative, double x) {
            return Math.exp(x - 1);
        }
    }

    @Nested
    class HolderContract extends FunctionClassContract {
        @Override
        protected String name() {
            return "holder";
        }

        @Override
        protected Spec options() {
            return Spec.EMPTY.with("order", 1.5);
        }

        @Override
        protected double member(int derivative, double x) {
            return derivative == 0 ? x * Math.sqrt(x) / 1.5 : Math.sqrt(x);
        }
    }

    @Nested
    class DeepReluContract extends BackboneContract {
        @Override
        protected String name() {
            return "deep-relu";
        }
    }

    @Nested
    class TransformerContract extends BackboneContract {
        @Override
        protected String name() {
            return "transformer";
        }
    }

    @Nested
    class NarrowTransformerContract extends BackboneContract {
        @Override
        protected String name() {
            return "narrow-transformer";
        }
    }
}
