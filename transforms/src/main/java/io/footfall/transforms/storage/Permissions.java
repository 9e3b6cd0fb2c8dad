package io.footfall.transforms.storage;

import io.footfall.transforms.failure.FootfallException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclUtil;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;

/**
 * Copies the permissions of users' directories to those that Footfall creates. Local paths use
 * {@link Files}, because Hadoop starts a process for each permission lookup.
 */
public final class Permissions {
  private static final String MODE = "unix:mode";
  private static final String GROUP = "unix:gid";
  private static final int GROUP_BITS = 0b000_111_000;
  private static final int OTHER_BITS = 0b000_000_111;
  private static final int GROUP_READ_BIT = 0b000_100_000;

  private Permissions() {}

  /**
   * Copies the group, mode and, on HDFS, ACL of {@code old}, if it exists, to {@code replacement}.
   * Refuses if the group would lose read access.
   */
  public static void copyPermissions(Path old, Path replacement) throws IOException {
    if (Storage.exists(old) && (getMode(old) & ~copy(old, replacement) & GROUP_READ_BIT) != 0) {
      throw FootfallException.usage(
          "Only its group can read %s, and you are not in that group, so you can't give it the new files. Join the group, or change it with chgrp.",
          old);
    }
  }

  /** Creates {@code directory} and its missing ancestors, with the permissions of their parent. */
  public static void createSharedDirectory(Path directory) throws IOException {
    if (!Storage.exists(directory)) {
      createSharedDirectory(directory.getParent());
      Storage.of(directory).mkdirs(directory);
      var _ = copy(directory.getParent(), directory);
    }
  }

  /** Creates {@code directory} with access for its owner only. */
  public static void createPrivateDirectory(Path directory) throws IOException {
    Storage.of(directory).mkdirs(directory);
    setMode(directory, getMode(directory) & ~(GROUP_BITS | OTHER_BITS));
  }

  /**
   * Returns the new mode of {@code to}. If the group can't be copied, it gets the permissions of
   * others.
   */
  private static int copy(Path from, Path to) throws IOException {
    int mode = getMode(from);
    if (!copyGroup(from, to)) {
      mode = (mode & ~GROUP_BITS) | (mode & OTHER_BITS) << 3;
    } else if (!Storage.isLocal(from)) {
      copyAcl(from, to);
    }
    setMode(to, mode);
    return mode;
  }

  /** Returns false unless the user is a member of the group of {@code from}. */
  private static boolean copyGroup(Path from, Path to) throws IOException {
    try {
      if (Storage.isLocal(from)) {
        Files.setAttribute(toLocalPath(to), GROUP, Files.getAttribute(toLocalPath(from), GROUP));
      } else if (!getStatus(from).getGroup().equals(getStatus(to).getGroup())) {
        Storage.of(to).setOwner(to, null, getStatus(from).getGroup());
      }
      return true;
    } catch (FileSystemException | AccessControlException notAMember) {
      return false;
    }
  }

  private static void copyAcl(Path from, Path to) throws IOException {
    FileSystem files = Storage.of(from);
    FileStatus original = getStatus(from);
    if (getStatus(to).hasAcl()) {
      files.removeAcl(to);
    }
    if (original.hasAcl()) {
      files.setAcl(
          to,
          AclUtil.getAclFromPermAndEntries(
              original.getPermission(), files.getAclStatus(from).getEntries()));
    }
  }

  private static int getMode(Path path) throws IOException {
    return Storage.isLocal(path)
        ? (int) Files.getAttribute(toLocalPath(path), MODE)
        : getStatus(path).getPermission().toShort();
  }

  private static void setMode(Path path, int mode) throws IOException {
    if (mode == getMode(path)) {
      return;
    }
    if (Storage.isLocal(path)) {
      Files.setAttribute(toLocalPath(path), MODE, mode);
    } else {
      Storage.of(path).setPermission(path, new FsPermission((short) mode));
    }
  }

  private static FileStatus getStatus(Path path) throws IOException {
    return Storage.of(path).getFileStatus(path);
  }

  private static java.nio.file.Path toLocalPath(Path path) {
    return java.nio.file.Path.of(path.toUri().getPath());
  }
}
