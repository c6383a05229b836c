package workloads;

import com.google.gson.*;
import com.google.gson.annotations.SerializedName;
import com.google.gson.reflect.TypeToken;
import java.math.BigDecimal;
import java.util.*;

/** a: binds playlists to objects and back. b: parses, edits and prints trees of configuration. */
public class GsonWorkload extends Workload {
  enum Genre { ROCK, JAZZ, @SerializedName("folk") FOLK }

  record Track(String title, int seconds, double rating, Genre genre, String[] artists) {}

  static class Playlist {
    @SerializedName("playlist_id") long id;
    String description;
    boolean shared;
    List<Track> tracks = new ArrayList<>();
    Map<String, Integer> plays = new TreeMap<>();
  }

  static class Section {
    String displayName;
    BigDecimal limit;
    Set<String> allowedHosts;
    Map<String, Section> children;
  }

  public static void main(String[] args) throws Exception {
    new GsonWorkload().run(args);
  }

  private Playlist playlist() {
    Playlist playlist = new Playlist();
    playlist.id = random.nextLong();
    playlist.description = random.nextBoolean() ? "<b>" + text(6) + "</b>" : null;
    playlist.shared = random.nextInt(4) == 0;
    for (int i = skewed(20); i >= 0; i--) {
      String[] artists = words(1 + skewed(3)).toArray(String[]::new);
      playlist.tracks.add(new Track(text(3), 90 + skewed(400), random.nextInt(50) / 10.0, pick(Genre.values()), artists));
      playlist.plays.put(word(), skewed(1000));
    }
    return playlist;
  }

  @Override
  void inputA() {
    for (int client = 0; client < 12; client++) {
      Gson gson = new Gson();
      for (int i = 0; i < scaled(1800); i++) {
        String json = gson.toJson(List.of(playlist(), playlist()));
        List<Playlist> playlists = gson.fromJson(json, new TypeToken<List<Playlist>>() {});
        use(playlists.get(0).plays.size());
        if (i % 10 == 0) use(gson.toJsonTree(playlists.get(1)).getAsJsonObject().get("playlist_id").getAsLong());
      }
    }
  }

  private JsonObject section(int depth) {
    JsonObject section = new JsonObject(), children = new JsonObject();
    section.addProperty("display-name", text(2) + pick("", "\n", "\t\"é\""));
    section.addProperty("limit", skewed(100_000) / 8.0);
    for (String flag : words(skewed(12))) section.addProperty(flag, random.nextBoolean());
    JsonArray hosts = new JsonArray();
    words(skewed(4)).forEach(hosts::add);
    section.add("allowed-hosts", hosts.isEmpty() ? JsonNull.INSTANCE : hosts);
    for (int i = skewed(depth); i > 0; i--) children.add(word(), section(depth - 1));
    section.add("children", children);
    return section;
  }

  @Override
  void inputB() {
    for (int client = 0; client < 12; client++) {
      Gson gson = new GsonBuilder().setPrettyPrinting().serializeNulls().disableHtmlEscaping()
          .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_DASHES).create();
      for (int i = 0; i < scaled(1500); i++) {
        String json = "// generated\n" + gson.toJson(section(5));
        JsonObject tree = JsonParser.parseString(json).getAsJsonObject(), copy = tree.deepCopy();
        for (String flag : words(6)) copy.remove(flag);
        use(copy.equals(tree));
        use(gson.toJson(gson.fromJson(copy, Section.class)).length());
        if (i % 4 == 0) use(gson.fromJson(json, Map.class).keySet());
      }
    }
  }
}
