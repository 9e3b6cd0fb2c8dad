package io.footfall.transforms.read;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;

/** Relays loopback connections to a test server, and stops reading for a while in a long reply. */
final class StallingRelay implements AutoCloseable {
  private static final int BYTES_BEFORE_STALL = 100_000;

  private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());

  private interface Work {
    void run() throws IOException, InterruptedException;
  }

  StallingRelay(int serverPort, Duration stall) throws IOException {
    runInBackground(() -> {
      while (!listener.isClosed()) {
        Socket client = listener.accept();
        Socket server = new Socket();
        server.setReceiveBufferSize(1 << 16);
        server.connect(new InetSocketAddress(listener.getInetAddress(), serverPort));
        runInBackground(() -> copy(client, server, Duration.ZERO));
        runInBackground(() -> copy(server, client, stall));
      }
    });
  }

  int port() {
    return listener.getLocalPort();
  }

  private static void copy(Socket from, Socket to, Duration stall)
      throws IOException, InterruptedException {
    try (from;
        to) {
      byte[] buffer = new byte[8192];
      for (int copied = 0, read = 0; copied < BYTES_BEFORE_STALL && read >= 0; copied += read) {
        read = from.getInputStream().read(buffer);
        to.getOutputStream().write(buffer, 0, Math.max(0, read));
      }
      Thread.sleep(stall.toMillis());
      from.getInputStream().transferTo(to.getOutputStream());
    }
  }

  private static void runInBackground(Work work) {
    Thread thread =
        new Thread(() -> {
          try {
            work.run();
          } catch (IOException | InterruptedException expected) {
            // One socket was closed, which also closes the other.
          }
        });
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
