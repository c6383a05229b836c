package rules;

import org.openjdk.jmh.annotations.*;

/** Half a million orders, of which a scan needs three fields. */
@State(Scope.Thread)
public class SplitCold {
    static final int COUNT = 1 << 19;

    static final class OrderBefore {
        long price, created, accepted, amended, expires, account, trader, venue, fee, tax, rebate, batch, route;
        int quantity;
        String note, reference, currency, region, desk, reason;
        Object side = this;

        void audit(long time) {
            created = accepted = amended = expires = account = trader = venue = fee = tax = rebate = batch = route = time;
            note = reference = currency = region = desk = reason = null;
        }
    }

    static final class Details {
        long created, accepted, amended, expires, account, trader, venue, fee, tax, rebate, batch, route;
        String note, reference, currency, region, desk, reason;
    }

    static final class OrderAfter {
        long price;
        int quantity;
        Object side = this;
        Details details;
    }

    /** Whether every order has its cold part, allocated right behind it, or only one in ten. */
    @Param({"all", "few"})
    public String cold;

    final OrderBefore[] before = new OrderBefore[COUNT];
    final OrderAfter[] after = new OrderAfter[COUNT];

    @Setup
    public void fill() {
        for (int i = 0; i < COUNT; i++) before[i] = new OrderBefore();
        for (int i = 0; i < COUNT; i++) {
            after[i] = new OrderAfter();
            if (cold.equals("all") || i % 10 == 0) after[i].details = new Details();
        }
    }

    @Benchmark
    public long scanBefore() {
        long sum = 0;
        // oopredict: trips 1000
        for (OrderBefore each : before) if (each.side != null) sum += each.price * each.quantity;
        return sum;
    }

    @Benchmark
    public long scanAfter() {
        long sum = 0;
        for (OrderAfter each : after) if (each.side != null) sum += each.price * each.quantity;
        return sum;
    }
}
