package dev.epsnet.proof;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.domain.Embedding;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.proof.bounds.CircuitBounds;
import dev.epsnet.proof.bounds.ExpandedCircuit;
import dev.epsnet.proof.taylormodel.EnclosedValue;
import dev.epsnet.proof.taylormodel.SeriesComposition;
import dev.epsnet.proof.taylormodel.TaylorArithmetic;
import dev.epsnet.proof.taylormodel.TaylorModel;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The stem of one fork or leaf, run on Taylor models with exact squares and products. The {@link CircuitBounds} bounds
 * what that leaves out. The model of a gate's result holds whatever the gate may make of its patches' ideal values.
 */
final class IdealCircuitValues {
    /** Terms of a leaf that sum to less than this fraction of its squares' error are bounded by size alone. */
    private static final double SLACK = 0.01;

    private final CircuitBounds bounds;
    private final Map<Integer, List<IdealCircuitValues>> bodies = new HashMap<>();
    private final TaylorSpace space;
    private final Optional<Embedding> embedding;

    /** What is run operation by operation: the whole circuit, or just its clamps if the rest is multiplied out. */
    private final Circuit stepwise;

    private final List<SeriesComposition> polynomials = new ArrayList<>();

    /** Maps of embedded inputs in terms of the manifold's own coordinates, which keeps a cell's cost free of their number. */
    private final Map<Integer, Optional<List<Interval>>> folded = new ConcurrentHashMap<>();

    /**
     * Prepares the circuit.
     *
     * @param embedding maps the values that will be given to the circuit's inputs, unless they are the same
     */
    IdealCircuitValues(TaylorSpace space, CircuitBounds bounds, Optional<Embedding> embedding) {
        IntToDoubleFunction slack =
                output -> bounds.gate().isEmpty() ? SLACK * bounds.worst(output).total() : 0;
        this.bounds = bounds;
        this.space = space;
        this.embedding = embedding;
        Optional<ExpandedCircuit> exact = ExpandedCircuit.of(bounds.stem())
                .filter(form -> IntStream.range(0, form.outputs().size())
                        .allMatch(output -> form.outputs().get(output).radius() <= slack.applyAsDouble(output)));
        this.stepwise = exact.map(ExpandedCircuit::clamps).orElse(bounds.stem());
        for (ExpandedCircuit.ExpandedOutput output :
                exact.map(ExpandedCircuit::outputs).orElse(List.of())) {
            polynomials.add(new SeriesComposition(
                    output.series(),
                    stepwise.outputs().size(),
                    output.radius(),
                    slack.applyAsDouble(polynomials.size())));
        }
        bounds.nested()
                .forEach((place, nested) -> bodies.put(
                        place,
                        nested.bodies().stream()
                                .map(body -> new IdealCircuitValues(space, body, Optional.empty()))
                                .toList()));
    }

    /**
     * The outputs. They hold wherever each clamp gave what the true one would.
     *
     * @param work is told about how many operations on models that took
     */
    List<TaylorModel> at(List<TaylorModel> given, ClampRule clamping, LongConsumer work) {
        work.accept(stepwise.ops().size()
                + polynomials.stream()
                        .mapToLong(polynomial -> polynomial.cost(space))
                        .sum());
        ModelRun run = new ModelRun(given, clamping, work);
        for (; run.place < stepwise.ops().size(); run.place++) {
            run.written.addAll(stepwise.ops().get(run.place).accept(run));
        }
        List<TaylorModel> outputs = run.read(stepwise.outputs());
        return polynomials.isEmpty()
                ? outputs
                : polynomials.stream().map(polynomial -> polynomial.of(outputs)).toList();
    }

    /** The scores that plain intervals do not show to be at least {@code gap} below the best, by patch. */
    Map<Integer, TaylorModel> contenders(List<Affine> scores, double gap, List<TaylorModel> arguments) {
        double[] centre = arguments.stream().mapToDouble(TaylorModel::centre).toArray();
        List<Interval> ranges = arguments.stream().map(TaylorModel::range).toList();
        Affine best = Collections.max(scores, Comparator.comparingDouble(score -> score.at(centre)));
        double bestLow = best.over(ranges).low();
        Map<Integer, TaylorModel> contenders = new LinkedHashMap<>();
        for (int patch = 0; patch < scores.size(); patch++) {
            if (!(Rounding.sumDown(bestLow, -scores.get(patch).over(ranges).high()) >= gap)) {
                contenders.put(patch, TaylorModel.of(space, scores.get(patch), arguments::get));
            }
        }
        return contenders;
    }

    /** The true clamp. */
    static TaylorModel clamp(TaylorModel value, Interval limits) {
        TaylorArithmetic arithmetic = new TaylorArithmetic(value.space());
        EnclosedValue clamped = EnclosedValue.of(value);
        if (!(clamped.range().low() >= limits.low())) {
            clamped = arithmetic.apply(Operator.MAX, clamped, arithmetic.constant(Interval.of(limits.low())));
        }
        if (!(clamped.range().high() <= limits.high())) {
            clamped = arithmetic.apply(Operator.MIN, clamped, arithmetic.constant(Interval.of(limits.high())));
        }
        return clamped.model();
    }

    /** A model that holds every value between those of the others. */
    private static TaylorModel between(List<TaylorModel> models) {
        TaylorModel first = models.get(0);
        Interval lead = models.stream()
                .skip(1)
                .map(other -> other.plus(-1, first).range())
                .reduce(Interval.ZERO, Interval::hull);
        return first.plus(1, first.space().constant(lead));
    }

    /** One run, whose visits give the results of each operation. */
    private final class ModelRun implements Op.Visitor<List<TaylorModel>> {
        private final List<TaylorModel> given;
        private final ClampRule clamping;
        private final LongConsumer work;
        private final List<TaylorModel> written = new ArrayList<>();
        private int place;

        ModelRun(List<TaylorModel> given, ClampRule clamping, LongConsumer work) {
            this.given = given;
            this.clamping = clamping;
            this.work = work;
        }

        List<TaylorModel> read(List<Integer> wires) {
            return wires.stream().map(this::wire).toList();
        }

        private TaylorModel wire(int wire) {
            if (wire >= stepwise.inputs()) {
                return written.get(wire - stepwise.inputs());
            }
            return embedding.isPresent()
                    ? sum(embedding.get().weightsOnCoordinates(Affine.of(wire)), 0)
                    : given.get(wire);
        }

        private TaylorModel sum(List<Interval> weights, double bias) {
            TaylorModel.ModelSum sum = new TaylorModel.ModelSum(space).add(Interval.of(bias));
            for (int i = 0; i < weights.size(); i++) {
                sum.add(weights.get(i), given.get(i));
            }
            return sum.toModel();
        }

        @Override
        public List<TaylorModel> affine(Affine op) {
            Optional<List<Interval>> weights = embedding.flatMap(map -> folded.computeIfAbsent(
                    place,
                    key -> Optional.of(op)
                            .filter(each -> each.arguments().stream().allMatch(wire -> wire < stepwise.inputs()))
                            .map(map::weightsOnCoordinates)));
            return List.of(weights.isPresent() ? sum(weights.get(), op.bias()) : TaylorModel.of(space, op, this::wire));
        }

        @Override
        public List<TaylorModel> relu(Op.Relu op) {
            return List.of(IdealCircuitValues.clamp(wire(op.wire()), Interval.NON_NEGATIVE));
        }

        @Override
        public List<TaylorModel> clamp(Op.Clamp op) {
            return List.of(clamping.apply(wire(op.wire()), op.limits()));
        }

        @Override
        public List<TaylorModel> square(Op.Square op) {
            TaylorModel root = wire(op.wire());
            return List.of(root.times(root));
        }

        @Override
        public List<TaylorModel> product(Op.Product op) {
            return List.of(wire(op.left()).times(wire(op.right())));
        }

        @Override
        public List<TaylorModel> block(Op.Block op) {
            return body(0, read(op.arguments()));
        }

        @Override
        public List<TaylorModel> patches(Op.Patches op) {
            List<TaylorModel> arguments = read(op.arguments());
            List<Double> leeway = requireNonNull(bounds.nested().get(place)).leeway();
            IntFunction<Interval> real =
                    argument -> arguments.get(argument).range().widen(leeway.get(argument));
            return op.gate().accept(new Gate.Visitor<>() {
                @Override
                public List<TaylorModel> nearest(Gate.Nearest gate) {
                    List<List<TaylorModel>> open =
                            contenders(gate.scores(), CircuitBounds.OPEN_MARGINS * gate.margin(), arguments)
                                    .keySet()
                                    .stream()
                                    .map(patch -> body(patch, arguments))
                                    .toList();
                    return IntStream.range(0, op.width())
                            .mapToObj(output -> between(open.stream()
                                    .map(values -> values.get(output))
                                    .toList()))
                            .toList();
                }

                @Override
                public List<TaylorModel> support(Gate.Support gate) {
                    List<Interval> box =
                            IntStream.range(0, gate.inputs()).mapToObj(real).toList();
                    return sums(gate, arguments, patch -> gate.regions().holds(patch, box));
                }

                @Override
                public List<TaylorModel> blend(Gate.Blend gate) {
                    List<Interval> box =
                            IntStream.range(0, gate.inputs()).mapToObj(real).toList();
                    List<Interval> scores =
                            gate.scores().stream().map(score -> score.over(box)).toList();
                    Interval highest =
                            scores.stream().reduce(Interval::max).orElseThrow().widen(leeway.get(box.size()));
                    TaylorModel best = contenders(gate.scores(), Double.MIN_NORMAL, arguments).values().stream()
                            .reduce((a, b) -> a.plus(1, IdealCircuitValues.clamp(b.plus(-1, a), Interval.NON_NEGATIVE)))
                            .orElseThrow();
                    return sums(
                            gate,
                            Stream.concat(arguments.stream(), Stream.of(best)).toList(),
                            patch -> Rounding.inflate(
                                            highest.minus(scores.get(patch)).high())
                                    < gate.reaches().get(patch));
                }
            });
        }

        /** A patch may be left out where its gate claims that it is zero. Both are allowed for, so the claim need not be true. */
        private List<TaylorModel> sums(Gate gate, List<TaylorModel> arguments, IntPredicate isSurelyOpen) {
            TaylorModel zero = space.constant(Interval.ZERO);
            List<TaylorModel> sums = new ArrayList<>(Collections.nCopies(gate.outputs(), zero));
            for (int patch = 0; patch < gate.patches(); patch++) {
                List<TaylorModel> values = body(patch, arguments);
                boolean isOpen = isSurelyOpen.test(patch);
                for (int output = 0; output < sums.size(); output++) {
                    TaylorModel value = values.get(output);
                    sums.set(output, sums.get(output).plus(1, isOpen ? value : between(List.of(zero, value))));
                }
            }
            return sums;
        }

        private List<TaylorModel> body(int body, List<TaylorModel> arguments) {
            return requireNonNull(bodies.get(place)).get(body).at(arguments, IdealCircuitValues::clamp, work);
        }
    }

    /** What to do at a clamp. */
    interface ClampRule {
        TaylorModel apply(TaylorModel value, Interval limits);
    }
}
