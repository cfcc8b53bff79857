package dev.epsnet.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.network.Rectifier;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.api.spi.Exporter;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Task;
import dev.epsnet.backbones.deeprelu.DeepReluBackbone;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each extension here has one flaw, and the check that is meant for that flaw must find it. */
class BrokenExtensionsTest {
    private static final String NAME = "broken";
    private static final List<String> ARC = List.of("cos(t)", "sin(t)");

    @TempDir
    Path folder;

    /** The unit circle, if it is given a whole turn, the radial projection and a reach of 1. */
    private record AdjustableCircle(
            List<Piece> pieces, Optional<UnaryOperator<double[]>> nearestPoint, OptionalDouble reach)
            implements Manifold {
        AdjustableCircle(double turn, List<String> formulas, UnaryOperator<double[]> nearest, double reach) {
            this(
                    List.of(Piece.of(List.of(new Parameter("t", new Interval(0, turn), true)), formulas)),
                    Optional.of(nearest),
                    OptionalDouble.of(reach));
        }
    }

    @Test
    void manifolds() {
        double turn = 2 * Math.PI;
        UnaryOperator<double[]> radial =
                p -> new double[] {Math.cos(Math.atan2(p[1], p[0])), Math.sin(Math.atan2(p[1], p[0]))};
        assertFails(
                contract(new AdjustableCircle(turn, List.of("cos(t)", "1.001*sin(t)"), radial, 1))::itsPiecesLieOnIt,
                "departure");
        assertFails(
                contract(new AdjustableCircle(6, ARC, radial, 1))::aPeriodicParameterGivesOnePointAtBothEnds,
                "the end of t");
        assertFails(
                contract(new AdjustableCircle(5, ARC, radial, 1))::itsPiecesReachEveryStatedNearestPoint,
                "on some piece");
        assertFails(
                contract(new AdjustableCircle(turn, ARC, radial, 1.05))::aStatedReachIsNotTooLarge, "tangent space");
        assertFails(
                contract(new AdjustableCircle(turn, ARC, p -> radial.apply(new double[] {2 * p[0], p[1]}), 1))
                        ::aStatedNearestPointIsOnItAndNoneIsNearer,
                "nearest sample");
    }

    /** The ReLU, if it is given {@code max(t, 0)}, the plain rectifier and a slope of 0. */
    private record AdjustableRelu(DoubleUnaryOperator function, Rectifier rectifier, double slope)
            implements Activation {
        @Override
        public double value(double t) {
            return function.applyAsDouble(t);
        }

        @Override
        public Rectifier rectifier(double bound) {
            return rectifier;
        }

        @Override
        public OptionalDouble negativeSlope() {
            return OptionalDouble.of(slope);
        }
    }

    @Test
    void activations() {
        Rectifier plain = Rectifier.PLAIN;
        assertFails(
                contract(new AdjustableRelu(t -> Math.min(6, Math.max(t, 0)), plain, 0))
                        ::itLeavesNonNegativeValuesAlone,
                "the value");
        assertFails(
                contract(new AdjustableRelu(t -> Math.max(t, -2 * t), plain, -2))::itsSlopeIsAtMostOne, "the change");
        assertFails(
                contract(new AdjustableRelu(t -> Math.max(t, 0), plain, 0.1))::aStatedFormForExportsIsTheSameFunction,
                "the value");
        ActivationContract leaky = contract(new AdjustableRelu(t -> Math.max(t, t / 10), plain, 0.1));
        assertFails(leaky::itsRectifierIsAReluWithinTheStatedError, "the rectifier");
        assertFails(leaky::networksMadeOfItKeepTheirProofs, "the literal network");
    }

    /** Functions with a second derivative of at most 1, if it is given a degree of 1 and the remainder radius² / 2. */
    private record AdjustableClass(int degree, DoubleUnaryOperator bound) implements FunctionClass {
        @Override
        public double smoothness() {
            return 2;
        }

        @Override
        public OptionalDouble norm() {
            return OptionalDouble.of(1);
        }

        @Override
        public double remainder(int dimension, double radius) {
            return bound.applyAsDouble(dimension * radius);
        }
    }

    @Test
    void functionClasses() {
        assertFails(
                contract(new AdjustableClass(2, r -> r * r / 2))::itsDegreeAndRateFitItsSmoothness, "the smoothness");
        assertFails(
                contract(new AdjustableClass(1, r -> r))::itsRemainderShrinksAtItsOrderAndGrowsWithTheDimension,
                "order");
        assertFails(
                contract(new AdjustableClass(1, r -> r * r / 3))::itsNormAndRemainderBoundAMember,
                "Taylor's polynomial");
    }

    /** The backbone deep-relu, but for one thing that it misreports. */
    private record MisreportingBackbone(String what) implements Backbone {
        private static final Backbone HONEST = new DeepReluBackbone();

        @Override
        public Kernel square(Op.Square square) {
            return HONEST.square(what.equals("kernel") ? finer(square) : square);
        }

        private static Op.Square finer(Op.Square square) {
            return new Op.Square(square.wire(), square.range(), square.tolerance() / 100);
        }

        @Override
        public Lowering lower(Circuit circuit, List<Interval> inputRanges, Activation activation) {
            Lowering honest = HONEST.lower(circuit, inputRanges, activation);
            List<Op> finer = circuit.ops().stream()
                    .map(op -> op instanceof Op.Square square ? finer(square) : op)
                    .toList();
            Lowering better =
                    HONEST.lower(new Circuit(circuit.inputs(), finer, circuit.outputs()), inputRanges, activation);
            return new Lowering() {
                @Override
                public NetworkSize size() {
                    NetworkSize size = honest.size();
                    return what.equals("size")
                            ? new NetworkSize(size.weights() - 1, size.neurons(), size.depth(), size.largestWeight())
                            : size;
                }

                @Override
                public Network network() {
                    return honest.network();
                }

                @Override
                public Optional<Deviations> deviations() {
                    return (what.equals("deviations") ? better : honest).deviations();
                }

                @Override
                public Optional<List<Long>> widths() {
                    return honest.widths();
                }

                @Override
                public Optional<List<List<Interval>>> neuronRanges() {
                    double scale = what.equals("ranges") ? 0.9 : 1;
                    return honest.neuronRanges()
                            .map(layers -> Lists.transform(
                                    layers, rows -> Lists.transform(rows, range -> range.times(scale))));
                }
            };
        }
    }

    @Test
    void backbones() {
        assertFails(
                contract(new MisreportingBackbone("kernel"))::itsSquareIsWithinItsToleranceAndItsDeviations,
                "the kernel's square");
        assertFails(
                contract(new MisreportingBackbone("kernel"))::itsNetworksAndTheFastEvaluatorAgreeAndMeetTheTolerance,
                "against the network");
        assertFails(
                contract(new MisreportingBackbone("deviations"))::itsSquareIsWithinItsToleranceAndItsDeviations,
                "the deviation");
        assertFails(contract(new MisreportingBackbone("size"))::aPlainChainHasTheStatedSizeWidthsAndRanges, "the size");
        assertFails(
                contract(new MisreportingBackbone("ranges"))::aPlainChainHasTheStatedSizeWidthsAndRanges,
                "outside its stated range");
    }

    @Test
    void constructions() {
        assertFails(() -> contract(() -> 0).itsModelsMeetTheToleranceAndVerifyFromTheirFiles(folder), "building");
        SplittableRandom unseeded = new SplittableRandom(1);
        assertFails(
                contract(() -> 1 + 1e-6 * unseeded.nextDouble())::itGivesTheSameCircuitWhateverTheThreads,
                "second build");
    }

    @Test
    void exporters() {
        assertFails(() -> contract(model -> "0").itsFilesKeepTheirCertificates(folder), "the exported file");
        Iterator<Integer> clock = List.of(1, 2).iterator();
        assertFails(
                () -> contract(model -> clock.next().toString()).oneModelAlwaysGivesTheSameBytes(folder), "content");
    }

    private static void assertFails(ThrowingCallable check, String complaint) {
        assertThatThrownBy(check).isInstanceOf(AssertionError.class).hasMessageContaining(complaint);
    }

    private static ManifoldContract contract(Manifold manifold) {
        return new ManifoldContract() {
            @Override
            protected String name() {
                return NAME;
            }

            @Override
            protected List<Plugin> plugins() {
                return SingleExtensionPlugin.of(ExtensionKind.MANIFOLD, manifold);
            }

            @Override
            protected double departure(double[] p) {
                return Math.hypot(p[0], p[1]) - 1;
            }
        };
    }

    private static ActivationContract contract(Activation activation) {
        return new ActivationContract() {
            @Override
            protected String name() {
                return NAME;
            }

            @Override
            protected List<Plugin> plugins() {
                return SingleExtensionPlugin.of(ExtensionKind.ACTIVATION, activation);
            }
        };
    }

    private static FunctionClassContract contract(FunctionClass declared) {
        return new FunctionClassContract() {
            @Override
            protected String name() {
                return NAME;
            }

            @Override
            protected List<Plugin> plugins() {
                return SingleExtensionPlugin.of(ExtensionKind.FUNCTION_CLASS, declared);
            }

            @Override
            protected double member(int derivative, double x) {
                return Math.exp(x - 1);
            }
        };
    }

    private static BackboneContract contract(Backbone backbone) {
        return new BackboneContract() {
            @Override
            protected String name() {
                return NAME;
            }

            @Override
            protected List<Plugin> plugins() {
                return SingleExtensionPlugin.of(ExtensionKind.BACKBONE, backbone);
            }
        };
    }

    /** That of a construction that answers the target x with a multiple of x. */
    private static ConstructionContract contract(DoubleSupplier slope) {
        Construction construction = new Construction() {
            @Override
            public Optional<String> objection(Task task) {
                return Optional.empty();
            }

            @Override
            public Draft draft(Task task) {
                Circuit circuit =
                        new CircuitBuilder(1).build(List.of(Affine.of(0).times(slope.getAsDouble())));
                return () -> circuit;
            }
        };
        return new ConstructionContract() {
            @Override
            protected String name() {
                return NAME;
            }

            @Override
            protected List<Plugin> plugins() {
                return SingleExtensionPlugin.of(ExtensionKind.CONSTRUCTION, construction);
            }

            @Override
            protected List<Problem> problems() {
                return List.of(Problem.on(Manifolds.box(Manifolds.range("x", 0, 1)))
                        .target("x")
                        .epsilon(1e-3));
            }
        };
    }

    /** That of an exporter whose file is one number, which is read as the output everywhere. */
    private static ExporterContract contract(Function<Model, String> number) {
        Exporter exporter = source -> new Exporter.Plan(
                source.edition(Precision.FLOAT64),
                out -> out.write(number.apply(source.model()).getBytes(UTF_8)));
        return new ExporterContract() {
            @Override
            protected String name() {
                return NAME;
            }

            @Override
            protected List<Plugin> plugins() {
                return SingleExtensionPlugin.of(ExtensionKind.EXPORTER, exporter);
            }

            @Override
            protected double[][] run(Path file, double[][] points) throws IOException {
                double[] value = {Double.parseDouble(Files.readString(file))};
                return Arrays.stream(points).map(point -> value).toArray(double[][]::new);
            }
        };
    }
}
