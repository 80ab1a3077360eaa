import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.management.ManagementFactory;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.index.Terms;
import org.apache.solr.client.solrj.embedded.EmbeddedSolrServer;
import org.apache.solr.client.solrj.request.UpdateRequest;
import org.apache.solr.common.util.Utils;
import org.apache.solr.core.SolrCore;
import org.apache.solr.embedded.JettyConfig;
import org.apache.solr.embedded.JettySolrRunner;
import org.apache.solr.handler.tagger.TagClusterReducer;
import org.apache.solr.handler.tagger.Tagger;

/** Times Solr's Tagger. Arguments: `direct` or `http`, a Solr home, and the job. See ../../matchers.ts. */
public class SolrPeer {
  private static final String CORE = "names";
  /** The JVM needs longer than the others to reach its speed. */
  private static final double WARM_UP_SECONDS = 12;

  interface Matcher {
    int hits(String text) throws Exception;
  }

  record Timing(int texts, long hits, double seconds) {}

  @SuppressWarnings("unchecked")
  public static void main(String[] args) throws Exception {
    boolean http = args[0].equals("http");
    var job = (Map<String, Object>) Utils.fromJSON(Files.readAllBytes(Path.of(args[2])));
    var batches = (List<List<String>>) job.get("batches");

    long began = System.nanoTime();
    var solr = new JettySolrRunner(args[1], JettyConfig.builder().build());
    try {
      solr.start();
      index(solr, (List<String>) job.get("names"));
      double startUp = secondsSince(began);
      Matcher matcher = http ? overHttp(solr) : direct(solr.getCoreContainer().getCore(CORE));
      for (long start = System.nanoTime(); secondsSince(start) < WARM_UP_SECONDS; ) {
        onePass(matcher, batches, WARM_UP_SECONDS - secondsSince(start), http);
      }
      Timing pass = onePass(matcher, batches, ((Number) job.get("seconds")).doubleValue(), http);
      System.out.println(
          Utils.toJSONString(Map.of("texts", pass.texts, "hits", pass.hits, "seconds", pass.seconds, "startUp", startUp)));
    } catch (Exception error) {
      error.printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }

  /** Merged into one segment, which the Tagger reads fastest. */
  private static void index(JettySolrRunner solr, List<String> names) throws Exception {
    var client = new EmbeddedSolrServer(solr.getCoreContainer(), CORE);
    var request = new UpdateRequest();
    for (int id = 0; id < names.size(); id++) request.add("id", String.valueOf(id), "name", names.get(id));
    request.setParam("overwrite", "false");
    request.process(client);
    client.optimize();
  }

  /** The Tagger class itself, with no request, response or ids around it. */
  private static Matcher direct(SolrCore core) throws Exception {
    Terms terms = core.getSearcher().get().getIndexReader().leaves().get(0).reader().terms("name");
    var analyzer = core.getLatestSchema().getFieldType("name").getQueryAnalyzer();
    return text -> {
      int[] hits = {0};
      try (TokenStream tokens = analyzer.tokenStream("", text)) {
        new Tagger(terms, null, tokens, TagClusterReducer.NO_SUB, false, false) {
          @Override
          protected void tagCallback(int start, int end, Object ids) {
            hits[0]++;
          }
        }.process();
      }
      return hits[0];
    };
  }

  /** One request a comment, on a connection that is kept open. */
  private static Matcher overHttp(JettySolrRunner solr) throws Exception {
    var url = URI.create(solr.getBaseUrl() + "/" + CORE + "/tag").toURL();
    return text -> {
      var request = (HttpURLConnection) url.openConnection();
      request.setRequestProperty("Content-Type", "text/plain; charset=utf-8");
      request.setDoOutput(true);
      request.getOutputStream().write((text + " ").getBytes(UTF_8));
      try (var reply = request.getInputStream()) {
        return ((Number) ((Map<?, ?>) Utils.fromJSON(reply.readAllBytes())).get("tagsCount")).intValue();
      }
    };
  }

  private static Timing onePass(Matcher matcher, List<List<String>> batches, double mostSeconds, boolean http)
      throws Exception {
    long start = System.nanoTime();
    double before = solrSeconds(http);
    int texts = 0;
    long hits = 0;
    for (List<String> batch : batches) {
      for (String text : batch) hits += matcher.hits(text);
      texts += batch.size();
      if (secondsSince(start) > mostSeconds) break;
    }
    return new Timing(texts, hits, solrSeconds(http) - before);
  }

  /** Processor time of the threads that tag: not the HTTP client's, the compiler's or the garbage collector's. */
  private static double solrSeconds(boolean http) {
    var threads = ManagementFactory.getThreadMXBean();
    long own = threads.getCurrentThreadCpuTime();
    return (http ? Arrays.stream(threads.getAllThreadIds()).map(threads::getThreadCpuTime).sum() - own : own) / 1e9;
  }

  private static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }
}
