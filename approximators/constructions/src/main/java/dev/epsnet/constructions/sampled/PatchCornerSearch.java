package dev.epsnet.constructions.sampled;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.constructions.sampled.GateGeometry.PatchRanking;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ProbePoint;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.hipparchus.util.MathArrays;

/**
 * Finds where patches meet, by Newton's method on their scores. A patch errs most at its corners, and on the wall of a
 * tube those can be too sharp for any sample to hit.
 */
final class PatchCornerSearch {
    private static final int STARTS_PER_PATCH = 24;

    /** The same patches meet on both walls of a tube and between them. */
    private static final int SIDES = 3;

    /** In radii of the tube: steps this far apart are on different sides, and one this long is by the wall. */
    private static final double APART = 0.7;

    private static final double BY_THE_WALL = 0.99;
    private static final int NEWTON_STEPS = 3;

    /** Slopes are taken over this fraction of a patch's width. */
    private static final double DIFFERENCE = 1e-4;

    private static final double DAMPING = 1e-9;

    /** In margins: a patch is this far ahead where it is first alone, and this far behind where it starts to close. */
    private static final double[] LEADS = {1, -0.5};

    private final GateGeometry geometry;
    private final int[] patches;
    private final SplittableRandom random = new SplittableRandom(0);

    private PatchCornerSearch(GateGeometry geometry, int[] patches) {
        this.geometry = geometry;
        this.patches = patches;
    }

    /** Probes at the corners that those rankings point to, and at the tip of each patch that meets there. */
    static List<ProbePoint> near(GateGeometry geometry, List<PatchRanking> rankings, Workers workers) {
        return workers
                .map(
                        starts(geometry, rankings),
                        start -> new PatchCornerSearch(geometry, start.leaders()).from(start.probe()))
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /** For each set of leaders and each side of the tube, the ranking that is closest to a tie. The wall comes first. */
    private static List<PatchRanking> starts(GateGeometry geometry, List<PatchRanking> rankings) {
        record Meeting(int piece, List<Integer> patches) {}
        record Start(PatchRanking ranking, double[] side, boolean inside) {}
        List<Start> ranked = rankings.stream()
                .map(ranking -> {
                    double[] side = side(geometry.domain().manifold(), ranking.probe());
                    return new Start(ranking, side, MathArrays.safeNorm(side) < BY_THE_WALL);
                })
                .sorted(Comparator.comparing(Start::inside)
                        .thenComparingDouble(start -> start.ranking().lastGap()))
                .toList();
        Map<Meeting, List<double[]>> sides = new HashMap<>();
        List<PatchRanking> starts = new ArrayList<>();
        for (Start start : ranked) {
            PatchRanking ranking = start.ranking();
            List<double[]> taken = sides.computeIfAbsent(
                    new Meeting(
                            ranking.probe().site().piece(),
                            Arrays.stream(ranking.leaders()).sorted().boxed().toList()),
                    meeting -> new ArrayList<>());
            if (taken.size() < SIDES
                    && taken.stream().allMatch(side -> MathArrays.distance(side, start.side()) > APART)) {
                taken.add(start.side());
                starts.add(ranking);
            }
        }
        return starts.subList(0, Math.min(starts.size(), STARTS_PER_PATCH * geometry.patches()));
    }

    /** The step in radii of the tube, less any part that leaves the manifold's own coordinates, which no patch sees. */
    private static double[] side(Manifold manifold, ProbePoint probe) {
        Interruption.check();
        double[] step = probe.step();
        return step.length == 0
                ? step
                : MathArrays.scale(
                        1 / manifold.thickness(),
                        manifold.embedding().map(map -> map.project(step)).orElse(step));
    }

    private List<ProbePoint> from(ProbePoint start) {
        ProbePoint corner = start;
        double[][] moves = {};
        for (int step = 0; step < NEWTON_STEPS; step++) {
            double[] gaps = geometry.gaps(corner, patches);
            moves = moves(corner, gaps);
            corner = closing(corner, moves, gaps);
        }
        List<ProbePoint> probes = new ArrayList<>(List.of(corner));
        if (geometry.ranking(corner).lastGap() < 1) {
            double[] gaps = geometry.gaps(corner, patches);
            for (int patch = 0; patch < patches.length; patch++) {
                for (double lead : LEADS) {
                    double[] excess = gaps.clone();
                    excess[patch] += lead;
                    probes.add(closing(corner, moves, excess));
                }
            }
        }
        return probes;
    }

    /** For each patch after the first, the move that widens its gap by a margin and leaves the others. */
    private double[][] moves(ProbePoint probe, double[] gaps) {
        double[] place = fractions(probe.site());
        double[][] slopes = new double[patches.length - 1][place.length];
        for (int axis = 0; axis < place.length; axis++) {
            double[] move = new double[place.length];
            move[axis] = Math.copySign(DIFFERENCE * geometry.width(), 0.5 - place[axis]);
            double[] changed = geometry.gaps(moved(probe, move), patches);
            for (int patch = 1; patch < patches.length; patch++) {
                slopes[patch - 1][axis] = (changed[patch] - gaps[patch]) / move[axis];
            }
        }
        return Vectors.duals(slopes, DAMPING);
    }

    /** Moves toward where those gaps would be equal, by no more than a patch's width. */
    private ProbePoint closing(ProbePoint probe, double[][] moves, double[] gaps) {
        double[] move = new double[geometry.domain().dimension()];
        for (int patch = 1; patch < gaps.length; patch++) {
            Vectors.addTo(move, gaps[0] - gaps[patch], moves[patch - 1]);
        }
        return Vectors.isFinite(move)
                ? moved(probe, MathArrays.scale(Math.min(1, geometry.width() / MathArrays.safeNorm(move)), move))
                : probe;
    }

    /** The move is in fractions of the parameters' ranges. */
    private ProbePoint moved(ProbePoint probe, double[] move) {
        int piece = probe.site().piece();
        List<Parameter> parameters = geometry.domain().piece(piece).parameters();
        double[] place = MathArrays.ebeAdd(fractions(probe.site()), move);
        Arrays.setAll(place, axis -> place[axis] - (parameters.get(axis).periodic() ? Math.floor(place[axis]) : 0));
        Site goal = geometry.domain().cells().get(piece).at(place);
        return carried(geometry.domain(), probe, geometry.domain().toward(probe.site(), goal), random);
    }

    /** The probe at another site, with its step as long as before and turned to be normal there. */
    static ProbePoint carried(ManifoldDomain domain, ProbePoint probe, Site site, SplittableRandom random) {
        return new ProbePoint(site, probe.step()).near(domain, 0, random);
    }

    private double[] fractions(Site site) {
        List<Interval> box = geometry.domain().piece(site.piece()).box();
        double[] place = site.parameters();
        Arrays.setAll(
                place,
                axis -> (place[axis] - box.get(axis).low()) / box.get(axis).width());
        return place;
    }
}
