package dev.epsnet.runtime;

import static dev.epsnet.runtime.Manifolds.range;

import dev.epsnet.api.Problem;
import dev.epsnet.api.spec.Spec;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.hipparchus.special.Erf;
import org.hipparchus.util.FastMath;

/** Random well-posed problems, each with code that gives the true value and shares nothing with the formula language. */
final class RandomProblems {
    private final SplittableRandom random;
    private int inputs;

    RandomProblems(SplittableRandom random) {
        this.random = random;
    }

    record ProblemWithTruth(Problem problem, ToDoubleFunction<double[]> truth) {}

    private record RandomTerm(String text, ToDoubleFunction<double[]> value) {}

    ProblemWithTruth next() {
        Spec manifold = manifold();
        boolean compact = random.nextBoolean();
        // Patches follow a crease only in one dimension, and cost most on curved surfaces.
        boolean isCurve = inputs == 1 || manifold.find("parameters").isPresent();
        RandomTerm target = term(compact && !isCurve ? 2 : 3, !compact || isCurve);
        Problem problem = Problem.on(manifold)
                .target(target.text())
                .epsilon(Math.pow(10, -random.nextDouble(1, compact && !isCurve ? 3 : 7)))
                .construction(compact && !manifold.get("type").text().equals("so3") ? "compact" : "compose")
                .activation(random.nextInt(4) == 0 ? "leaky-relu:0.2" : "relu");
        return new ProblemWithTruth(problem, target.value());
    }

    private Spec manifold() {
        double size = random.nextInt(5, 15) / 10.0;
        List<Spec> shapes = List.of(
                Manifolds.box(range("x1", -size, 1)),
                Manifolds.box(range("x1", -size, 0.3), range("x2", 0.1, size)),
                Manifolds.sphere(1, size),
                Manifolds.parametric(List.of(range("t", 0, 4 * size)), List.of("cos(t)", "sin(t)", "t/4")),
                Manifolds.sphere(2, size),
                Manifolds.so3());
        int shape = random.nextInt(shapes.size());
        inputs = new int[] {1, 2, 2, 3, 3, 9}[shape];
        return shapes.get(shape);
    }

    private RandomTerm term(int depth, boolean creases) {
        if (depth == 0) {
            int input = random.nextInt(inputs);
            double weight = random.nextInt(-15, 16) / 10.0;
            double shift = random.nextInt(-5, 6) / 10.0;
            return new RandomTerm(
                    "(" + weight + "*x" + (input + 1) + " + " + shift + ")", x -> weight * x[input] + shift);
        }
        RandomTerm a = term(depth - 1, creases);
        RandomTerm b = term(random.nextInt(depth), creases);
        return switch (random.nextInt(creases ? 31 : 24)) {
            case 0 -> both("(%s + %s)", a, b, Double::sum);
            case 1 -> both("(%s - %s)", a, b, (p, q) -> p - q);
            case 2 -> both("(%s*%s)", a, b, (p, q) -> p * q);
            case 3 -> both("(%s/(2 + %s^2))", a, b, (p, q) -> p / (2 + q * q));
            case 4 -> both("(2 + cos(%s))^sin(%s)", a, b, (p, q) -> Math.pow(2 + Math.cos(p), Math.sin(q)));
            case 5 -> one("sin(%s)", a, Math::sin);
            case 6 -> one("exp(-%s^2)", a, p -> Math.exp(-p * p));
            case 7 -> one("log(1.5 + cos(%s))", a, p -> Math.log(1.5 + Math.cos(p)));
            case 8 -> one("tanh(%s)", a, Math::tanh);
            case 9 -> one("atan(%s)", a, Math::atan);
            case 10 -> one("asin(0.7*sin(%s))", a, p -> Math.asin(0.7 * Math.sin(p)));
            case 11 -> one("sqrt(1 + %s^2)", a, p -> Math.sqrt(1 + p * p));
            case 12 -> one("tan(tanh(%s))", a, p -> Math.tan(Math.tanh(p)));
            case 13 -> one("log10(cosh(%s/2))", a, p -> Math.log10(Math.cosh(p / 2)));
            case 14 -> one("sinh(acos(cos(%s)/2))", a, p -> Math.sinh(Math.acos(Math.cos(p) / 2)));
            case 15 -> one("asinh(%s)", a, FastMath::asinh);
            case 16 ->
                both(
                        "acosh(2 + sin(%s)) + atanh(0.7*cos(%s))",
                        a, b, (p, q) -> FastMath.acosh(2 + Math.sin(p)) + FastMath.atanh(0.7 * Math.cos(q)));
            case 17 ->
                both("expm1(sin(%s)) + log1p(%s^2)", a, b, (p, q) -> Math.expm1(Math.sin(p)) + Math.log1p(q * q));
            case 18 -> one("cbrt(cos(%s) - 2)", a, p -> Math.cbrt(Math.cos(p) - 2));
            case 19 -> both("erf(%s)*erfc(%s)", a, b, (p, q) -> Erf.erf(p) * Erf.erfc(q));
            case 20 -> both("log2(hypot(1, %s, %s))", a, b, (p, q) -> Math.log(1 + p * p + q * q) / Math.log(4));
            case 21 -> one("pow(e, sin(%s))", a, p -> Math.exp(Math.sin(p)));
            case 22 -> cubicRoot(a);
            case 23 -> one("log(3 + cos(%s), 5)", a, p -> Math.log(3 + Math.cos(p)) / Math.log(5));
            case 24 -> one("abs(%s)", a, Math::abs);
            case 25 -> one("abs(%s)^1.5", a, p -> Math.pow(Math.abs(p), 1.5));
            case 26 -> both("max(%s, %s)", a, b, Math::max);
            case 27 -> one("clip(%s, -0.5, 0.7)", a, p -> Math.max(-0.5, Math.min(0.7, p)));
            case 28 ->
                one(
                        "interp(%s, [-1, 0, 2], [1, -1, 0])",
                        a, p -> p < 0 ? Math.min(1, -1 - 2 * p) : Math.min(0, p / 2 - 1));
            case 29 ->
                one("if(%1$s < 0.5, sin(%1$s - 0.5), 2*%1$s - 1)", a, p -> p < 0.5 ? Math.sin(p - 0.5) : 2 * p - 1);
            default -> both("min(%s, %s)", a, b, Math::min);
        };
    }

    /** The true value is by Viète's formula. The unknown is named for the text's length, so nested ones differ. */
    private static RandomTerm cubicRoot(RandomTerm a) {
        return one(
                "root(w^3 + 3*w - 2*sin(%s), w, -1, 1)"
                        .replace("w", "w" + a.text().length()),
                a,
                p -> 2 * Math.sinh(FastMath.asinh(Math.sin(p)) / 3));
    }

    private static RandomTerm one(String pattern, RandomTerm a, DoubleUnaryOperator function) {
        return both(pattern, a, a, (p, unused) -> function.applyAsDouble(p));
    }

    private static RandomTerm both(String pattern, RandomTerm a, RandomTerm b, DoubleBinaryOperator function) {
        return new RandomTerm(
                "(" + pattern.formatted(a.text(), b.text()) + ")",
                x -> function.applyAsDouble(
                        a.value().applyAsDouble(x), b.value().applyAsDouble(x)));
    }
}
