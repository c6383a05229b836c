package workloads;

import java.sql.*;

/** Fills and queries a shop in memory. */
public class HsqldbWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new HsqldbWorkload().run(args);
  }

  @Override
  void inputA() throws Exception {
    try (Connection db = DriverManager.getConnection("jdbc:hsqldb:mem:shop"); Statement sql = db.createStatement()) {
      for (int t = 0; t < 12; t++) sql.execute("create table spare" + t + " (id int primary key, note varchar(20) default 'x')");
      sql.execute("create table buyer (id int primary key, name varchar(80) not null, joined date)");
      sql.execute("create table sale (id int identity, buyer int references buyer, total decimal(9, 2), note varchar(200))");
      sql.execute("create index by_name on buyer (name)");
      db.setAutoCommit(false);
      PreparedStatement sale = db.prepareStatement("insert into sale (buyer, total, note) values (?, ?, ?)");
      for (int i = 0; i < scaled(1200); i++) {
        sql.execute("insert into buyer values (" + i + ", '" + word() + "', date '2020-01-01' + " + skewed(99) + " day)");
        for (int n = skewed(6); n > 0; n--) {
          sale.setInt(1, skewed(i + 1));
          sale.setDouble(2, skewed(900));
          sale.setString(3, pick(text(4), text(2), null));
          sale.execute();
        }
        sql.execute(pick("update sale set total = total + 1 where buyer = ", "delete from sale where id = ") + skewed(900));
        if (i % 7 == 0) db.commit();
        if (i % 10 > 0) continue;
        ResultSet rows = sql.executeQuery(pick(
            "select name, sum(total) from buyer b join sale s on s.buyer = b.id group by name having count(*) > 1 order by 2",
            "select distinct upper(name) from buyer where name like 'co%' or id in (select buyer from sale where total > 500)",
            "select coalesce(note, name) from buyer left join sale on buyer = buyer.id where buyer.id between 5 and 40",
            "select case when total < 9 then 'low' else 'high' end from sale union select name from buyer limit 30"));
        while (rows.next()) use(rows.getString(1));
      }
    }
  }
}
