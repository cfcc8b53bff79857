package dev.epsnet.manifolds.geometry;

import static java.util.stream.Collectors.joining;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.cloud.BoundingBox;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A manifold, with the means to choose places on it, find their coordinates and name them. */
public record ManifoldDomain(Manifold manifold) {
    /** Sites are sampled this far past each end of a range and then clamped, so that some lie on faces and corners. */
    private static final double OVERSHOOT = 0.02;

    /** Beyond this many dimensions an even sequence needs too many points to look even. */
    private static final int MAX_SEQUENCE_DIMENSION = 6;

    private static final int PARAMETERS_NAMED = 12;

    /** Where constraints cut the manifold down, one spread site in this many is moved to the boundary that they make. */
    private static final int SITES_PER_BOUNDARY_SITE = 8;

    /** Sampling gives up once this many sites in a row are outside the constraints. */
    private static final int MAX_REJECTIONS = 10_000_000;

    public int dimension() {
        return manifold.dimension();
    }

    public Piece piece(int index) {
        return manifold.pieces().get(index);
    }

    /** What the constraints of the piece leave of it, if it has any. */
    public Optional<PieceRegion> region(int piece) {
        return PieceRegion.of(piece(piece));
    }

    /** Whether the site meets any constraints, as floating point has it. */
    public boolean contains(Site site) {
        return region(site.piece()).map(region -> region.contains(site)).orElse(true);
    }

    /** Whether constraints rule out all of the cell, rigorously. */
    public boolean excludes(ParameterCell cell) {
        return region(cell.piece()).map(region -> region.excludes(cell)).orElse(false);
    }

    /** Whether all of the cell meets any constraints, rigorously. */
    public boolean includes(ParameterCell cell) {
        return region(cell.piece())
                .map(region -> region.undecided(cell).length == 0)
                .orElse(true);
    }

    /** The parameters of the constraints that may fail on the cell. */
    public BitSet undecidedAxes(ParameterCell cell) {
        return region(cell.piece()).map(region -> region.undecidedAxes(cell)).orElseGet(BitSet::new);
    }

    /** For each parameter of a manifold of one piece, a coordinate that is that very parameter, or else -1. */
    public int[] parameterCoordinates() {
        int[] coordinates = new int[dimension()];
        Arrays.fill(coordinates, -1);
        Program shape = piece(0).coordinates();
        for (int i = 0; manifold.pieces().size() == 1 && i < shape.resultCount(); i++) {
            if (shape.steps().get(shape.resultStep(i)) instanceof Step.Input parameter) {
                coordinates[parameter.index()] = i;
            }
        }
        return coordinates;
    }

    /** The parameters at whose ends the manifold may stop. Where there are several pieces they are taken to meet. */
    public int[] edgeAxes() {
        return IntStream.range(0, manifold.pieces().size() == 1 ? dimension() : 0)
                .filter(axis -> !piece(0).parameters().get(axis).periodic())
                .toArray();
    }

    /** One cell for each whole piece, whatever its constraints. */
    public List<ParameterCell> cells() {
        return IntStream.range(0, manifold.pieces().size())
                .mapToObj(index -> new ParameterCell(index, piece(index).box()))
                .toList();
    }

    /** At least that many cells, of about equal size, that together cover the manifold. */
    public List<ParameterCell> cells(int count) {
        List<ParameterCell> cells = cells();
        while (cells.size() < count) {
            cells = cells.stream()
                    .flatMap(cell -> cell.halves(widestAxis(cell)).stream())
                    .toList();
        }
        return cells;
    }

    /** The axis along which the cell spans the most of its piece. */
    public int widestAxis(ParameterCell cell) {
        return IntStream.range(0, dimension())
                .boxed()
                .max(Comparator.comparingDouble(axis -> relativeWidth(cell, axis)))
                .orElseThrow();
    }

    /** Holds each of the manifold's own coordinates on the cell. */
    public List<Interval> enclosure(ParameterCell cell) {
        return piece(cell.piece()).coordinates().evaluate(Arithmetic.INTERVALS, cell.box());
    }

    /** The side's length as a fraction of its parameter's whole range. */
    public double relativeWidth(ParameterCell cell, int axis) {
        return cell.box().get(axis).width()
                / piece(cell.piece()).parameters().get(axis).range().width();
    }

    /**
     * The manifold's own coordinates at the site.
     *
     * @throws BadInputException if a formula has no finite value there
     */
    public double[] coordinates(Site site) {
        return CheckedEvaluation.values(piece(site.piece()).coordinates(), site.parameters(), () -> describe(site));
    }

    /** Each of the manifold's own coordinates as a map of the network's inputs. */
    public List<Affine> coordinateMaps() {
        return IntStream.range(0, manifold.coordinates().size())
                .mapToObj(
                        i -> manifold.embedding().map(map -> map.projection(i)).orElseGet(() -> Affine.of(i)))
                .toList();
    }

    /** Sites that are independent, and uniform in the parameters of a random piece, within its constraints. */
    public Stream<Site> randomSites(SplittableRandom random) {
        List<ParameterCell> cells = cells();
        return Stream.generate(() -> {
            for (int rejected = 0; rejected < MAX_REJECTIONS; rejected++) {
                Site site = cells.get(random.nextInt(cells.size()))
                        .at(random.doubles(dimension()).toArray());
                if (contains(site)) {
                    return site;
                }
                Interruption.check();
            }
            throw new OutOfReachException("The region that the manifold's constraints leave is too thin to sample.");
        });
    }

    /** The middle of the first piece, or some other site if constraints rule that out. */
    public Site centralSite() {
        Site middle = cells().get(0).centre();
        return contains(middle)
                ? middle
                : randomSites(new SplittableRandom(0)).findFirst().orElseThrow();
    }

    /** Up to that many distinct sites, spread evenly over the parameters of all pieces, boundaries included. */
    public List<Site> spreadSites(int count, SplittableRandom random) {
        List<Site> spread = spreadOverBoxes(count, random);
        if (!manifold.isConstrained()) {
            return spread;
        }
        List<Site> sites =
                new ArrayList<>(spread.stream().filter(this::contains).toList());
        List<Site> outside = spread.stream().filter(site -> !contains(site)).toList();
        randomSites(random).limit(count - sites.size()).forEach(sites::add);
        for (int i = 0; i < Math.min(outside.size(), count / SITES_PER_BOUNDARY_SITE); i++) {
            Site start = sites.get(count - 1 - i);
            sites.set(count - 1 - i, start.piece() == outside.get(i).piece() ? toward(start, outside.get(i)) : start);
        }
        return sites.stream().distinct().toList();
    }

    private List<Site> spreadOverBoxes(int count, SplittableRandom random) {
        List<ParameterCell> cells = cells();
        List<double[]> fractions = spreadFractions((count + cells.size() - 1) / cells.size(), dimension(), random);
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    double[] stretched = fractions.get(i / cells.size()).clone();
                    Arrays.setAll(stretched, axis -> stretched[axis] * (1 + 2 * OVERSHOOT) - OVERSHOOT);
                    return cells.get(i % cells.size()).at(stretched);
                })
                .distinct()
                .toList();
    }

    /** Points spread evenly over the unit cube, by steps that are powers of a generalised golden ratio. */
    public static List<double[]> spreadFractions(int count, int dimension, SplittableRandom random) {
        if (dimension > MAX_SEQUENCE_DIMENSION) {
            return Stream.generate(() -> random.doubles(dimension).toArray())
                    .limit(count)
                    .toList();
        }
        double ratio = 2;
        for (int round = 0; round < 50; round++) {
            ratio = Math.pow(1 + ratio, 1.0 / (dimension + 1));
        }
        double[] steps = new double[dimension];
        for (int axis = 0; axis < dimension; axis++) {
            steps[axis] = Math.pow(ratio, -1 - axis);
        }
        List<double[]> points = new ArrayList<>(count);
        double[] point = random.doubles(dimension).toArray();
        for (int i = 0; i < count; i++) {
            for (int axis = 0; axis < dimension; axis++) {
                point[axis] += point[axis] + steps[axis] < 1 ? steps[axis] : steps[axis] - 1;
            }
            points.add(point.clone());
        }
        return points;
    }

    /** The distance between that many spread sites, as a fraction of a parameter's range. */
    public double spacing(int count) {
        return Math.pow((double) manifold.pieces().size() / count, 1.0 / dimension());
    }

    /** A site in the same piece, with each parameter moved at random by up to that fraction of its range. */
    public Site near(Site site, double fraction, SplittableRandom random) {
        List<Parameter> parameters = piece(site.piece()).parameters();
        double[] moved = site.parameters();
        for (int axis = 0; axis < moved.length; axis++) {
            Interval range = parameters.get(axis).range();
            moved[axis] = range.clamp(moved[axis] + fraction * range.width() * (2 * random.nextDouble() - 1));
        }
        return toward(site, new Site(site.piece(), moved));
    }

    /** The goal, or if constraints rule it out a site on their boundary, on the way from a start in the same piece. */
    public Site toward(Site start, Site goal) {
        return region(goal.piece()).map(region -> region.toward(start, goal)).orElse(goal);
    }

    /** The value brought into the parameter's range, around it if it is periodic; or {@code otherwise} if it is not finite. */
    static double within(Parameter parameter, double value, double otherwise) {
        Interval range = parameter.range();
        if (range.contains(value)) {
            return value;
        }
        double wrapped = parameter.periodic()
                ? value - range.width() * Math.floor((value - range.low()) / range.width())
                : value;
        return Double.isFinite(wrapped) ? range.clamp(wrapped) : otherwise;
    }

    /** The site halfway between two of one piece, or as near to that as constraints allow. */
    public Site between(Site first, Site second) {
        return toward(first, first.halfwayTo(second));
    }

    /** The smallest box that holds the points. */
    public static List<Interval> spans(List<double[]> points) {
        return BoundingBox.of(points);
    }

    /** The site in the user's own terms, such as {@code t = 3.141593 (pi)}. */
    public String describe(Site site) {
        Piece piece = piece(site.piece());
        boolean byParameters = !manifold.namedParameters().isEmpty();
        List<String> names = byParameters ? manifold.namedParameters() : manifold.coordinates();
        double[] values = byParameters ? site.parameters() : piece.coordinates().evaluate(site.parameters());
        double noise =
                1e-11 * piece.box().stream().mapToDouble(Interval::width).min().orElseThrow();
        return IntStream.range(0, Math.min(values.length, PARAMETERS_NAMED))
                .mapToObj(i -> names.get(i) + " = " + show(Math.abs(values[i]) < noise ? 0 : values[i]))
                .collect(joining(", ", "", values.length > PARAMETERS_NAMED ? ", ..." : ""));
    }

    private static String show(double value) {
        long halfTurns = Math.round(value / Math.PI);
        boolean multiple = halfTurns != 0 && Math.abs(halfTurns) < 10 && Math.abs(value - halfTurns * Math.PI) < 1e-7;
        return Wording.number(value) + (multiple ? " (" + (halfTurns == 1 ? "" : halfTurns + "*") + "pi)" : "");
    }
}
