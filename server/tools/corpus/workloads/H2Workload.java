package workloads;

import java.sql.*;

/** a: a shop's short transactions. b: bulk loads and reports on sensor readings. */
public class H2Workload extends Workload {
  private Connection db;

  public static void main(String[] args) throws Exception {
    new H2Workload().run(args);
  }

  private void sql(String text, Object... values) throws SQLException {
    try (PreparedStatement statement = db.prepareStatement(text)) {
      for (int i = 0; i < values.length; i++) statement.setObject(i + 1, values[i]);
      if (!statement.execute()) {
        use(statement.getUpdateCount());
        return;
      }
      try (ResultSet rows = statement.getResultSet()) {
        int columns = rows.getMetaData().getColumnCount();
        while (rows.next()) for (int i = 1; i <= columns; i++) use(rows.getString(i));
      }
    }
  }

  @Override
  void inputA() throws SQLException {
    db = DriverManager.getConnection("jdbc:h2:mem:shop");
    sql("create table customer(id int primary key, name varchar(80), city varchar(40), balance decimal(12,2))");
    sql("create table item(id int primary key, title varchar(200), price decimal(8,2), stock int)");
    sql("create table purchase(id bigint auto_increment primary key, customer int references customer,"
        + " item int references item, quantity int check (quantity > 0), state varchar(10) default 'open')");
    sql("create index on customer(city, name)");
    for (int id = 0; id < 1000; id++) {
      sql("insert into customer values (?, ?, ?, 500)", id, text(2), word());
      sql("insert into item values (?, ?, ?, 100)", id, text(5), 1 + random.nextInt(9900) / 100.0);
    }
    db.setAutoCommit(false);
    for (int i = 0; i < scaled(1800); i++) {
      int customer = random.nextInt(1000), item = skewed(1000);
      sql("select title, price from item where id = ?", item);
      sql("insert into purchase(customer, item, quantity) values (?, ?, ?)", customer, item, 1 + skewed(5));
      sql("update item set stock = case when stock < 5 then 100 else stock - 1 end where id = ?", item);
      sql("update customer set balance = balance - (select price from item where id = ?) where id = ?", item, customer);
      switch (i % 8) {
        case 0 -> sql("select i.title, p.quantity * i.price from purchase p join item i on i.id = p.item"
            + " where p.customer = " + customer + " order by p.id desc limit 5");
        case 1 -> sql("select upper(name) from customer where city = ? and name like ? order by 1", word(), "an%");
        case 2 -> sql("update purchase set state = 'sent' where customer = ? and state <> 'sent'", skewed(1000));
        case 3 -> sql("delete from purchase where customer in (" + customer + ", 7) and state = 'sent'");
        case 4 -> sql("select state, count(*), sum(quantity) from purchase where item = ? group by state", item);
        default -> {}
      }
      if (i % 20 == 0) db.rollback();
      else db.commit();
    }
    db.close();
  }

  @Override
  void inputB() throws SQLException {
    db = DriverManager.getConnection("jdbc:h2:mem:sensors");
    sql("create table sensor(id int primary key, site varchar(40), kind varchar(10))");
    sql("create table reading(sensor int, taken timestamp, level double, note varchar(80), primary key(sensor, taken))");
    for (int id = 0; id < 60; id++) sql("insert into sensor values (?, ?, ?)", id, word(), pick("heat", "flow", "wind"));
    java.time.LocalDateTime time = java.time.LocalDateTime.of(2020, 1, 1, 0, 0);
    for (int day = 0; day < scaled(25); day++) {
      try (PreparedStatement load = db.prepareStatement("merge into reading values (?, ?, ?, ?)")) {
        for (int i = 0; i < 400; i++) {
          load.setInt(1, skewed(60));
          load.setObject(2, time = time.plusSeconds(216));
          load.setDouble(3, random.nextGaussian() * 10);
          load.setString(4, i % 4 == 0 ? text(3) : null);
          load.addBatch();
        }
        load.executeBatch();
      }
      sql("select s.kind, avg(level), max(level), count(distinct r.sensor) from reading r, sensor s"
          + " where s.id = r.sensor and level between -" + day + " and 30 group by s.kind having count(*) > 2 order by 2");
      sql("select taken, rank() over (order by level desc), sum(level) over (order by taken) from reading"
          + " where sensor = ? order by taken limit 20", 5 + day % 50);
      sql("select site from sensor s where not exists (select 1 from reading where sensor = s.id and level > ?)"
          + " union select substring(note, 1, 4) from reading where note is not null and level > 24 order by 1", day);
      sql("select h, count(*) from (select extract(hour from taken) h from reading where sensor < 3) group by h order by h");
      sql("select s.id, coalesce(min(note), 'none') from sensor s left join reading r on r.sensor = s.id"
          + " where s.id > 50 or s.site = ? group by s.id order by s.id", word());
      sql("update reading set level = round(level, 1) where sensor = ?", day % 60);
      sql("delete from reading where taken < ?", time.minusDays(8));
    }
    db.close();
  }
}
