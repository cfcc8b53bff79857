package dev.epsnet.spark.fit;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.approximators.fit.Centres;
import dev.epsnet.approximators.fit.Neighbourhood;
import dev.epsnet.approximators.fit.Spread;
import dev.epsnet.approximators.fit.Table;
import dev.epsnet.manifolds.cloud.Overlaps;
import dev.epsnet.spark.io.Parcel;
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
final class ChartShuffle implements Table.Neighbourhoods {
    private final JavaPairRDD<Integer, Lot> sorted;
    private final int chartsPerTask;

    private interface PartitionTest extends Function1<Object, Object>, Serializable {}

    ChartShuffle(JavaRDD<Lot> lots, Broadcast<Parcel<Centres>> centres, int charts, int tasks) {
        int perTask = (charts - 1) / tasks + 1;
        this.chartsPerTask = perTask;
        this.sorted = lots.flatMapToPair(lot -> shares(lot, centres.value().open()))
                .repartitionAndSortWithinPartitions(
                        new Router((charts - 1) / perTask + 1, chart -> (Integer) chart / perTask));
    }

    private static Iterator<Tuple2<Integer, Lot>> shares(Lot lot, Centres centres) {
        Overlaps.Membership members = centres.members(lot.rows.points(), Workers.SERIAL);
        return IntStream.range(0, centres.size())
                .filter(chart -> members.count(chart) > 0)
                .mapToObj(chart ->
                        new Tuple2<>(chart, lot.at(members.points(chart)).withHeights(members.heights(chart))))
                .iterator();
    }

    @Override
    public Spread<Neighbourhood> between(int from, int to) {
        int first = from / chartsPerTask;
        int last = from < to ? (to - 1) / chartsPerTask : -1;
        PartitionTest isWanted = partition -> first <= (Integer) partition && (Integer) partition <= last;
        JavaRDD<Tuple2<Integer, Lot>> partitions =
                PartitionPruningRDD.create(sorted.rdd(), isWanted).toJavaRDD();
        return new ClusterSpread<>(partitions
                .filter(share -> from <= share._1() && share._1() < to)
                .mapPartitions(Gatherer::new)
                .map(Lot::neighbourhood));
    }

    /** Deletes the shuffle's files, which Spark would keep until the driver next collects its garbage. */
    @Override
    public void close() {
        sorted.rdd().cleanShuffleDependencies(false);
    }
}
