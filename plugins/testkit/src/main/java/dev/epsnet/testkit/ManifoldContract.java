package dev.epsnet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldExtent;
import dev.epsnet.manifolds.geometry.NearestPointDescent;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.hipparchus.linear.DecompositionSolver;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.linear.SingularValueDecomposition;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What epsnet relies on in a {@link Manifold}. */
public abstract class ManifoldContract extends ExtensionContract<Manifold> {
    private static final int SAMPLES = 300;
    private static final int QUERIES = 40;
    private static final double ROUNDING = 1e-10;
    private static final double DIFFERENCE_STEP = 1e-5;

    protected ManifoldContract() {
        super(ExtensionKind.MANIFOLD);
    }

    /** A function of the coordinates that is zero on the manifold alone, and is not derived from its pieces. */
    protected abstract double departure(double[] coordinates);

    @Test
    public void itsPiecesFitItsNames() {
        Manifold manifold = extension();
        assertThat(manifold.pieces()).isNotEmpty().allSatisfy(piece -> {
            assertThat(piece.parameters()).as("a piece's parameters").hasSize(manifold.dimension());
            assertThat(piece.coordinates().resultCount())
                    .as("a piece's coordinates")
                    .isEqualTo(manifold.coordinates().size());
            assertThat(piece.box()).as("a piece's ranges").allMatch(range -> range.isBounded() && !range.isPoint());
        });
        assertThat(manifold.inputs()).doesNotHaveDuplicates();
        assertThat(manifold.coordinates()).doesNotHaveDuplicates();
        assertThat(manifold.namedParameters().size()).as("the named parameters").isIn(0, manifold.dimension());
    }

    @Test
    public void itsPiecesLieOnIt() {
        ManifoldDomain domain = new ManifoldDomain(extension());
        for (Site site : sites(domain)) {
            assertThat(departure(domain.coordinates(site)))
                    .as("the departure at %s", site)
                    .isCloseTo(0, within(ROUNDING));
        }
    }

    @Test
    public void aPeriodicParameterGivesOnePointAtBothEnds() {
        ManifoldDomain domain = new ManifoldDomain(extension());
        for (Site site : sites(domain)) {
            List<Parameter> parameters = domain.piece(site.piece()).parameters();
            for (int axis = 0; axis < parameters.size(); axis++) {
                Parameter parameter = parameters.get(axis);
                if (parameter.periodic()) {
                    assertThat(domain.coordinates(
                                    with(site, axis, parameter.range().high())))
                            .as("the point at the end of %s", parameter.name())
                            .containsExactly(
                                    domain.coordinates(
                                            with(site, axis, parameter.range().low())),
                                    within(ROUNDING));
                }
            }
        }
    }

    @Test
    public void anEmbeddingKeepsDistances() {
        Manifold manifold = extension();
        manifold.embedding()
                .ifPresent(embedding -> queries(manifold)
                        .forEach(point -> assertThat(embedding.project(embedding.lift(point)))
                                .as("a point lifted and projected")
                                .containsExactly(point, within(ROUNDING))));
    }

    @Test
    public void aStatedNearestPointIsOnItAndNoneIsNearer() {
        ManifoldDomain domain = new ManifoldDomain(extension());
        List<double[]> samples = sites(domain).stream().map(domain::coordinates).toList();
        domain.manifold()
                .nearestPoint()
                .ifPresent(projection -> queries(domain.manifold()).forEach(query -> {
                    double[] nearest = projection.apply(query.clone());
                    double distance = MathArrays.distance(query, nearest);
                    assertThat(departure(nearest))
                            .as("the departure of a nearest point")
                            .isCloseTo(0, within(ROUNDING));
                    assertThat(samples.stream()
                                    .mapToDouble(sample -> MathArrays.distance(query, sample))
                                    .min()
                                    .orElseThrow())
                            .as("the distance from %s to the nearest sample", Arrays.toString(query))
                            .isGreaterThanOrEqualTo(distance - ROUNDING);
                }));
    }

    /** A proof visits only the pieces, so a gap between them would go unproved. */
    @Test
    public void itsPiecesReachEveryStatedNearestPoint() {
        ManifoldDomain domain = new ManifoldDomain(extension());
        NearestPointDescent descent = new NearestPointDescent(domain);
        domain.manifold()
                .nearestPoint()
                .ifPresent(projection -> assertThat(queries(domain.manifold()).map(projection))
                        .allMatch(
                                point -> domain.cells(32).stream()
                                        .map(cell -> domain.coordinates(descent.toward(point, cell.centre(), ROUNDING)))
                                        .anyMatch(reached -> MathArrays.distance(reached, point) < 10 * ROUNDING),
                                "on some piece"));
    }

    /** By Federer's test: no chord leaves the tangent space at its start faster than on a circle of that radius. */
    @Test
    public void aStatedReachIsNotTooLarge() {
        ManifoldDomain domain = new ManifoldDomain(extension());
        List<Site> sites = sites(domain);
        List<double[]> points = sites.stream().map(domain::coordinates).toList();
        domain.manifold().reach().ifPresent(reach -> {
            for (int i = 0; i < QUERIES; i++) {
                RealMatrix tangents = tangents(domain, sites.get(i));
                DecompositionSolver leastSquares = new SingularValueDecomposition(tangents).getSolver();
                for (double[] other : points) {
                    RealVector chord = MatrixUtils.createRealVector(MathArrays.ebeSubtract(other, points.get(i)));
                    double rise = chord.getDistance(tangents.operate(leastSquares.solve(chord)));
                    assertThat(rise)
                            .as("how far a chord from %s leaves the tangent space", sites.get(i))
                            .isLessThanOrEqualTo(
                                    chord.dotProduct(chord) / (2 * reach) + 100 * DIFFERENCE_STEP * chord.getNorm());
                }
            }
        });
    }

    @Test
    public void aModelOnItHoldsAndKnowsItsDomain(@TempDir Path folder) {
        Epsnet epsnet = epsnet();
        Problem problem = Problem.on(options().with("type", name()))
                .target("sin(" + extension().coordinates().get(0) + ")")
                .epsilon(1e-2);
        Path file = folder.resolve("model.epsnet");
        epsnet.save(epsnet.build(problem), file);
        Model model = epsnet.load(file);
        ReferencePoints reference = ReferencePoints.of(epsnet, problem, QUERIES);
        reference.assertMetBy(model);
        assertThat(model.inDomain(reference.points()))
                .as("whether its own points are in the domain")
                .containsOnly(true);
    }

    private static List<Site> sites(ManifoldDomain domain) {
        return domain.spreadSites(SAMPLES, new SplittableRandom(1));
    }

    /** Points in and around the manifold's box, and the origin, which often has many nearest points. */
    private static Stream<double[]> queries(Manifold manifold) {
        List<Interval> box = ManifoldExtent.of(new ManifoldDomain(manifold)).coordinates();
        SplittableRandom random = new SplittableRandom(2);
        return Stream.concat(
                Stream.of(new double[box.size()]),
                Stream.generate(() -> box.stream()
                                .mapToDouble(side -> side.widen(side.width()).at(random.nextDouble()))
                                .toArray())
                        .limit(QUERIES));
    }

    /** One column for each parameter, by differences that stay inside the piece. */
    private static RealMatrix tangents(ManifoldDomain domain, Site site) {
        double[][] columns = new double[domain.dimension()][];
        for (int axis = 0; axis < columns.length; axis++) {
            Interval range = domain.piece(site.piece()).box().get(axis);
            double at = site.parameters()[axis];
            double step = DIFFERENCE_STEP * range.width();
            columns[axis] = MathArrays.ebeSubtract(
                    domain.coordinates(with(site, axis, range.clamp(at + step))),
                    domain.coordinates(with(site, axis, range.clamp(at - step))));
        }
        return MatrixUtils.createRealMatrix(columns).transpose();
    }

    private static Site with(Site site, int axis, double value) {
        double[] parameters = site.parameters();
        parameters[axis] = value;
        return new Site(site.piece(), parameters);
    }
}
