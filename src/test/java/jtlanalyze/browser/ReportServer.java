package jtlanalyze.browser;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Serves a directory on loopback: under plain/, and with Jenkins' default policy under jenkins/.
 */
final class ReportServer implements AutoCloseable {
  private static final String JENKINS_CONTENT_SECURITY_POLICY =
      "sandbox allow-same-origin; default-src 'none'; img-src 'self'; style-src 'self';";
  private static final Map<String, String> CONTENT_TYPE_BY_EXTENSION =
      Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "png", "image/png");

  private final HttpServer server;

  ReportServer(Path rootDirectory) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    addHandler("/plain/", exchange -> serveFile(exchange, rootDirectory));
    addHandler(
        "/jenkins/",
        exchange -> {
          exchange
              .getResponseHeaders()
              .set("Content-Security-Policy", JENKINS_CONTENT_SECURITY_POLICY);
          serveFile(exchange, rootDirectory);
        });
    server.start();
  }

  void addHandler(String pathPrefix, HttpHandler handler) {
    server.createContext(pathPrefix, handler);
  }

  int getPort() {
    return server.getAddress().getPort();
  }

  String getUrl(String urlPath) {
    return "http://127.0.0.1:" + getPort() + "/" + urlPath;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private static void serveFile(HttpExchange exchange, Path rootDirectory) throws IOException {
    String relativePath =
        exchange.getRequestURI().getPath().substring(exchange.getHttpContext().getPath().length());
    Path file = rootDirectory.resolve(relativePath).normalize();
    try (exchange) {
      if (!file.startsWith(rootDirectory) || !Files.isRegularFile(file)) {
        exchange.sendResponseHeaders(404, -1);
        return;
      }
      String extension = relativePath.replaceAll(".*\\.", "");
      exchange
          .getResponseHeaders()
          .set("Content-Type", CONTENT_TYPE_BY_EXTENSION.getOrDefault(extension, "text/plain"));
      exchange.sendResponseHeaders(200, Files.size(file));
      Files.copy(file, exchange.getResponseBody());
    }
  }
}
