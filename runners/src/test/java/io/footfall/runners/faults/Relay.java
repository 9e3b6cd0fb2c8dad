package io.footfall.runners.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.footfall.testdata.server.TestDatabase;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/**
 * Stands between a run and a test's own MariaDB, and stops the run halfway through the reply to a
 * chosen statement. So a fault lands where the test says, however fast the machine is.
 *
 * <pre>{@code
 * fixture.connect("chat", relay.to(fixture.chat()));
 * Relay.Breakpoint reading = relay.addBreakpoint(Relay.READING);
 * launch.await(reading::isReached);
 * reading.disconnect();
 * }</pre>
 */
final class Relay implements Closeable {
  /** Source rows are being sent. */
  static final String READING = "\nEXECUTE footfall_range";

  /** Rows are committed to a staging table, and the client has not received the acknowledgement. */
  static final String STAGED = "^INSERT INTO `footfall_staging.*\ncommit";

  /** The transaction has replaced the first result table's rows, and not yet the second's. */
  static final String REPLACING = "\nINSERT INTO `visit_dws`";

  /** The transaction is committed, and the client has not received the acknowledgement. */
  static final String REPLACED = "^REPLACE INTO `footfall_loads`.*\ncommit";

  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final int HEADER_BYTES = 4;
  private static final int STATEMENT_BYTES = 80;

  private final int serverPort;
  private final ServerSocket listener;
  private final List<Breakpoint> breakpoints = new CopyOnWriteArrayList<>();

  /** Blocks the first matching connection until it is resumed or disconnected. */
  static final class Breakpoint {
    private final Pattern statements;
    private final AtomicBoolean reached = new AtomicBoolean();
    private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();

    private Breakpoint(String statements) {
      this.statements = Pattern.compile(statements, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    boolean isReached() {
      return reached.get();
    }

    void resume() {
      resumed.complete(true);
    }

    /** Drops the connection, with the rest of the reply. */
    void disconnect() {
      resumed.complete(false);
    }

    private boolean allows(String latest) {
      return !statements.matcher(latest).find() || reached.getAndSet(true) || resumed.join();
    }
  }

  Relay(int serverPort) {
    this.serverPort = serverPort;
    try {
      listener = new ServerSocket(0, 50, LOOPBACK);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    runUntilClosed(listener, () -> link(listener.accept()));
  }

  /** Returns {@code account} with this relay's port. */
  TestDatabase to(TestDatabase account) {
    return new TestDatabase(
        listener.getLocalPort(), account.name(), account.user(), account.password());
  }

  /**
   * {@code statements} is matched against the prefixes of a connection's last two statements, one
   * per line.
   */
  Breakpoint addBreakpoint(String statements) {
    Breakpoint breakpoint = new Breakpoint(statements);
    breakpoints.add(breakpoint);
    return breakpoint;
  }

  private void link(Socket client) throws IOException {
    try {
      Link link = new Link(client, new Socket(LOOPBACK, serverPort));
      runUntilClosed(link, link::passRequest);
      runUntilClosed(link, link::passReply);
    } catch (IOException serverIsDown) {
      client.close();
    }
  }

  private interface IoAction {
    void run() throws IOException;
  }

  private static void runUntilClosed(Closeable sockets, IoAction action) {
    Thread thread =
        new Thread(
            () -> {
              try (sockets) {
                while (true) {
                  action.run();
                }
              } catch (IOException expected) {
                // One peer closed the connection; closing the sockets propagates that to the other.
              }
            },
            "relay");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    breakpoints.forEach(Breakpoint::disconnect);
    listener.close();
  }

  private final class Link implements Closeable {
    private final Socket client;
    private final Socket server;
    private String previous = "";
    private volatile String latest = "";

    Link(Socket client, Socket server) throws IOException {
      this.client = client;
      this.server = server;
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
    }

    /** A packet is its length in three bytes, its number, a command's code, and a statement. */
    void passRequest() throws IOException {
      DataInputStream in = new DataInputStream(client.getInputStream());
      byte[] header = new byte[HEADER_BYTES];
      in.readFully(header);
      int length = (header[0] & 255) | (header[1] & 255) << 8 | (header[2] & 255) << 16;
      byte[] packet = Arrays.copyOf(header, HEADER_BYTES + length);
      in.readFully(packet, HEADER_BYTES, length);
      String statement =
          new String(packet, HEADER_BYTES, Math.min(length, STATEMENT_BYTES), ISO_8859_1)
              .replaceAll("\\p{Cntrl}", "");
      // The driver asks the server about the session between a run's own statements.
      if (!statement.startsWith("SELECT @@")) {
        latest = previous + "\n" + statement;
        previous = statement;
      }
      server.getOutputStream().write(packet);
    }

    void passReply() throws IOException {
      byte[] reply = new byte[16 << 10];
      int length = server.getInputStream().read(reply);
      if (length < 0) {
        throw new IOException("The server closed the connection");
      }
      String answered = latest;
      client.getOutputStream().write(reply, 0, length / 2);
      if (!breakpoints.stream().allMatch(breakpoint -> breakpoint.allows(answered))) {
        throw new IOException("The test dropped the connection");
      }
      client.getOutputStream().write(reply, length / 2, length - length / 2);
    }

    @Override
    public void close() throws IOException {
      try (client) {
        server.close();
      }
    }
  }
}
