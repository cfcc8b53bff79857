package dev.epsnet.spark.fit;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.fit.ChartCentres;
import dev.epsnet.fit.ChartNeighbourhood;
import dev.epsnet.fit.ChartValues;
import dev.epsnet.fit.FitTable;
import dev.epsnet.manifolds.cloud.OverlappingCells;
import dev.epsnet.spark.io.SerializedValue;
import java.io.Serializable;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.PartitionPruningRDD;
import scala.Function1;
import scala.Tuple2;

/** Sends each row to the charts that hold it. Each partition has a run of charts, and gathers one at a time. */
final class ChartShuffle implements FitTable.CoverNeighbourhoods {
    private final JavaPairRDD<Integer, RowSample> sorted;
    private final int chartsPerTask;

    private interface PartitionPredicate extends Function1<Object, Object>, Serializable {}

    ChartShuffle(JavaRDD<RowSample> samples, Broadcast<SerializedValue<ChartCentres>> centres, int charts, int tasks) {
        int perTask = (charts - 1) / tasks + 1;
        this.chartsPerTask = perTask;
        this.sorted = samples.flatMapToPair(
                        sample -> shares(sample, centres.value().open()))
                .repartitionAndSortWithinPartitions(
                        new FunctionPartitioner((charts - 1) / perTask + 1, chart -> (Integer) chart / perTask));
    }

    private static Iterator<Tuple2<Integer, RowSample>> shares(RowSample sample, ChartCentres centres) {
        OverlappingCells members = centres.members(sample.rows().points(), Workers.SERIAL);
        return IntStream.range(0, centres.size())
                .filter(chart -> members.count(chart) > 0)
                .mapToObj(chart ->
                        new Tuple2<>(chart, sample.at(members.points(chart)).withHeights(members.heights(chart))))
                .iterator();
    }

    @Override
    public ChartValues<ChartNeighbourhood> between(int from, int to) {
        int first = from / chartsPerTask;
        int last = from < to ? (to - 1) / chartsPerTask : -1;
        PartitionPredicate isWanted = partition -> first <= (Integer) partition && (Integer) partition <= last;
        JavaRDD<Tuple2<Integer, RowSample>> partitions =
                PartitionPruningRDD.create(sorted.rdd(), isWanted).toJavaRDD();
        return new ClusterChartValues<>(partitions
                .filter(share -> from <= share._1() && share._1() < to)
                .mapPartitions(ChartRowGatherer::new)
                .map(RowSample::neighbourhood));
    }

    /** Deletes the shuffle's files, which Spark would keep until the driver next collects its garbage. */
    @Override
    public void close() {
        sorted.rdd().cleanShuffleDependencies(false);
    }
}
