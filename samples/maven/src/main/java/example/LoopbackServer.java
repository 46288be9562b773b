package example;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Responds to every request after 20 ms, on the port in the first argument, until Maven exits. */
public final class LoopbackServer {
  private LoopbackServer() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])), 0);
    server.createContext("/", LoopbackServer::handleRequest);
    // The dispatcher inherits the daemon flag, so that the build does not wait for it.
    Thread starter = new Thread(server::start);
    starter.setDaemon(true);
    starter.start();
    starter.join();
  }

  private static void handleRequest(HttpExchange exchange) throws IOException {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    exchange.sendResponseHeaders(204, -1);
    exchange.close();
  }
}
