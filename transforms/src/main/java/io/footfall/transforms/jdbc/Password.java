package io.footfall.transforms.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.Path;

/**
 * A reference to a password, never its value. Each worker resolves it when it connects, so it is in
 * no pipeline option, serialized function or log.
 */
public sealed interface Password extends Serializable {

  String resolve();

  /** For an account that has no password. */
  record None() implements Password {
    @Override
    public String resolve() {
      return "";
    }

    @Override
    public String toString() {
      return "no password";
    }
  }

  /**
   * A password that the user typed. It stays in this process, so remote tasks cannot resolve it.
   */
  record Typed(String key) implements Password {
    private static final Map<String, String> PASSWORDS = new ConcurrentHashMap<>();

    public static Typed of(String password) {
      Typed typed = new Typed(Storage.uniqueName());
      PASSWORDS.put(typed.key, password);
      return typed;
    }

    @Override
    public String resolve() {
      String password = PASSWORDS.get(key);
      if (password == null) {
        throw ErrorCode.PASSWORD_UNAVAILABLE.toException(
            "A typed password is never sent to workers. On a cluster, use --password-file with a file on Hadoop's file system.");
      }
      return password;
    }

    @Override
    public String toString() {
      return "the password given";
    }
  }

  /** An environment variable of the process that connects. */
  record InEnvironment(String variable) implements Password {
    @Override
    public String resolve() {
      String password = System.getenv(variable);
      if (password == null) {
        throw ErrorCode.PASSWORD_UNAVAILABLE.toException(
            "The environment variable %s is not set. Set it to the password, or use passwordFile;"
                + " on a cluster, use a passwordFile on Hadoop's file system.",
            variable);
      }
      return password;
    }

    @Override
    public String toString() {
      return "the password in $" + variable;
    }
  }

  /** The first line of a file on any file system that Hadoop supports. */
  record InFile(String location) implements Password {
    @Override
    public String resolve() {
      try {
        String text = new String(Storage.read(new Path(location)), UTF_8);
        return text.replaceFirst("^\\uFEFF", "").lines().findFirst().orElse("");
      } catch (IOException e) {
        throw ErrorCode.PASSWORD_UNAVAILABLE.toException(
            "Can't read the password file %s: %s. It must be readable wherever tasks run; on a"
                + " cluster, put it on Hadoop's file system.",
            location, FootfallException.reason(e));
      }
    }

    @Override
    public String toString() {
      return "the password in " + location;
    }
  }
}
