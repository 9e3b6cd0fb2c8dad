package io.footfall.transforms.task;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import javax.security.auth.Subject;

/**
 * Threads that act as the Hadoop user of the calling thread. A plain thread acts as the login user,
 * which differs on YARN and under {@code --proxy-user}.
 */
public final class UserThreads {
  private UserThreads() {}

  /** Runs {@code work} on a new thread. */
  public static <T> CompletableFuture<T> start(String name, Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, onNewThread(name));
  }

  /** The same, for work without a result. */
  public static CompletableFuture<Void> run(String name, Runnable work) {
    return CompletableFuture.runAsync(work, onNewThread(name));
  }

  public static ThreadFactory daemons(String name) {
    return task -> Thread.ofPlatform().name(name).daemon().unstarted(asThisUser(task));
  }

  private static Executor onNewThread(String name) {
    return task -> Thread.ofPlatform().name(name).start(asThisUser(task));
  }

  private static Runnable asThisUser(Runnable task) {
    Subject user = Subject.current();
    return () -> Subject.callAs(user, Executors.callable(task));
  }
}
