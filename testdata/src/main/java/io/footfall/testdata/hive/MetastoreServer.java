package io.footfall.testdata.hive;

import io.footfall.testdata.hive.RemoteMetastore.Fault;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore.HMSHandler;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TUGIBasedProcessor;
import org.apache.hadoop.hive.thrift.TUGIContainingTransport;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/**
 * The child's side of a {@link RemoteMetastore}. {@code HiveMetaStore.main} won't do, since it
 * listens on every interface.
 */
final class MetastoreServer implements ChildJvm.Service {
  static final String URI = "uri";
  static final String FAIL = "fail";
  static final String CLEAR = "clear";

  private record Planned(String method, Fault fault) {}

  private final List<Planned> planned = new ArrayList<>();
  private final TServerSocket socket =
      new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

  MetastoreServer(Map<String, String> settings) throws TException, ReflectiveOperationException {
    HiveConf conf = HiveSettings.toConf(settings);
    IHMSHandler handler =
        RetryingHMSHandler.getProxy(conf, new HMSHandler("test", conf, false), false);
    TThreadPoolServer server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(socket)
                .processor(new TUGIBasedProcessor<>(handler))
                .transportFactory(new TUGIContainingTransport.Factory())
                .protocolFactory(FaultyProtocol::new));
    new Thread(server::serve, "metastore").start();
  }

  @Override
  public synchronized List<List<@Nullable String>> answer(List<String> request) {
    String value = "";
    switch (request.get(0)) {
      case URI -> value = "thrift://127.0.0.1:" + socket.getServerSocket().getLocalPort();
      case FAIL -> planned.add(new Planned(request.get(1), Fault.valueOf(request.get(2))));
      case CLEAR -> {
        value = Integer.toString(planned.size());
        planned.clear();
      }
      default -> throw new IllegalArgumentException(request.toString());
    }
    return List.of(Collections.<@Nullable String>singletonList(value));
  }

  private synchronized boolean consumeFault(Fault fault, String method) {
    return planned.stream()
        .filter(plan -> plan.fault() == fault && method.startsWith(plan.method()))
        .findFirst()
        .map(planned::remove)
        .orElse(false);
  }

  /** A call's name passes here just before it runs, and again just before its reply. */
  private final class FaultyProtocol extends TBinaryProtocol {
    FaultyProtocol(TTransport transport) {
      super(transport);
    }

    @Override
    public TMessage readMessageBegin() throws TException {
      TMessage call = super.readMessageBegin();
      dropIfPlanned(Fault.BEFORE_CALL, call);
      return call;
    }

    @Override
    public void writeMessageBegin(TMessage reply) throws TException {
      dropIfPlanned(Fault.AFTER_COMMIT, reply);
      super.writeMessageBegin(reply);
    }

    private void dropIfPlanned(Fault fault, TMessage message) throws TTransportException {
      if (consumeFault(fault, message.name)) {
        getTransport().close();
        throw new TTransportException("Injected " + fault + " in " + message.name);
      }
    }
  }
}
