package dev.epsnet.backbones.deeprelu;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A minimum vertex cover of edges from sources to readers, by König's theorem. */
final class VertexCover {
    private final Map<Integer, List<Integer>> sourcesOf = new LinkedHashMap<>();
    private final Map<Integer, Integer> readerOfSource = new HashMap<>();
    private final Map<Integer, Integer> sourceOfReader = new HashMap<>();

    void addEdge(int source, int reader) {
        sourcesOf.computeIfAbsent(reader, key -> new ArrayList<>()).add(source);
    }

    /** The readers in the minimum cover that has most of them. The sources of all other readers complete it. */
    List<Integer> readers() {
        // A search that finds no free source has reached only matches that no later search can change.
        Set<Integer> outside = new HashSet<>();
        for (int reader : sourcesOf.keySet()) {
            outside.addAll(match(reader, outside));
        }
        return sourcesOf.keySet().stream()
                .filter(reader -> !outside.contains(reader))
                .toList();
    }

    /** Grows the matching along an alternating path from the reader, or else returns the readers that it reached. */
    private List<Integer> match(int start, Set<Integer> exhausted) {
        List<Integer> reached = new ArrayList<>(List.of(start));
        Map<Integer, Integer> cameFrom = new HashMap<>();
        for (int next = 0; next < reached.size(); next++) {
            int reader = reached.get(next);
            for (int source : requireNonNull(sourcesOf.get(reader))) {
                Integer rival = readerOfSource.get(source);
                if (rival == null) {
                    cameFrom.put(source, reader);
                    flip(source, cameFrom);
                    return List.of();
                }
                if (!exhausted.contains(rival) && cameFrom.putIfAbsent(source, reader) == null) {
                    reached.add(rival);
                }
            }
        }
        return reached;
    }

    private void flip(int freeSource, Map<Integer, Integer> cameFrom) {
        for (Integer source = freeSource; source != null; ) {
            Integer reader = requireNonNull(cameFrom.get(source));
            readerOfSource.put(source, reader);
            source = sourceOfReader.put(reader, source);
        }
    }
}
