package workloads;

import org.joda.time.*;
import org.joda.time.format.*;

/** Schedules, formats and parses times in several zones. */
public class JodaWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new JodaWorkload().run(args);
  }

  @Override
  void inputA() throws Exception {
    for (int i = 0; i < scaled(8000); i++) {
      DateTimeZone zone = DateTimeZone.forID(pick("UTC", "Europe/Paris", "America/New_York", "Asia/Tokyo"));
      DateTime start = new DateTime(1990 + skewed(40), 1 + skewed(11), 1 + skewed(27), 12, skewed(59), zone);
      DateTime end = start.plusMonths(skewed(30)).plusHours(30).withDayOfWeek(7).dayOfMonth().roundCeilingCopy();
      DateTimeFormatter format = pick(ISODateTimeFormat.dateTime(), DateTimeFormat.forPattern("EEE d MMM yyyy HH:mm Z"));
      use(format.parseDateTime(format.print(end)).toLocalDate().minusWeeks(2));
      use(PeriodFormat.getDefault().print(new Period(start, end)) + Days.daysBetween(start, end));
      use(new Interval(start, end).contains(start.plus(Period.parse("P3DT4H"))) + " " + end.toLocalDateTime().getDayOfYear());
    }
  }
}
