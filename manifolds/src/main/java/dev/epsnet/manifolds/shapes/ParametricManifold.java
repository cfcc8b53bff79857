package dev.epsnet.manifolds.shapes;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** The image of a box of parameters under the user's formulas. */
record ParametricManifold(Piece piece, Map<String, Interval> constants) implements Manifold {
    static final Provider<Manifold> PROVIDER = new Provider<>(
            "parametric",
            "the points that formulas give as their parameters vary",
            List.of(
                    Option.required("parameters", "a map from each name to its range, [low, high]"),
                    Option.optional("periodic", "the parameters whose two ends give the same point", List.of()),
                    Option.required("coordinates", "a formula for each input"),
                    WhereOption.OPTION),
            ParametricManifold::from);

    private static final int SEAM_CHECKS = 32;

    /** Ends closer than this fraction of a coordinate's spread meet, so that a period may be typed as 6.2832. */
    private static final double SEAM_TOLERANCE = 1e-3;

    private static ParametricManifold from(Settings settings) {
        Set<String> names = settings.get("parameters").entries().keySet();
        Set<String> periodic = new HashSet<>();
        for (Spec name : settings.get("periodic").items()) {
            if (!names.contains(name.text())) {
                throw name.error("must be one of the parameters: " + Wording.list(names));
            }
            periodic.add(name.text());
        }
        NamedRanges ranges = NamedRanges.from(settings, "parameters", periodic);
        List<Parameter> parameters = ranges.parameters();
        List<String> coordinates =
                settings.get("coordinates").items().stream().map(Spec::formula).toList();
        ShapeSupport.requireInputs(settings.get("coordinates"), coordinates.size(), "formula");
        Piece whole = ranges.piece(settings.definitions(), coordinates);
        List<String> inputs = Manifold.numbered(coordinates.size());
        if (!Collections.disjoint(inputs, ranges.constants().keySet())) {
            throw settings.get("parameters")
                    .error("may not use the names x1, x2 and so on, which belong to the coordinates");
        }
        Map<String, String> withCoordinates = new LinkedHashMap<>(settings.definitions());
        for (int i = 0; i < inputs.size(); i++) {
            withCoordinates.put(inputs.get(i), coordinates.get(i));
        }
        ParametricManifold manifold = new ParametricManifold(
                WhereOption.cut(whole, settings, ranges.constants(), withCoordinates), ranges.constants());
        for (int axis = 0; axis < parameters.size(); axis++) {
            if (parameters.get(axis).periodic()) {
                manifold.requireClosed(axis);
            }
        }
        return manifold;
    }

    private void requireClosed(int axis) {
        Parameter parameter = piece.parameters().get(axis);
        ManifoldDomain domain = new ManifoldDomain(this);
        List<Site> sites = domain.spreadSites(SEAM_CHECKS, new SplittableRandom(0));
        List<Interval> spans =
                ManifoldDomain.spans(sites.stream().map(domain::coordinates).toList());
        for (Site site : sites) {
            double[] at = site.parameters();
            at[axis] = parameter.range().low();
            Site start = new Site(0, at);
            at[axis] = parameter.range().high();
            Site end = new Site(0, at);
            if (!domain.contains(start) || !domain.contains(end)) {
                continue;
            }
            double[] first = domain.coordinates(start);
            double[] last = domain.coordinates(end);
            for (int i = 0; i < first.length; i++) {
                if (Math.abs(first[i] - last[i]) > SEAM_TOLERANCE * spans.get(i).width() + 1e-12) {
                    throw new BadInputException("The parameter " + Wording.quote(parameter.name())
                            + " is declared periodic, but x" + (i + 1) + " is " + Wording.number(first[i])
                            + " at the start of its range and " + Wording.number(last[i])
                            + " at the end. Correct the range, or take it out of 'periodic'.");
                }
            }
        }
    }

    @Override
    public List<Piece> pieces() {
        return List.of(piece);
    }

    @Override
    public List<String> namedParameters() {
        return piece.coordinates().inputs();
    }
}
