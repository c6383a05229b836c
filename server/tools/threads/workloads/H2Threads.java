package threaded;

import static threaded.Threaded.*;

import java.sql.*;
import org.h2.jdbcx.JdbcConnectionPool;

/** Clients take connections from a pool, and run short transactions on a database with a background writer. */
public class H2Threads {
  private static void sql(Connection db, String text, Object... values) throws SQLException {
    try (PreparedStatement statement = db.prepareStatement(text)) {
      for (int i = 0; i < values.length; i++) statement.setObject(i + 1, values[i]);
      if (!statement.execute()) return;
      try (ResultSet rows = statement.getResultSet()) {
        while (rows.next()) rows.getString(1);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    JdbcConnectionPool pool = JdbcConnectionPool.create("jdbc:h2:memFS:shop;LOCK_TIMEOUT=60000;WRITE_DELAY=50", "", "");
    try (Connection db = pool.getConnection()) {
      sql(db, "create table item(id int primary key, title varchar(200), stock int)");
      sql(db, "create table purchase(id bigint auto_increment primary key, item int references item, quantity int)");
      for (int id = 0; id < 200; id++) sql(db, "insert into item values (?, ?, 100)", id, "item " + id);
    }
    inThreads((thread, random) -> {
      for (int i = 0; i < 400; i++) {
        try (Connection db = pool.getConnection()) {
          db.setAutoCommit(false);
          int item = skewed(random, 200);
          sql(db, "update item set stock = stock - 1 where id = ?", item);
          sql(db, "insert into purchase(item, quantity) values (?, ?)", item, 1 + skewed(random, 5));
          sql(db, "select count(*), sum(quantity) from purchase where item = ?", item);
          if (i % 10 == 0) sql(db, "delete from purchase where item = ? and quantity > 2", item);
          if (i % 20 == 0) db.rollback();
          else db.commit();
        }
      }
    });
    pool.dispose();
  }
}
